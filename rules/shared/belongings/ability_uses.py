"""Abilities with so many uses for each fight, rest or day (T26), in a game whose characters have `abilities`."""

from collections.abc import Iterable
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core.action import Action, Pc
from rules.core.play import Play
from rules.core.table import Character
from rules.refusal import Refusal, within
from rules.words import MAX_NUMBER, counted, listed, pick

Per = Literal["fight", "rest", "day"]
_COME_BACK = {"fight": "a fight ends", "rest": "a rest", "day": "midnight"}


class Ability(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def uses(self) -> int | None: ...
    @property
    def per(self) -> Per | None: ...
    @property
    def used(self) -> int: ...


A = TypeVar("A", bound=Struct)


def abilities_of(character: Character) -> tuple[Any, ...]:
    return getattr(character, "abilities", ())


def named(character: Character, name: str) -> Any:
    known = ((ability.name, ability) for ability in abilities_of(character))
    return pick(name, known, f"ability on the sheet of {character.name} called")


def left(ability: Ability) -> int:
    return max((ability.uses or 0) - ability.used, 0)


def briefly(ability: Ability) -> str:
    """For a button. Empty for an ability with no limit."""
    return f"{left(ability)} left" if ability.uses else ""


def in_words(ability: Ability) -> str:
    return f"{left(ability)} of {counted(ability.uses, 'use')} a {ability.per}" if ability.uses else ""


def report(abilities: Iterable[Ability]) -> dict[str, int]:
    return {ability.name: left(ability) for ability in abilities if ability.uses}


def limited(ability: A, uses: int | None, per: Per | None) -> A:
    """With the limit that a line gives, if it gives one."""
    if not uses and per is None:
        return ability
    if uses is None or per is None:
        raise Refusal("A limit needs both its number and its span: so many uses for each fight, rest or day.")
    return replace(ability, uses=within(uses, 1, MAX_NUMBER, "The number of uses"), per=per)


def change(play: Play, who: int, name: str, **fields: Any) -> None:
    character = play.table.get(who, Character)
    abilities = (replace(one, **fields) if one.name == name else one for one in abilities_of(character))
    play.put(character, abilities=tuple(abilities))


def spend(play: Play, who: int, ability: Ability) -> str:
    """Spend a use, if they are limited, and say how many are left."""
    if not (ability.uses and ability.per):
        return ""
    if not left(ability):
        name, limit = play.table.combatants[who].name, f"{counted(ability.uses, 'use')} a {ability.per}"
        raise Refusal(f"{name} has no use of {ability.name} left until {_COME_BACK[ability.per]}: it has {limit}.")
    change(play, who, ability.name, used=ability.used + 1)
    return f"{counted(left(ability) - 1, 'use')} left"


def spent(character: Character, per: Per) -> list[str]:
    """The names of the abilities that would get uses back."""
    return [ability.name for ability in abilities_of(character) if ability.uses and ability.used and ability.per == per]


def restore(play: Play, per: Per, characters: Iterable[Character]) -> None:
    for character in characters:
        names = spent(character, per)
        for name in names:
            change(play, character.id, name, used=0)
        if names:
            play.announce(f"{character.mention} has every use of {listed(names)} again.", kind="turn")


class SetUses(Action, frozen=True, kw_only=True):
    """Set how many uses of an ability are left=, how many it has (of=, with 0 for no limit), and per= what."""

    verb = "uses"
    words = ("who", "ability")
    prose = True
    makes_headline = False

    who: Pc
    ability: str
    left: int | None = None
    of: int | None = None
    per: Per | None = None

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        ability = named(character, self.ability)
        if self.left is None and self.of is None and self.per is None:
            raise Refusal("Say what to set, with left=, of= or per=.")
        if self.of == 0:
            change(play, self.who, ability.name, uses=None, per=None, used=0)
            play.announce(f"{character.mention} may use {ability.name} without limit.")
            return
        if self.of is None and not ability.uses:
            raise Refusal(f"{ability.name} has no limit: give it one with of=.")
        ability = limited(ability, ability.uses if self.of is None else self.of, self.per or ability.per)
        used = min(ability.used, ability.uses)
        if self.left is not None:
            used = ability.uses - within(self.left, 0, ability.uses, "The number of uses left")
        change(play, self.who, ability.name, uses=ability.uses, per=ability.per, used=used)
        play.announce(f"{character.mention} has {ability.name} at {in_words(replace(ability, used=used))}.")

    @property
    def label(self) -> str:
        return "edit"


class ForgetAbility(Action, frozen=True, kw_only=True):
    verb = "forget"
    words = ("who", "ability")
    prose = True

    who: Pc
    ability: str

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        ability = named(character, self.ability)
        self.remove(play, ability)
        play.announce(f"{character.mention} loses the ability {ability.name}.", kind="story")

    def remove(self, play: Play, ability: Any) -> None:
        character = play.table.get(self.who, Character)
        play.put(character, abilities=tuple(known for known in abilities_of(character) if known is not ability))
