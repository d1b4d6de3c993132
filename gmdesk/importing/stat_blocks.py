"""Finding where each creature begins and ends among the lines of a text."""

import re

from msgspec import Struct

from gmdesk.importing import headings
from gmdesk.importing.markdown import BOLD, Line
from gmdesk.importing.stat_lines import FIGURES, StatLines

CAPITALS, PARAGRAPH, PLAIN = BOLD + 1, BOLD + 2, BOLD + 3
"""The depths of unmarked lines that may be names: in capitals, at the head of a paragraph, and any other."""


class Title(Struct, frozen=True):
    place: int
    name: str
    depth: int


class Block(Struct):
    title: Title
    stats: dict[str, str] = {}
    repeated: list[str] = []
    """Lines that give a figure a second time."""
    first_figure: int | None = None
    end: int | None = None
    """The place of the first line after it."""
    is_named: bool = False
    """Whether its name is stated, and not guessed from what stands above its figures."""
    lesser_titles: list[Title] = []
    """What stands between its heading and its figures, and could be a name too."""


class BlockFinder:
    """Figures belong to the nearest title above them. Only figures make a title the start of a creature."""

    def __init__(self, lines: list[Line], reader: StatLines) -> None:
        self.blocks: list[Block] = []
        self.spent: set[int] = set()
        """The places of the lines that say nothing beyond a name or figures."""
        self._lines, self._reader = lines, reader
        self._titles: list[Title] = []
        """Those since the last figure."""
        for place, line in enumerate(lines):
            if line.text:
                self._take(place, line)
        self._close(len(lines))

    @property
    def _open(self) -> Block | None:
        return self.blocks[-1] if self.blocks and self.blocks[-1].end is None else None

    def _close(self, place: int) -> None:
        if block := self._open:
            block.end = place

    def _begin(self, title: Title, *, is_named: bool = False) -> Block:
        if (before := self._open) and before.title.depth < BOLD and not is_named:
            # A heading over several creatures names the group, and the first is marked as the second is.
            alike = [one for one in before.lesser_titles if min(one.depth, PARAGRAPH) == min(title.depth, PARAGRAPH)]
            if alike and title.depth >= BOLD:
                before.title = alike[-1]
        self._close(title.place)
        lesser = [one for one in self._titles if one.place > title.place]
        self.blocks.append(Block(title, is_named=is_named, lesser_titles=lesser))
        self._titles = []
        return self.blocks[-1]

    def _take(self, place: int, line: Line) -> None:
        stats = self._reader.stats(line.text)
        named = None if line.bullet else self._reader.name_and_level(line.text, is_heading=bool(line.depth))
        if named:
            self._begin(Title(place, named[0], line.depth or CAPITALS), is_named=True).stats["level"] = named[1]
        elif "name" in stats:
            self._name(place, stats["name"])
        elif stats:
            self._figures(place, line, stats)
        elif depth := self._depth(place, line):
            if self._open and depth < BOLD and depth <= self._open.title.depth and self._open.title.name:
                self._close(place)
            self._titles.append(Title(place, line.text.rstrip(":"), depth))
        elif 0 < line.depth < BOLD and self._titles and self._titles[0].depth < line.depth:
            # The headings beside one such as "Stats" are sections too, of whatever stands above them all.
            while self._titles[-1].depth >= line.depth:
                self._titles.pop()

    def _name(self, place: int, name: str) -> None:
        block = self._open
        if block and not block.title.name:
            block.title, block.is_named = Title(block.title.place, name, CAPITALS), True
        else:
            heading = next((one for one in self._titles[-1:] if headings.bare(one.name) == headings.bare(name)), None)
            self._begin(heading or Title(place, name, CAPITALS), is_named=True)
        self.spent.add(place)

    def _depth(self, place: int, line: Line) -> int:
        """0 for a line that is nobody's name."""
        text = line.text.rstrip(":")
        if not self._reader.is_name(text):
            return 0
        if line.depth:
            return line.depth
        if re.search(r"[:;]|[.,!?…”\")]$", re.sub(r"\([^()]*\)$", "", text)) or len(text.split()) > 6:
            return 0
        if text.isupper():
            return CAPITALS
        return PLAIN if place and self._lines[place - 1].text else PARAGRAPH

    def _figures(self, place: int, line: Line, stats: dict[str, str]) -> None:
        block = self._open
        figures = stats.keys() & set(FIGURES)
        if not figures and not block:
            return
        title = self._likeliest_title() if figures else None
        if not block or (figures and self._is_another(block, title, figures, stats)):
            if block and not title:
                self._doubt_name(block)
            block = self._begin(title or Title(place, "", PLAIN))
        if figures and block.first_figure is None:
            block.first_figure = place
        repeats = any(block.stats.get(key, value) != value for key, value in stats.items() if key in figures)
        if repeats:
            block.repeated.append(line.text)
        elif not figures or self._reader.says_no_more(line.text):
            self.spent.add(place)
        block.stats = stats | block.stats
        if figures:
            self._titles = []

    def _is_another(self, block: Block, title: Title | None, figures: set[str], stats: dict[str, str]) -> bool:
        again = figures & block.stats.keys() & {"level", "health"}
        if title:
            return bool(again) or (title.depth <= min(block.title.depth, CAPITALS) and "level" in figures)
        if "level" in again and "health" in block.stats and stats["level"][:1].isdigit():
            return True
        healths = {re.sub(r"\D.*", "", one["health"]) for one in (stats, block.stats)} if "health" in again else set()
        return len(healths - {""}) > 1

    def _doubt_name(self, block: Block) -> None:
        """The next creature's heading was not understood. If this one has such a line too, its title is the group's."""
        between = [line.text for line in self._lines[block.title.place + 1 : block.first_figure] if line.text]
        if not block.is_named and between and not re.search(r"[.!?…”\"]$", between[-1]):
            block.title = Title(block.first_figure or 0, "", PLAIN)

    def _likeliest_title(self) -> Title | None:
        """The last heading, or else the last of the most plainly marked lines."""
        return min(reversed(self._titles), key=lambda title: max(title.depth, BOLD - 1), default=None)
