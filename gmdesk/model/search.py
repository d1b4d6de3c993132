"""One search over all that the GM has written: pages, tables, foes, notes, items and the log."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Literal, NamedTuple

from gmdesk.model.campaign import Campaign
from rules.campaign import bestiary, encounters
from rules.campaign.notebook import gallery, random_tables
from rules.core.notebook import Page, ProgressClock
from rules.core.table import Character, Combatant, Foe, Table
from rules.game import Game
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


Kind = Literal["page", "table", "picture", "clock", "foe", "encounter", "character", "on the table", "item", "log"]
Found = Linkable | Combatant | ProgressClock | GameNight | None


class Hit(NamedTuple):
    kind: Kind
    name: str
    text: str
    """From `Search.find`, only the part around the first word that it holds."""
    record: Found
    """An item's is its holder, and a log line has none."""


def _foe_text(foe: Foe) -> str:
    return "\n".join((foe.note, foe.text, *foe.tags))


def _page(page: Page) -> Hit:
    return Hit("page", page.name, "\n".join((page.text, page.folder, *(f"#{tag}" for tag in page.tags))), page)


def _beyond_pages(game: Game, table: Table) -> Iterator[Hit]:
    for one in table.every(Character):
        yield Hit("character", one.name, "\n".join((one.note, one.notes, one.player)), one)
        for item in one.items:
            yield Hit("item", item.name, f"Carried by {one.name}. {item.text}", one)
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
    for clock in table.progress:
        yield Hit("clock", clock.name, "", clock)


class _Entry(NamedTuple):
    name: str
    everything: str
    """Both are folded."""
    hit: Hit


def _entry(hit: Hit) -> _Entry:
    return _Entry(folded(hit.name), folded(f"{hit.name}\n{hit.text}"), hit)


def _excerpt(hit: Hit, words: list[str]) -> Hit:
    text = hit.text.lower()
    place = next((text.index(word) for word in words if word in text), 0)
    start, lead = hit.text.rfind("\n", 0, place) + 1, ""
    if place - start > LEAD:
        start, lead = hit.text.find(" ", place - LEAD, place) + 1 or place, "…"
    return hit._replace(text=shortened(lead + hit.text[start : start + 2 * EXCERPT], EXCERPT))


class Search:
    """A plain scan. Folding the pages is the slow part, so each is folded once and kept until it changes."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._table: Table | None = None
        self._pages: dict[int, _Entry] = {}
        self._entries: list[_Entry] = []

    def prepare(self) -> None:
        """`find` does this itself; doing it beforehand keeps the first keystroke quick."""
        table = self._campaign.table
        if table is self._table:
            return
        known, self._pages = self._pages, {}
        for page in table.pages.values():
            is_current = page.id in known and known[page.id].hit.record is page
            self._pages[page.id] = known[page.id] if is_current else _entry(_page(page))
        self._entries = [*self._pages.values(), *map(_entry, _beyond_pages(self._campaign.game, table))]
        self._table = table

    def find(self, typed: str) -> list[Hit]:
        """What has every word: first by its name, then by its text, and last the log, newest first."""
        words = list(dict.fromkeys(folded(typed).split()))
        if not words:
            return []
        self.prepare()
        by_text = by_name = self._entries
        for word in words:
            by_text = [entry for entry in by_text if word in entry.everything]
            by_name = [entry for entry in by_name if word in entry.name]
        phrase = " ".join(words)
        by_name.sort(key=lambda entry: (entry.name != phrase, not entry.name.startswith(phrase)))
        others = (entry for entry in by_text if not all(word in entry.name for word in words))
        hits = [_excerpt(entry.hit, words) for entry in islice(chain(by_name, others), MOST_HITS)]
        for logged in reversed(self._campaign.log(MOST_LOG_LINES, search=typed)):
            if not logged.undone:
                hits.append(Hit("log", plain(logged.line.text), plain(logged.line.detail), None))
        return hits
