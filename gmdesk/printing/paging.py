"""Flowing a document over columns and pages. Nothing is ever cut: what does not fit goes on to the next page."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gmdesk.printing import typesetting
from gmdesk.printing.blocks import Band, Block, Document, Heading, Ruled
from gmdesk.printing.ink import FAINT, POINT, Slice, Text, stacked, stroke

MARGIN = 40 * POINT
"""14 mm, which every printer reaches."""
BETWEEN = 18 * POINT
FOOTER = 12 * POINT
SQUEEZES = (1, 0.94, 0.88, 0.82)
"""The text is made this much smaller if that keeps a document on one page."""
SMALLEST = 6.7
LEAST_NOTES = 2

Size = tuple[float, float]


def _column_end(slices: Sequence[Slice], start: int, height: float, forced: bool) -> int:
    """Where a column breaks. A `forced` one takes at least a slice, as no later column would be taller."""
    used, end, allowed = -slices[start].gap if start < len(slices) else 0, start, start
    while end < len(slices) and (used := used + slices[end].gap + slices[end].height) <= height:
        end += 1
        if end == len(slices) or not slices[end - 1].keep:
            allowed = end
    return min(max(end, start + 1), len(slices)) if forced and allowed == start else allowed


def _breaks(slices: Sequence[Slice], start: int, columns: int, height: float, forced: bool = False) -> list[int]:
    ends = [start]
    for _ in range(columns):
        ends.append(_column_end(slices, ends[-1], height, forced))
    return ends


class _Flow:
    def __init__(self, document: Document, paper: Size, squeeze: float) -> None:
        self._document, self._squeeze = document, squeeze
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
        sections: list[list[Slice]] = [[]]
        for block in blocks:
            if isinstance(block, Heading):
                sections.append([])
            sections[-1] += typesetting.slices(block, width, max(size * self._squeeze, min(size, SMALLEST)))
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
            columns = [stacked(slices[first:last]) for first, last in pairwise(ends)]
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
        self._floor, heading = self._height, Heading(self._document.title, "continued")
        self._y = self.pages[-1].put(stacked(self._set([heading], self._width, 12)), 0, 0) + 8 * POINT

    def _notes_room(self) -> int:
        return int((self._floor - self._y - 28 * POINT) // typesetting.RULING)

    def finished(self) -> list[Slice]:
        if self._document.notes and (lines := self._notes_room()) > 0:
            ruled = stacked(self._set([Heading("Notes"), Ruled(("",) * lines)], self._width, 9))
            self.pages[-1].put(ruled, 0, self._y + 8 * POINT)
        self.pages[0].put(self._strip, 0, self._height - self._strip.height)
        for number, page in enumerate(self.pages, 1):
            words = f"gmdesk · page {number} of {len(self.pages)}" if len(self.pages) > 1 else "gmdesk"
            page.marks.append(stroke((0, self._height + 40), (self._width, self._height + 40), color=FAINT, weight=3))
            page.put(Text([(words, "muted")], 6, self._width, align=1).whole, 0, self._height + 50)
        return self.pages


def _pages(document: Document, paper: Size) -> list[Slice]:
    full = _Flow(document, paper, 1)
    if not full.roomy and len(full.pages) <= 2:
        for squeeze in SQUEEZES[1:]:
            flow = _Flow(document, paper, squeeze)
            if flow.roomy or (squeeze == SQUEEZES[-1] and len(flow.pages) == 1):
                return flow.finished()
    return full.finished()


def typeset(documents: Iterable[Document], paper: Size) -> list[Slice]:
    """Each page, to be drawn from the paper's corner."""
    pages = []
    for document in documents:
        for content in _pages(document, paper):
            pages.append(Slice(0))
            pages[-1].put(content, MARGIN, MARGIN)
    return pages
