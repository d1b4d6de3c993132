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
from rules.views.table_forms import default_target


class Desk(QObject):
    changed = Signal(Change)
    """An action has been saved."""
    aimed = Signal()
    """The selection, actor or target is another, with no change to the table."""
    refused = Signal(str)
    """For a refusal that has no place of its own to be shown."""
    troubled = Signal(str)
    """The file could not be written."""
    restyled = Signal()

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.selection: tuple[int, ...] = ()
        self.actor: int | None = None
        self.target: int | None = None
        self.tumble = True
        self._aim(new_turn=True)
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
        self.point_at(pointed)

    def point_at(self, who: int | None) -> None:
        combatant = self.table.combatants.get(who or 0)
        if isinstance(combatant, Foe) and not combatant.out:
            self.target = who
        elif isinstance(combatant, Character):
            self.actor = who
        self.aimed.emit()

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
        self._aim(new_turn=turn_moved(change.before, self.table))
        self.changed.emit(change)

    def _aim(self, new_turn: bool) -> None:
        table, preferred = self.table, [self.target]
        active = table.active if new_turn else None
        if isinstance(active, Character):
            self.actor = active.id
            remembered = table.combatants.get(active.last_target or 0)
            preferred = [remembered.id if remembered and not remembered.hidden else None, *self.selection]
        elif active:
            preferred = [active.id]
        if self.actor not in table.combatants or (isinstance(active, Foe) and table.combatants[self.actor].out):
            party = sorted(table.every(Character), key=lambda character: character.out or character.absent)
            self.actor = party[0].id if party else None
        self.target = default_target(self.scene(), *preferred)


def turn_moved(before: Table, after: Table) -> bool:
    return (before.fight and before.fight.marker) != (after.fight and after.fight.marker)
