"""Who is at the table: joining, leaving, absence and order."""

from msgspec.structs import replace

from rules.core.action import Action, Anyone, Pc
from rules.core.play import Play
from rules.core.table import Character, Combatant
from rules.refusal import Refusal, within
from rules.shared import names, turns

MAX_COMBATANTS = 1000


def require_room(combatants: int) -> None:
    if combatants > MAX_COMBATANTS:
        raise Refusal(f"The table holds at most {MAX_COMBATANTS:,} combatants.")


def join(play: Play, *characters: Character, detail: str = "") -> None:
    """Characters who come together may be 'Ann 2' and 'Ann' in either order, as they may stand in a party."""
    require_room(len(play.table.roster) + len(characters))
    taken, joined = names.visible_names(play.table), names.TakenNames()
    for character in characters:
        name = names.free_name(taken, character.name)
        if joined.has_exactly(name):
            raise Refusal(f"The name {name} is taken.")
        joined.add(name)
        character = play.put(replace(character, id=play.new_id()), name=name)
        play.change(roster=(*play.table.roster, character.id))
        play.game.recount(play, character.id)
        turns.seat(play, character)
        play.announce(f"{character.mention} joins the party.", detail, kind="story")
    names.make_way(play)


def require_present(character: Character) -> None:
    if character.absent:
        raise Refusal(f"{character.name} is absent.")


def drop(play: Play, *ids: int) -> None:
    gone = set(ids)
    play.change(
        combatants={who: kept for who, kept in play.table.combatants.items() if who not in gone},
        roster=tuple(who for who in play.table.roster if who not in gone),
    )
    for number, tokens in play.table.tokens.items():
        if not gone.isdisjoint(tokens):
            play.change(tokens=play.table.tokens | {number: {who: at for who, at in tokens.items() if who not in gone}})


class Remove(Action, frozen=True, kw_only=True):
    """Take combatants off the table."""

    verb = "remove"
    words = ("who",)

    who: tuple[Anyone, ...]

    def apply(self, play: Play) -> None:
        for who in self.who:
            play.announce(f"{play.table.get(who, Combatant).mention} is gone.")
        drop(play, *self.who)
        turns.vacate(play)


class Absent(Action, frozen=True, kw_only=True):
    """Leave characters out of fights, rests and watches."""

    verb = "absent"
    words = ("who",)

    who: tuple[Pc, ...]

    def apply(self, play: Play) -> None:
        for who in self.who:
            character = play.table.get(who, Character)
            if character.absent:
                raise Refusal(f"{character.name} is already absent.")
            play.announce(f"{play.put(character, absent=True).mention} is absent.")
        turns.vacate(play)


class Present(Action, frozen=True, kw_only=True):
    """Bring absent characters back."""

    verb = "present"
    words = ("who",)

    who: tuple[Pc, ...]

    def apply(self, play: Play) -> None:
        for who in self.who:
            character = play.table.get(who, Character)
            if not character.absent:
                raise Refusal(f"{character.name} is not absent.")
            turns.seat(play, play.put(character, absent=False))
            play.announce(f"{character.mention} is back.")


def moved(ids: tuple[int, ...], among: list[int], who: int, place: int) -> tuple[int, ...]:
    """`ids` with `who` at `place` (from 1) of those listed in `among`."""
    others = [other for other in among if other != who]
    within(place, 1, len(among), "The place")
    rest = [other for other in ids if other != who]
    rest.insert(rest.index(others[place - 1]) if place <= len(others) else len(rest), who)
    return tuple(rest)


class Seat(Action, frozen=True, kw_only=True):
    """Move a character to a place in the roster, or a foe among the foes."""

    verb = "seat"
    words = ("who", "place")

    who: Anyone
    place: int

    def apply(self, play: Play) -> None:
        combatant = play.table.get(self.who, Combatant)
        side = [other.id for other in play.table.every(type(combatant))]
        play.change(roster=moved(play.table.roster, side, self.who, self.place))
        play.confide(f"{combatant.mention} moves to place {self.place} in the roster.", kind="turn")

    @property
    def label(self) -> str:
        return "reorder"
