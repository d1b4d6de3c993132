"""The open campaign as the GM's widgets share it: its changes as signals, and who is selected."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from gmdesk.model.campaign import Campaign, Change
from gmdesk.storage.failures import FileTrouble
from gmdesk.widgets.parts import Notice
from rules.core.action import Action, Offer
from rules.core.scene import Scene
from rules.core.table import Character, Combatant, Foe, Table
from rules.dice.faces import read_faces
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import distance
from rules.shared.cards import Answer
from rules.shared.fight import Done


class Desk(QObject):
    changed = Signal(Change)
    """An action has been saved."""
    redrawing = Signal(bool)
    """True just before `changed`, and False once every panel has heard that."""
    aimed = Signal()
    """The selection, actor or target is another, with no change to the table."""
    refused = Signal(str)
    """For a refusal that has no place of its own to be shown."""
    troubled = Signal(str)
    """The file could not be written."""
    typed = Signal()
    """A page's draft has been saved, and is what undo would now take back."""
    restyled = Signal()

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.selection: tuple[int, ...] = ()
        self.actor: int | None = None
        """A character or an ally: whoever rolls, or on a foe's turn is attacked."""
        self.character: int | None = None
        """The last character who was the actor."""
        self.target: int | None = None
        self.viewed: int | None = None
        """The foe or ally whose stat block is shown."""
        self.lost_actor: Combatant | None = None
        self.lost_target: Combatant | None = None
        """One who fell or went in the middle of a turn. Until the GM chooses, whoever follows is only a suggestion."""
        self._pointed_at: set[int | None] = set()
        """In this turn. They stay the actor and the target, wherever the tokens go."""
        self.is_setting_up = False
        """The GM has picks in the tray that are not yet rolled."""
        self.is_behind_turn = False
        """A player has moved the turn on meanwhile, and the actor and the target have stayed (T29)."""
        self.unfinished_forms: dict[tuple[str, str], dict[str, str]] = {}
        """By its title and its button, the picks of each form that was left half filled in."""
        self.players_roll = False
        """The player screen or the phones have been opened."""
        self.tumble = True
        self._aim_for_turn()
        campaign.listeners.append(self._saved)

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def table(self) -> Table:
        return self.campaign.table

    def scene(self) -> Scene:
        return self.campaign.scene(self.actor, self.target, self.selection)

    def selected(self) -> list[Combatant]:
        return [self.table.combatants[who] for who in self.selection]

    def urgent(self, combatant: Combatant) -> Offer | None:
        return self.game.urgent(self.table, combatant) if isinstance(combatant, Character) else None

    def select(self, ids: Sequence[int], pointed: int | None = None) -> None:
        """The one `pointed` at becomes the actor or the target."""
        self.selection = tuple(ids)
        foes = [one.id for one in self.selected() if one.side == "foe" and not one.out]
        if pointed is None and foes:
            # An area attack on the selection must not also strike whoever was the target before.
            pointed = self.target if self.target in foes else foes[0]
        self.point_at(pointed)

    def select_aside(self, who: int) -> None:
        """Select someone, and leave the actor and the target as they are."""
        self.selection = (who,)
        self.aimed.emit()

    def point_at(self, who: int | None) -> None:
        combatant = self.table.combatants.get(who or 0)
        self._pointed_at.add(who)
        if isinstance(combatant, Foe):
            self.viewed = who
        if isinstance(combatant, Character):
            self.actor, self.character, self.lost_actor = who, who, None
        elif combatant and combatant.side == "ally" and not combatant.out:
            self.actor, self.lost_actor = who, None
        elif combatant and not combatant.out:
            self.target, self.lost_target = who, None
        self.aimed.emit()

    @property
    def unchosen_hidden_target(self) -> Combatant | None:
        """One who is the target only for want of a foe in sight. A roll against it would spoil the ambush."""
        target = self.table.combatants.get(self.target or 0)
        is_chosen = target is self.table.active or self.target in self._pointed_at
        return target if target and target.hidden and not is_chosen else None

    def do(self, action: Action, notice: Notice | None = None, faces: str = "") -> bool:
        """`faces` is the text of a field for real dice; the program rolls if it is empty."""
        return self.attempt(lambda: self.campaign.do(action, read_faces(faces) if faces.strip() else None), notice)

    def attempt(self, operation: Callable[[], object], notice: Notice | None = None) -> bool:
        try:
            operation()
        except Refusal as refusal:
            if isinstance(refusal, FileTrouble):
                self.troubled.emit(str(refusal))
            if notice:
                notice.say(str(refusal))
            else:
                self.refused.emit(str(refusal))
            return False
        return True

    def _saved(self, change: Change) -> None:
        self.selection = tuple(who for who in self.selection if who in self.table.combatants)
        if not turn_moved(change.before, self.table):
            self._keep_aim(change.before)
            if _active_moved(change.before, self.table) and not (change.rolls or self.is_setting_up):
                self._aim_within_reach()
        elif self.is_setting_up and isinstance(change.action, Done | Answer):
            self.is_behind_turn = True
            self._keep_aim(change.before)
        else:
            self._aim_for_turn()
        self.redrawing.emit(True)
        self.changed.emit(change)
        self.redrawing.emit(False)

    def let_players_roll(self) -> None:
        self.players_roll = True
        self.aimed.emit()

    def follow_turn(self) -> None:
        self._aim_for_turn()
        self.aimed.emit()

    def _aim_for_turn(self) -> None:
        self.is_setting_up = self.is_behind_turn = False
        table, active, preferred = self.table, self.table.active, [self.target]
        self.lost_actor = self.lost_target = None
        self._pointed_at = set()
        if active and active.side == "foe":
            preferred, self.actor = [active.id], self._victim_of(active)
        elif active:
            self.actor = active.id
        if isinstance(active, Character):
            remembered = table.combatants.get(active.last_target or 0)
            preferred = [remembered.id if remembered and not remembered.hidden else None, *self.selection]
        actor = self._friend(self.actor)
        # An ally, or a character who is down, is attacked only when the GM says so.
        if not actor or (actor is not active and (actor.side == "ally" or self.game.is_down(actor))):
            self.actor = self._ready_character()
        self.target = self.scene().default_target(*preferred, self._nearest_foe())
        self.viewed = active.id if isinstance(active, Foe) else self.target
        self._remember_character()

    def _keep_aim(self, before: Table) -> None:
        if self.lost_actor and self._friend(self.lost_actor.id):
            self.actor, self.lost_actor = self.lost_actor.id, None
        if not self._friend(self.actor):
            if self.table.round:
                self.lost_actor = self.lost_actor or before.combatants.get(self.actor or 0)
            self.actor = self._ready_character()
        chosen = self.lost_target or before.combatants.get(self.target or 0)
        turn = self.table.active.id if self.table.active else None
        stands = chosen and chosen.id in (foe.id for foe in self.table.standing_foes())
        self.target = chosen.id if chosen and stands else self.scene().default_target(turn, self._nearest_foe())
        # The foe whose turn it is needs no choosing.
        is_lost = chosen and self.target and self.target not in (chosen.id, turn)
        self.lost_target = chosen if is_lost else None
        if self.viewed not in self.table.combatants or (chosen and chosen.id == self.viewed and self.target == turn):
            self.viewed = self.target
        self._remember_character()

    def _aim_within_reach(self) -> None:
        """Whoever is up has moved beside someone: that is the victim or the target, unless one was picked."""
        active = self.table.active
        if not active or self.lost_actor or self.lost_target:
            return
        if active.side == "foe":
            victim = self._victim_of(active)
            if self._is_better_aim(active, victim, than=self.actor):
                self.actor = self.character = victim
        else:
            target = self._nearest_foe()
            if self._is_better_aim(active, target, than=self.target):
                self.target = self.viewed = target

    def _is_better_aim(self, active: Combatant, who: int | None, than: int | None) -> bool:
        table = self.table
        new, old = table.combatants.get(who or 0), table.combatants.get(than or 0)
        if not (new and old) or than in self._pointed_at:
            return False
        return distance.between(table, active, new).range < distance.between(table, active, old).range

    def _victim_of(self, foe: Combatant) -> int | None:
        """The nearest characters take it in turns, from foe to foe and from round to round."""
        table = self.table
        party = [one for one in table.present(Character) if not self.game.is_down(one)]
        if not party:
            return self.actor
        closest = min(distance.between(table, one, foe) for one in party).range
        near = [one.id for one in party if distance.between(table, one, foe).range == closest]
        foes_before = sum(one.id < foe.id for one in table.standing_foes())
        return near[(table.round - 1 + foes_before) % len(near)]

    def _nearest_foe(self) -> int | None:
        actor = self._friend(self.actor)
        nearest = min(
            self.table.standing_foes(),
            key=lambda foe: (foe.hidden, distance.between(self.table, actor or foe, foe)),
            default=None,
        )
        return nearest.id if nearest else None

    def _friend(self, who: int | None) -> Combatant | None:
        found = self.table.combatants.get(who or 0)
        return found if found and found.side != "foe" else None

    def _ready_character(self) -> int | None:
        def unreadiness(one: Character) -> tuple[bool, ...]:
            return one.out or one.absent, self.game.is_down(one), one.id != self.character

        party = self.table.every(Character)
        return min(party, key=unreadiness).id if party else None

    def _remember_character(self) -> None:
        if isinstance(self._friend(self.actor), Character):
            self.character = self.actor
        elif self.character not in self.table.combatants:
            self.character = self._ready_character()


def turn_moved(before: Table, after: Table) -> bool:
    return (before.fight and before.fight.marker) != (after.fight and after.fight.marker)


def _active_moved(before: Table, after: Table) -> bool:
    """On the map, or to another zone."""
    now = after.active
    was = before.combatants.get(now.id) if now else None
    if not (now and was):
        return False
    return was.zone != now.zone or before.tokens_in_play.get(now.id) != after.tokens_in_play.get(now.id)
