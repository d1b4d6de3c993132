"""The GM's own library, kept once for all campaigns. These fields are the format of its file."""

from functools import cached_property
from typing import Literal, Protocol, cast

from msgspec import Struct

from rules.core.notebook import Row
from rules.core.play import GameRules
from rules.core.table import Item
from rules.cypher.catalogue import Ability, Focus, Trait
from rules.words import slug


class _Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class TierAbility(_Record, frozen=True, kw_only=True):
    name: str
    tier: int
    fixed: bool = False
    """It comes with the tier, and is not a choice."""


class TierList(_Record, frozen=True, kw_only=True):
    """What a type or a focus allows at each tier."""

    name: str
    abilities: tuple[TierAbility, ...] = ()
    picks: dict[int, int] = {}
    """How many of them a type picks at each tier."""

    def at(self, tier: int, *, fixed: bool) -> list[str]:
        return [one.name for one in self.abilities if one.tier == tier and one.fixed == fixed]


class LibraryItem(_Record, frozen=True, kw_only=True):
    kind: Literal["cypher", "artifact", "equipment"]
    item: Item
    """Its level may be dice, which are rolled when it is given."""
    tags: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.item.name


class LibraryTable(_Record, frozen=True, kw_only=True):
    name: str
    die: str
    rows: tuple[Row, ...]
    text: str = ""
    fault: str = ""
    """Why T23 refuses it as it stands."""


class Library(_Record, frozen=True, kw_only=True, dict=True):
    abilities: tuple[Ability, ...] = ()
    descriptors: tuple[Trait, ...] = ()
    foci: tuple[Focus, ...] = ()
    type_lists: tuple[TierList, ...] = ()
    focus_lists: tuple[TierList, ...] = ()
    items: tuple[LibraryItem, ...] = ()
    tables: tuple[LibraryTable, ...] = ()

    def cyphers(self) -> list[Item]:
        return [thing.item for thing in self.items if thing.kind == "cypher"]

    @cached_property
    def abilities_by_slug(self) -> dict[str, Ability]:
        return {slug(ability.name): ability for ability in self.abilities}


class _WithLibrary(Protocol):
    def library(self) -> Library: ...


def library_of(game: GameRules) -> Library:
    """It is read from a file, and only when wanted."""
    return cast(_WithLibrary, game).library()
