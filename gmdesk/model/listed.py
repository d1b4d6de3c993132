"""A row of a list, and finding rows by their words."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from rules.words import folded

T = TypeVar("T")


class Listed(Struct, frozen=True, kw_only=True):
    name: str
    remark: str = ""
    """A few words at the right."""
    excerpt: str | None = None
    """A second line."""
    depth: int = 0
    is_bold: bool = False
    is_faulty: bool = False


class Finding(Listed, frozen=True, kw_only=True):
    """Something that the command bar has found."""

    open: Callable[[], object]


class Indexed(NamedTuple, Generic[T]):
    name: str
    everything: str
    """Both are folded, which is the slow part of a search."""
    thing: T


def indexed(thing: T, name: str, *texts: str) -> Indexed[T]:
    return Indexed(folded(name), folded("\n".join((name, *texts))), thing)


def matching(among: Iterable[Indexed[T]], typed: str, *, only_names: bool = False) -> list[Indexed[T]]:
    """What has every word: first that very name, then names that start so, other names, and last the texts."""
    words, found = folded(typed).split(), list(among)
    for word in dict.fromkeys(words):
        found = [one for one in found if word in (one.name if only_names else one.everything)]
    phrase = " ".join(words)

    def remoteness(one: Indexed[T]) -> int:
        if one.name.startswith(phrase):
            return 0 if one.name == phrase else 1
        return 2 if all(word in one.name for word in words) else 3

    return sorted(found, key=remoteness) if words else found
