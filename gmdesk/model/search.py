"""One search over pages, tables, foes, notes, items, abilities, rules and the log."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from gmdesk.model.campaign import Campaign
from gmdesk.model.library_listing import BookEntry, LibraryEntry, RuleEntry
from gmdesk.model.listed import Indexed, indexed, matching
from rules.campaign import bestiary, encounters
from rules.campaign.notebook import gallery, random_tables
from rules.core.notebook import Page
from rules.core.table import Character, Combatant, Foe, Table
from rules.game import Game
from rules.shared.belongings import ability_uses
from rules.shared.links import Linkable
from rules.words import folded, plain, shortened

MOST_HITS = 200
MOST_LOG_LINES = 30
EXCERPT, LEAD = 110, 20
"""Characters of a hit's text, and how many of them may come before the word that was sought."""


class GameNight(NamedTuple):
    """What stands for a night of the journal, which grows while it is played."""

    id: int
    name: str


Kind = Literal[
    "page",
    "table",
    "picture",
    "map",
    "clock",
    "foe",
    "encounter",
    "character",
    "on the table",
    "item",
    "ability",
    "rule",
    "in the book",
    "command",
    "log",
]
Found = Linkable | Combatant | GameNight | None


class Hit(NamedTuple):
    kind: Kind
    name: str
    text: str
    """From `Search.find`, only the part around the first word that it holds."""
    record: Found
    """An item's is its holder, and a log line has none."""
    entry: LibraryEntry | None = None


def _foe_text(foe: Foe) -> str:
    return "\n".join((foe.note, foe.text, *foe.tags))


def _page(page: Page) -> Hit:
    return Hit("page", page.name, "\n".join((page.text, page.folder, *(f"#{tag}" for tag in page.tags))), page)


def _beyond_pages(game: Game, table: Table) -> Iterator[Hit]:
    for one in table.every(Character):
        yield Hit("character", one.name, "\n".join((one.note, one.notes, one.player)), one)
        for item in one.items:
            yield Hit("item", item.name, f"Carried by {one.name}. {item.text}", one)
        for ability in ability_uses.abilities_of(one):
            yield Hit("ability", ability.name, f"Known by {one.name}. {ability.text}", one)
    for foe in table.every(Foe):
        yield Hit("on the table", foe.name, _foe_text(foe), foe)
    for foe in bestiary.entries(game, table):
        yield Hit("foe", foe.name, _foe_text(foe), foe)
    for encounter in encounters.every(table):
        groups = encounters.told(encounters.prepared(table, encounter))
        yield Hit("encounter", encounter.name, f"{groups}\n{encounter.note}", encounter)
    for random_table in random_tables.every(game, table):
        yield Hit("table", random_table.name, " · ".join(row.text for row in random_table.rows), random_table)
    for picture in gallery.every(table):
        yield Hit("picture", picture.name, "", picture)
    for one_map in table.maps.values():
        yield Hit("map", one_map.name, "", one_map)
    for clock in table.progress:
        yield Hit("clock", clock.name, "", clock)


def _indexed(hit: Hit) -> Indexed[Hit]:
    return indexed(hit, hit.name, hit.text)


def _from_library(one: Indexed[LibraryEntry]) -> Indexed[Hit]:
    entry = one.thing
    if isinstance(entry, RuleEntry):
        hit = Hit("rule", entry.name, entry.rule.text, None, entry)
    else:
        hit = Hit("in the book", entry.name, entry.text if isinstance(entry, BookEntry) else "", None, entry)
    return Indexed(one.name, one.everything, hit)


def _excerpt(hit: Hit, words: list[str]) -> Hit:
    text = hit.text.lower()
    place = next((text.index(word) for word in words if word in text), 0)
    start, lead = hit.text.rfind("\n", 0, place) + 1, ""
    if place - start > LEAD:
        start, lead = hit.text.find(" ", place - LEAD, place) + 1 or place, "…"
    return hit._replace(text=shortened(lead + hit.text[start : start + 2 * EXCERPT], EXCERPT))


class Search:
    """A plain scan. Folding the pages is the slow part, so each is folded once and kept until it changes."""

    def __init__(self, campaign: Campaign, library: Callable[[], Iterable[Indexed[LibraryEntry]]] = tuple) -> None:
        """`library` gives the rules and the book, if they are to be searched too."""
        self._campaign, self._library = campaign, library
        self._table: Table | None = None
        self._pages: dict[int, Indexed[Hit]] = {}
        self._entries: list[Indexed[Hit]] = []

    def prepare(self) -> None:
        """A search does this itself; doing it beforehand keeps the first keystroke quick."""
        table = self._campaign.table
        if table is self._table:
            return
        known, self._pages = self._pages, {}
        for page in table.pages.values():
            is_current = page.id in known and known[page.id].thing.record is page
            self._pages[page.id] = known[page.id] if is_current else _indexed(_page(page))
        others = map(_indexed, _beyond_pages(self._campaign.game, table))
        self._entries = [*self._pages.values(), *others, *map(_from_library, self._library())]
        self._table = table

    def written(self, typed: str, most: int, more: Iterable[Indexed[Hit]] = (), only_names: bool = False) -> list[Hit]:
        """What has every word, first by its name and then by its text. `more` is searched with the rest."""
        words = folded(typed).split()
        if not words:
            return []
        self.prepare()
        found = matching([*self._entries, *more], typed, only_names=only_names)
        in_book = {one.name for one in found if one.thing.kind == "in the book"}
        once = [one for one in found if not (one.thing.kind == "ability" and one.name in in_book)]
        return [_excerpt(one.thing, words) for one in once[:most]]

    def find(self, typed: str) -> list[Hit]:
        """That, and last the log, newest first."""
        hits = self.written(typed, MOST_HITS)
        for logged in reversed(self._campaign.log(MOST_LOG_LINES, search=typed) if typed.strip() else []):
            if not logged.undone:
                hits.append(Hit("log", plain(logged.line.text), plain(logged.line.detail), None))
        return hits
