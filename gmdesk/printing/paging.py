"""Flowing a document over columns and pages. Nothing is ever cut: what does not fit goes on to the next page."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache
from itertools import pairwise

from gmdesk.printing import typesetting
from gmdesk.printing.blocks import Band, Block, Document, Heading, Ruled
from gmdesk.printing.ink import POINT, Slice, Text, ornament, stacked
from gmdesk.printing.lines import RULING
from gmdesk.printing.look import Look
from rules.words import shortened

MARGIN = 40 * POINT
"""14 mm. A border stands within it, 7 mm from the edge."""
BETWEEN = 16 * POINT
FOOTER = 4 * POINT
SHRINK_STEP = 3
"""Percent."""
SMALLEST = 6.7
LEAST_NOTES = 2

Size = tuple[float, float]
Setter = Callable[[Look, Block, float, float], list[Slice]]


def _column(slices: Sequence[Slice]) -> Slice:
    """One that begins in the middle of a section repeats its heading."""
    if slices and slices[0].heading:
        return stacked([slices[0].heading, *slices])
    return stacked(slices)


def _column_end(slices: Sequence[Slice], start: int, height: float, forced: bool) -> int:
    """Where a column breaks. A `forced` one takes at least a slice, as no later column would be taller."""
    if start == len(slices):
        return start
    first, end, allowed = slices[start], start, start
    used = first.heading.height if first.heading else -first.gap
    while end < len(slices) and (used := used + slices[end].gap + slices[end].height) <= height:
        end += 1
        if end == len(slices) or not slices[end - 1].keep:
            allowed = end
    return max(end, start + 1) if forced and allowed == start else allowed


def _breaks(slices: Sequence[Slice], start: int, columns: int, height: float, forced: bool = False) -> list[int]:
    ends = [start]
    for _ in range(columns):
        ends.append(_column_end(slices, ends[-1], height, forced))
    return ends


def _continued(title: str) -> Heading:
    return Heading(shortened(title, 60), "continued")


class _Flow:
    def __init__(self, document: Document, paper: Size, squeeze: float, setter: Setter) -> None:
        self._setter = setter
        self._document, self._paper, self._squeeze = document, paper, squeeze
        self._width, self._height = paper[0] - 2 * MARGIN, paper[1] - 2 * MARGIN - FOOTER
        self.pages, self._y, self._floor = [Slice(0)], 0.0, float("inf")
        for band in document.strip:
            self._band(band)
        self._strip, self.pages = self.pages[0], [Slice(0)]
        self._y, self._floor = 0.0, self._height - self._strip.height - POINT * 4
        for band in document.bands:
            self._band(band)
        self.roomy = len(self.pages) == 1 and (not document.notes or self._notes_room() >= LEAST_NOTES)

    def _set(self, blocks: Iterable[Block], width: float, size: float, whole: float = 0) -> list[Slice]:
        look, size = self._document.look, max(size * self._squeeze, min(size, SMALLEST))
        sections: list[list[Slice]] = [[]]
        continued = None
        for block in blocks:
            made = [copy(one) for one in self._setter(look, block, width, size)]
            if isinstance(block, Heading):
                sections.append([])
                (continued,) = self._setter(look, _continued(block.text), width, size)
            else:
                for one in made:
                    one.heading = one.heading or continued
            sections[-1] += made
        for section in sections[1:]:
            if sum(one.height for one in section) <= whole * POINT:
                for one in section[:-1]:
                    one.keep = True
        return [one for section in sections for one in section]

    def _band(self, band: Band) -> None:
        width = (self._width + BETWEEN) / band.columns - BETWEEN
        slices, start, fresh = self._set(band.blocks, width, band.size, band.whole), 0, not self._y
        self._y += slices[0].gap if slices and not fresh else 0
        while start < len(slices):
            room = min(self._floor, self._height) - self._y
            ends = _breaks(slices, start, band.columns, room, fresh)
            if ends[-1] == len(slices):
                ends = self._balanced(slices, start, band.columns, room) or ends
            columns = [_column(slices[first:last]) for first, last in pairwise(ends)]
            self._y = max(
                self.pages[-1].put(one, place * (width + BETWEEN), self._y) for place, one in enumerate(columns)
            )
            if (start := ends[-1]) < len(slices):
                self._turn_page()
                fresh = True

    def _balanced(self, slices: list[Slice], start: int, columns: int, room: float) -> list[int]:
        heights = range(0, int(room) + 1, POINT)
        least = bisect_left(heights, True, key=lambda high: _breaks(slices, start, columns, high)[-1] == len(slices))
        return _breaks(slices, start, columns, heights[least]) if least < len(heights) else []

    def _turn_page(self) -> None:
        self.pages.append(Slice(0))
        self._y, self._floor = 0, self._height
        if not self._document.cut_up:
            heading = stacked(self._set([_continued(self._document.title)], self._width, 12))
            self._y = self.pages[-1].put(heading, 0, 0) + 8 * POINT

    def _notes_room(self) -> int:
        return int((self._floor - self._y - 28 * POINT) // RULING)

    def finished(self) -> list[Slice]:
        if self._document.notes and (lines := self._notes_room()) > 0:
            ruled = stacked(self._set([Heading("Notes"), Ruled(("",) * lines)], self._width, 9))
            self.pages[-1].put(ruled, 0, self._y + 8 * POINT)
        self.pages[0].put(self._strip, 0, self._height - self._strip.height)
        look = self._document.look
        for number, page in enumerate(self.pages, 1):
            if not self._document.cut_up:
                page.put(ornament(look.border, *self._paper), -MARGIN, -MARGIN)
            words = f"gmdesk · page {number} of {len(self.pages)}" if len(self.pages) > 1 else "gmdesk"
            page.put(Text(look, [(words, "italic")], 6, self._width, align=0.5).whole, 0, self._height + 65)
        return self.pages


def _pages(document: Document, paper: Size, setter: Setter) -> list[Slice]:
    """In the largest text that keeps it on one page, or else at full size on several."""

    @cache
    def smaller_by(percent: int) -> _Flow:
        return _Flow(document, paper, 1 - percent / 100, setter)

    full = smaller_by(0)
    if full.roomy or len(full.pages) > 2:
        return full.finished()
    percents = range(SHRINK_STEP, document.shrinks + 1, SHRINK_STEP)
    enough = bisect_left(percents, True, key=lambda percent: smaller_by(percent).roomy)
    flow = smaller_by(percents[min(enough, len(percents) - 1)])
    return flow.finished() if len(flow.pages) == 1 else full.finished()


def typeset(documents: Iterable[Document], paper: Size) -> list[Slice]:
    """Each page, to be drawn from the paper's corner."""
    # Summaries share their headings and their rules, and a page may be tried in several sizes.
    pages, setter = [], cache(typesetting.slices)
    for document in documents:
        for content in _pages(document, paper, setter):
            pages.append(Slice(0))
            pages[-1].put(content, MARGIN, MARGIN)
    return pages
