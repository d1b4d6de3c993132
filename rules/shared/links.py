"""Links between pages and the rest of a campaign: finding them, following them, and keeping them through a rename."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.notebook import Page, Picture, RandomTable
from rules.core.play import GameRules, Play
from rules.core.table import Character, Encounter, Foe, Table
from rules.words import folded

# Inside a Markdown table the bar before the words is written \|.
LINK = re.compile(r"(?P<embed>!?)\[\[(?P<target>[^\[\]|\n]+?)(?:\\?\|(?P<words>[^\[\]\n]*))?\]\]")
_TARGET = re.compile(r"\[\[([^\[\]|\n]+?)\\?[|\]]")
"""Much quicker than LINK to look for."""
_BREAKS_A_LINK = re.compile(r"[\[\]|]|%%")

Linkable = Page | Character | Foe | Encounter | RandomTable | Picture


class Link(NamedTuple):
    target: str
    words: str
    """What a reader sees."""
    embed: bool


def link_at(found: re.Match[str]) -> Link:
    target = found["target"].strip()
    return Link(target, (found["words"] or "").strip() or target, bool(found["embed"]))


def links_in(text: str) -> Iterator[Link]:
    return map(link_at, LINK.finditer(text))


def can_be_linked(name: str) -> bool:
    return not _BREAKS_A_LINK.search(name)


def linkable(name: str) -> str:
    return _BREAKS_A_LINK.sub("_", name)


def key(name: str) -> str:
    return folded(" ".join(name.split()))


def _paths(thing: Linkable) -> list[str]:
    """The ways in which a vault's links name a file."""
    if isinstance(thing, Picture):
        return [thing.file] if thing.file else []
    if not isinstance(thing, Page):
        return []
    paths = [thing.file, thing.file.rpartition(".")[0]] if thing.file else []
    if thing.folder:
        paths.append(f"{thing.folder}/{thing.name}")
    return paths


def _readings(target: str) -> tuple[str, str, str]:
    """A target may end in '#Heading', or be a path of which only the last part is known."""
    whole = key(target)
    name = whole.partition("#")[0].strip()
    return whole, name, name.rpartition("/")[2].removesuffix(".md")


@lru_cache(maxsize=25_000)
def _named_in(text: str) -> frozenset[str]:
    return frozenset(reading for target in _TARGET.findall(text) for reading in _readings(target))


def pages_naming(table: Table, things: Iterable[Linkable]) -> list[Page]:
    """The pages that may link to one of these, found without reading thousands of pages again."""
    wanted: set[str] = set()
    for thing in things:
        wanted.update(map(key, (thing.name, *_paths(thing), *getattr(thing, "aliases", ()))))
    return [page for page in table.pages.values() if not wanted.isdisjoint(_named_in(page.text))]


class Targets:
    """What links can lead to. Where several things have one name, the first given comes first."""

    def __init__(self, things: Iterable[Linkable]) -> None:
        self.things = list(things)
        self._named: dict[str, list[Linkable]] = {}
        self._otherwise: dict[str, Linkable] = {}
        for thing in self.things:
            self._named.setdefault(key(thing.name), []).append(thing)
            for path in _paths(thing):
                self._otherwise.setdefault(key(path), thing)
        for thing in self.things:
            if isinstance(thing, Page):
                for alias in thing.aliases:
                    self._otherwise.setdefault(key(alias), thing)

    def all(self, target: str) -> list[Linkable]:
        for wanted in _readings(target):
            if wanted in self._named:
                return self._named[wanted]
            if wanted in self._otherwise:
                return [self._otherwise[wanted]]
        return []

    def first(self, target: str) -> Linkable | None:
        return next(iter(self.all(target)), None)


def targets(game: GameRules, table: Table) -> Targets:
    own_foes = {key(foe.name) for foe in table.bestiary.values()}
    own_tables = {key(one.name) for one in table.random_tables.values()}
    return Targets(
        (
            *table.pages.values(),
            *table.every(Character),
            *table.bestiary.values(),
            *table.encounters.values(),
            *table.random_tables.values(),
            *table.pictures.values(),
            *(foe for foe in game.stock() if key(foe.name) not in own_foes),
            *(one for one in game.stock_tables() if key(one.name) not in own_tables),
        )
    )


def _renamed(before: Table, after: Table) -> dict[int, str]:
    """The new names, by id."""
    shelves: list[tuple[Mapping[int, Linkable], Mapping[int, Linkable]]] = [
        (before.pages, after.pages),
        (before.bestiary, after.bestiary),
        (before.encounters, after.encounters),
        (before.random_tables, after.random_tables),
        (before.pictures, after.pictures),
        ({one.id: one for one in before.every(Character)}, {one.id: one for one in after.every(Character)}),
    ]
    return {
        number: now[number].name
        for was, now in shelves
        if was is not now
        for number in was.keys() & now.keys()
        if was[number].name != now[number].name and can_be_linked(now[number].name)
    }


def _rewritten(text: str, known: Targets, renamed: dict[int, str]) -> str:
    def rewrite(found: re.Match[str]) -> str:
        target = found["target"].strip()
        thing = known.first(target)
        if thing is None or thing.id not in renamed:
            return found[0]
        heading = ""
        if key(target) != key(thing.name) and "#" in target:
            heading = target[target.index("#") :]
        named = key(target.removesuffix(heading))
        if isinstance(thing, Page) and named != key(thing.name) and named in map(key, thing.aliases):
            return found[0]
        rest = text[found.end("target") : found.end()]
        return f"{found['embed']}[[{renamed[thing.id]}{heading}{rest}"

    return LINK.sub(rewrite, text)


def follow_renames(play: Play) -> None:
    """Rewrite the links to whatever the action has renamed (T22). A link by an alias needs no change."""
    table = play.table
    if not (table.pages or table.random_tables):
        return
    renamed = _renamed(play.before, table)
    if not renamed:
        return
    known = targets(play.game, play.before)
    pages = dict(table.pages)
    for page in pages_naming(table, (thing for thing in known.things if thing.id in renamed)):
        text = _rewritten(page.text, known, renamed)
        if text != page.text:
            pages[page.id] = replace(page, text=text)
    # In a row, a table comes before anything else of its name.
    known = Targets(sorted(known.things, key=lambda thing: not isinstance(thing, RandomTable)))
    random_tables = dict(table.random_tables)
    for one in table.random_tables.values():
        rows = tuple(replace(row, text=_rewritten(row.text, known, renamed)) for row in one.rows)
        if rows != one.rows:
            random_tables[one.id] = replace(one, rows=rows)
    play.change(pages=pages, random_tables=random_tables)
