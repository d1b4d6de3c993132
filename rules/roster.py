"""Who is at the table: joining, leaving, absence and order."""

from msgspec.structs import replace

from rules import names, turns
from rules.action import Action, Anyone, Pc
from rules.play import Play
from rules.refusal import Refusal, within
from rules.table import C, Character, Combatant


def join(play: Play, character: C, detail: str = "") -> C:
    name = names.free_name(play.table, character.name)
    character = play.put(replace(character, id=play.new_id()), name=name)
    play.change(roster=(*play.table.roster, character.id))
    play.game.recount(play, character.id)
    names.make_way(play)
    turns.seat(play, character)
    play.announce(f"{character.mention} joins the party.", detail, kind="story")
    return play.table.get(character.id, type(character))


def require_present(character: Character) -> None:
    if character.absent:
        raise Refusal(f"{character.name} is absent.")


def drop(play: Play, *gone: int) -> None:
    play.change(
        combatants={who: kept for who, kept in play.table.combatants.items() if who not in gone},
        roster=tuple(who for who in play.table.roster if who not in gone),
    )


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
