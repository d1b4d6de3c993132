"""Noticing that something which a link can name has been renamed or moved."""

import posixpath
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.core.notebook import Page, Picture
from rules.core.table import Character, Table

if TYPE_CHECKING:
    from rules.shared.links import Linkable


def _shelves(table: Table) -> "list[Mapping[int, Linkable]]":
    party, clocks = {one.id: one for one in table.every(Character)}, {one.id: one for one in table.progress}
    return [
        table.pages,
        table.bestiary,
        table.encounters,
        table.random_tables,
        table.pictures,
        table.maps,
        party,
        clocks,
    ]


def path_of(thing: "Linkable") -> str:
    """Where an exported vault has it."""
    if isinstance(thing, Page):
        return thing.file or posixpath.join(thing.folder, f"{thing.name}.md")
    return thing.file if isinstance(thing, Picture) and thing.file else thing.name


def between(before: Table, after: Table) -> "dict[int, Linkable]":
    """What has a new name or folder, as it is now, by id."""
    changed = {}
    for was, now in zip(_shelves(before), _shelves(after), strict=True):
        for number in () if was is now else was.keys() & now.keys():
            old, new = was[number], now[number]
            if old is not new and (old.name, path_of(old)) != (new.name, path_of(new)):
                changed[number] = new
    return changed
