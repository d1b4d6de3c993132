"""Links between pages and the rest of a campaign: finding what they lead to (T22)."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache

from rules.core.maps import Map
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.core.play import GameRules
from rules.core.table import Character, Encounter, Foe, Table
from rules.text import link_marks
from rules.words import folded

_BREAKS_A_LINK = re.compile(r"[\[\]|]|%%")
_WIKI_TARGET = re.compile(r"\[\[([^\[\]|]{1,400}?)\\?[|\]]")
"""Much quicker than the whole link to look for."""

Linkable = Page | Character | Foe | Encounter | RandomTable | Picture | ProgressClock | Map


def can_be_linked(name: str) -> bool:
    return not _BREAKS_A_LINK.search(name)


def linkable(name: str) -> str:
    return _BREAKS_A_LINK.sub("_", name)


def key(name: str) -> str:
    return folded(" ".join(name.split()))


@lru_cache(maxsize=25_000)
def targets_in(text: str) -> tuple[str, ...]:
    """A quick scan and no parse, as thousands of pages are looked through for the links to one."""
    found = _WIKI_TARGET.findall(text)
    if "](" in text:
        found += [link_marks.target_of(link["address"]) for link in link_marks.addresses(text)]
    if "]:" in text:
        found += [link_marks.target_of(link["address"]) for link in link_marks.DEFINITION.finditer(text)]
    return tuple(dict.fromkeys(target.strip() for target in found))


def folder_of(page: Page) -> str:
    """Where its links are looked for first."""
    return posixpath.dirname(page.file) if page.file else page.folder


def _paths(thing: Linkable) -> list[str]:
    """The ways in which a vault's links name a file."""
    if isinstance(thing, Picture):
        return [thing.file] if thing.file else []
    if not isinstance(thing, Page):
        return []
    paths = [thing.file, thing.file.rpartition(".")[0]] if thing.file else []
    path = posixpath.join(thing.folder, thing.name)
    return [*paths, path, f"{path}.md"]


@lru_cache(maxsize=25_000)
def _last_parts_in(text: str) -> frozenset[str]:
    return frozenset(part for target in targets_in(text) for part in _last_parts(target))


def _last_parts(target: str) -> tuple[str, str]:
    """A '#' may begin a heading, or be part of a name."""
    whole = key(target)
    return whole.rpartition("/")[2].removesuffix(".md"), key(link_marks.bare_name(whole))


def pages_naming(pages: Iterable[Page], things: Iterable[Linkable]) -> list[Page]:
    """Those that may link to one of these things."""
    wanted: set[str] = set()
    for thing in things:
        for name in (thing.name, *_paths(thing), *getattr(thing, "aliases", ())):
            wanted.update(_last_parts(name))
    return [page for page in pages if not wanted.isdisjoint(_last_parts_in(page.text))]


class Targets:
    """What links can lead to. Where several things have one name, the first given comes first."""

    def __init__(self, things: Iterable[Linkable]) -> None:
        self.things = list(things)
        self._named: dict[str, list[Linkable]] = {}
        self._at_path: dict[str, Linkable] = {}
        self._by_alias: dict[str, Linkable] = {}
        for thing in self.things:
            self._named.setdefault(key(thing.name), []).append(thing)
            for path in _paths(thing):
                self._at_path.setdefault(key(path), thing)
            for alias in getattr(thing, "aliases", ()):
                self._by_alias.setdefault(key(alias), thing)

    def all(self, target: str, folder: str = "") -> list[Linkable]:
        """For a link on a page in this folder. It may end in '#Heading', or be a path."""
        if link_marks.ELSEWHERE.match(target):
            return []
        whole = key(target)
        name = whole.partition("#")[0].strip()
        return self._exactly(whole, folder) or self._exactly(name, folder) or self._by_last_part(name)

    def first(self, target: str, folder: str = "") -> Linkable | None:
        return next(iter(self.all(target, folder)), None)

    def _exactly(self, wanted: str, folder: str) -> list[Linkable]:
        named = self._named.get(wanted, [])
        beside = self._at_path.get(posixpath.normpath(posixpath.join(key(folder), wanted)).lstrip("/"))
        if beside and wanted and (folder or not named):
            return [beside, *(thing for thing in named if type(thing) is not type(beside))]
        other = self._at_path.get(wanted) or self._by_alias.get(wanted)
        return named or ([other] if other else [])

    def _by_last_part(self, path: str) -> list[Linkable]:
        """A part of a vault may have been imported, so a path need not be whole. But it never names another folder."""
        last = path.rpartition("/")[2].removesuffix(".md")
        found = self._named.get(last) or ([self._by_alias[last]] if last in self._by_alias else [])
        return [thing for thing in found if not isinstance(thing, Picture) or _may_be_at(thing, path)]


def _may_be_at(picture: Picture, path: str) -> bool:
    known, written = f"/{key(picture.file)}", "/" + re.sub(r"^(\.\./)+", "", path)
    return "/" not in picture.file or known.endswith(written) or written.endswith(known)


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
            *table.progress,
            *table.maps.values(),
            *(foe for foe in game.stock() if key(foe.name) not in own_foes),
            *(one for one in game.stock_tables() if key(one.name) not in own_tables),
        )
    )
