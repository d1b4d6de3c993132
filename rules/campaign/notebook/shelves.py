"""What pages, pictures, tables and maps share: a name that links can hold, and that no other of the kind has."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from rules.core.maps import Map
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.core.play import Play
from rules.refusal import Refusal
from rules.shared import links, names
from rules.words import pick

Named = TypeVar("Named", Page, Picture, RandomTable, ProgressClock, Map)


def linkable_name(name: str) -> str:
    name = names.tidy(name)
    if not links.can_be_linked(name):
        raise Refusal(f"A link could not hold the name “{name}”: leave out [, ], | and %%.")
    return name


def exactly(things: Iterable[Named], name: str) -> Named | None:
    wanted = links.key(name)
    return next((thing for thing in things if links.key(thing.name) == wanted), None)


def named(things: Sequence[Named], name: str, kind: str) -> Named:
    """By its name, or by a start that no other has."""
    return exactly(things, name) or pick(name, ((thing.name, thing) for thing in things), f"{kind} called")


def with_stored(
    play: Play, shelf: Mapping[int, Named], kept: Sequence[Named], kind: str, most: int
) -> dict[int, Named]:
    """The shelf with those that have no id added, and those that have one replaced."""
    stored = dict(shelf)
    taken = {links.key(other.name): other.id for other in shelf.values()}
    ids = count(play.table.next_id)
    for thing in kept:
        thing = replace(thing, id=thing.id or next(ids))
        if taken.setdefault(links.key(thing.name), thing.id) != thing.id:
            raise Refusal(f"There is already a {kind} called {thing.name}.")
        stored[thing.id] = thing
    if len(stored) > most:
        raise Refusal(f"A campaign holds at most {most:,} {kind}s, and that would make {len(stored):,}.")
    play.change(next_id=next(ids))
    return stored


def without(shelf: Mapping[int, Named], gone: Named) -> dict[int, Named]:
    return {number: thing for number, thing in shelf.items() if number != gone.id}
