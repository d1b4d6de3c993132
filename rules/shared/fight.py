"""Starting, running and ending a fight (T9 to T11), and its initiative bands (C14, D16)."""

from rules.core.action import Action, Anyone, Pc
from rules.core.facts import Fact, people
from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import FOES_PLACE, Character, Combatant, Fight, Foe, Marker, Table
from rules.refusal import Refusal
from rules.shared import conditions, roster, turns
from rules.words import counted, dotted, listed

INITIATIVE = "initiative"


def running(table: Table) -> Fight:
    if not table.fight:
        raise Refusal("There is no fight: start one first.")
    if not table.round:
        raise Refusal("Round 1 begins when every initiative card is answered or dismissed.")
    return table.fight


def band(fight: Fight, combatant: Combatant) -> int:
    """0 goes before the foes, 1 is the allies and the foes, 2 goes after them, and 3 never rolled."""
    if isinstance(combatant, Foe):
        return 1
    if fight.to_beat is None:
        return 0
    if combatant.id not in fight.initiative:
        return 3
    return 0 if fight.initiative[combatant.id] >= fight.to_beat else 2


def _rank(table: Table, fight: Fight, who: int) -> tuple[int, int, int]:
    if fight.foes_roll:
        return _rank_by_total(table, fight, who)
    if who == FOES_PLACE:
        return 1, 0, -1
    if table.combatants[who].side == "ally":
        return 1, -1, table.roster.index(who)
    return band(fight, table.combatants[who]), -fight.initiative.get(who, 0), table.roster.index(who)


def _rank_by_total(table: Table, fight: Fight, who: int) -> tuple[int, int, int]:
    """Characters win ties, and whoever never rolled goes last (G9)."""
    if who == FOES_PLACE:
        return 1, 0, 0
    seat = table.roster.index(who) + (0 if table.combatants[who].side == "pc" else len(table.roster))
    return 0 if who in fight.initiative else 2, -fight.initiative.get(who, 0), seat


def begin_when_ready(play: Play) -> None:
    table, fight = play.table, play.table.fight
    if not fight or fight.marker.round or any(card.kind == INITIATIVE for card in table.cards):
        return
    places = sorted((FOES_PLACE, *table.roster), key=lambda who: _rank(table, fight, who))
    play.change_fight(places=tuple(places), marker=Marker(1, None))
    turns.advance(play)


def set_initiative(play: Play, who: int, total: int) -> None:
    """Once round 1 has begun this moves only `who`, and never the marker."""
    assert play.table.fight
    play.change_fight(initiative={**play.table.fight.initiative, who: total})
    table, fight = play.table, play.table.fight
    if fight.marker.round:
        places = [other for other in fight.places if other != who]
        later = (
            place
            for place, other in enumerate(places)
            if (other == FOES_PLACE or (other in table.combatants and not table.combatants[other].hidden))
            and _rank(table, fight, other) > _rank(table, fight, who)
        )
        places.insert(next(later, len(places)), who)
        play.change_fight(places=tuple(places))


def begin_again_if_overtaken(play: Play, who: int) -> None:
    """A reroll has put `who` before the one who opens the fight and is yet to act, so `who` opens it instead."""
    fight = play.table.fight
    if not (fight and fight.seen.turn in fight.places and who in fight.places):
        return
    if fight.places.index(who) >= fight.places.index(fight.seen.turn or 0):
        return
    if fight.turn_state != "open":
        play.confide(
            f"{play.table.combatants[who].mention} now goes before one who has acted: give them the turn next."
        )
    else:
        play.change_fight(marker=Marker(1, None), seen=Marker(), begun=())
        turns.advance(play)


class Start(Action, frozen=True):
    """Start a fight with everyone present."""

    verb = "start"

    def apply(self, play: Play) -> None:
        if play.table.fight:
            raise Refusal("A fight is already running.")
        if all(combatant.out for combatant in play.table.order()):
            raise Refusal("Nobody here can fight: add a character or a foe first.")
        foes = [foe.mention for foe in play.table.standing_foes() if not foe.hidden]
        against = f" against {listed(foes) if len(foes) <= 6 else counted(len(foes), 'foe')}" if foes else ""
        play.announce(f"A fight begins{against}.", kind="story")
        play.add_fact(Fact("fight", people(*(one for one in play.table.order() if not one.out))))
        # A page on the shared screen would cover the order.
        play.change(fight=Fight(), on_screen=None)
        to_beat = play.game.start(play)
        play.change_fight(to_beat=to_beat)

    @property
    def label(self) -> str:
        return "start of fight"


class Next(Action, frozen=True):
    """Pass the turn on."""

    verb = "next"

    def apply(self, play: Play) -> None:
        running(play.table)
        if not turns.advance(play):
            raise Refusal("Nobody can take a turn: all are out of the fight, or lose their turns.")

    @property
    def label(self) -> str:
        return "next turn"


class Done(Action, frozen=True, kw_only=True):
    """A character ends their own turn."""

    verb = "done"
    words = ("who",)

    who: Pc

    def apply(self, play: Play) -> None:
        if running(play.table).marker.turn != self.who:
            raise Refusal(f"{play.table.get(self.who, Character).name} does not have the turn.")
        Next().apply(play)
        play.change_fight(turn_state="ended")

    def caption(self, table: Table) -> str:
        return "End my turn"

    @property
    def label(self) -> str:
        return "end of turn"


class PlayerDone(Done, frozen=True):
    """From a player's seat, whose marker stays put while someone hidden has the turn (T16)."""

    def apply(self, play: Play) -> None:
        fight = running(play.table)
        if fight.seen.turn != self.who or fight.marker == fight.seen:
            super().apply(play)
            return
        play.change_fight(turn_state="ended")
        play.confide(f"{play.table.get(self.who, Character).mention} is done.", kind="turn")


class GiveTurn(Action, frozen=True, kw_only=True):
    """Give the turn to anyone, in the same round."""

    verb = "turn"
    words = ("who",)

    who: Anyone

    def apply(self, play: Play) -> None:
        fight = running(play.table)
        combatant = play.table.get(self.who, Combatant)
        if combatant.out or combatant.absent:
            raise Refusal(f"{combatant.name} is {'absent' if combatant.absent else combatant.state} and takes no turn.")
        if self.who == fight.marker.turn:
            raise Refusal(f"{combatant.name} already has the turn.")
        turns.hand_over(play, Marker(fight.marker.round, self.who))

    @property
    def label(self) -> str:
        return "giving the turn"


class Move(Action, frozen=True, kw_only=True):
    """Move someone to a place in the fight's order."""

    verb = "move"
    words = ("who", "place")

    who: Anyone
    place: int

    def apply(self, play: Play) -> None:
        fight = running(play.table)
        combatant = play.table.get(self.who, Combatant)
        if combatant.absent:
            raise Refusal(f"{combatant.name} is absent.")
        order = [other.id for other in play.table.order()]
        play.change_fight(places=roster.moved(fight.places, order, self.who, self.place))
        play.confide(f"{combatant.mention} moves to place {self.place} in the order.", kind="turn")

    @property
    def label(self) -> str:
        return "reorder"


class SetInitiative(Action, frozen=True, kw_only=True):
    """Set a character's initiative total."""

    verb = "initiative"
    words = ("who", "total")

    who: Pc
    total: int

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        roster.require_present(character)
        if not play.table.fight or play.table.fight.to_beat is None:
            raise Refusal("No initiative is being rolled.")
        set_initiative(play, self.who, self.total)
        play.withdraw(*(card.id for card in play.table.cards if card.kind == INITIATIVE and card.who == self.who))
        play.announce(f"{character.mention} has initiative {self.total}.")


class End(Action, frozen=True):
    """End the fight. Defeated foes and all who fled are removed; wounds and allies stay."""

    verb = "end"

    def apply(self, play: Play) -> None:
        from rules.shared.belongings import loot

        fight = play.table.fight
        if not fight:
            raise Refusal("There is no fight to end.")
        fallen = [foe for foe in play.table.every(Foe) if foe.state == "fled" or (foe.out and foe.side == "foe")]
        roster.drop(play, *(foe.id for foe in fallen))
        play.change(fight=None)
        ending = _ending(fight.marker.round, fallen)
        public = _ending(fight.seen.round, [foe for foe in fallen if not foe.hidden])
        play.announce(ending.text, ending.detail, public=public, kind="story")
        play.add_fact(Fact("end", people(*play.table.standing_foes()), fight.seen.round))
        conditions.end_where(play, lambda condition: condition.rounds is not None)
        if fight.marker.round:
            loot.release_encounter_loot(play)
        loot.put_on_offer(play, *(foe.loot for foe in fallen if foe.state == "defeated"))
        play.game.end_fight(play)
        play.change(zone_names=(), loaded=None)

    @property
    def label(self) -> str:
        return "end of fight"


def _ending(rounds: int, fallen: list[Foe]) -> Wording:
    text = f"The fight ends in round {rounds}." if rounds else "The fight is called off."
    fates = []
    for state in ("defeated", "fled"):
        if names := [foe.name for foe in fallen if foe.state == state]:
            fates.append(f"{state}: {listed(names)}")
    return Wording(text, dotted(*fates))
