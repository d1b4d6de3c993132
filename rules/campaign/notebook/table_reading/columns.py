"""Rows in columns: finding the headings, and the column that gives the chances."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.campaign.notebook import table_rows
from rules.campaign.notebook.table_reading import headings, lines, ranges, result
from rules.campaign.notebook.table_reading.result import Read
from rules.refusal import Refusal

MOST_ABOVE = 5
"""Rows of titles and headings."""
MAX_COLUMNS = 200

_NOTHING = ("", "-", "–", "—")
_AN_AMOUNT = re.compile(r"[0-9{`]|\[\[(?:/r|[0-9]*d[0-9])")

Cells = list[str]


def read(grid: Sequence[Sequence[str]], die: str = "", titles: Sequence[str] = (), *, headed: bool = False) -> Read:
    """With `headed`, the first row is known to hold the headings."""
    table_rows.check_count(len(grid) // 3)
    tidied = [[" ".join(cell.replace("\\|", "|").split()) for cell in cells] for cells in grid]
    rows = _squared([cells for place, cells in enumerate(tidied) if _says_something(cells) or (headed and not place)])
    above = 1 if headed else _rows_above(rows)
    heading = rows[above - 1] if above and (headed or sum(map(bool, rows[above - 1])) > 1) else []
    left_out = [" ".join(filter(None, cells)) for cells in rows[: above - bool(heading)]]
    titles = [*titles, *left_out]
    if len(rows) <= above:
        raise Refusal("A table needs at least one row.")
    die = die or next((headings.dice_in(title) for title in titles if headings.is_only_dice(title)), "")
    columns = _Columns(heading, rows[above:])
    die = die or columns.dice
    title_dice = next(filter(None, map(headings.dice_in, [*columns.heading[:1], *reversed(titles)])), "")
    read = result.with_title_dice(lambda dice: columns.read(die or dice), "" if die else title_dice)
    words = [title for title in left_out if not headings.is_only_dice(title)]
    return read.noting(f"Left out above the rows: {result.quoted(words)}." if words else "")


def _says_something(cells: Cells) -> bool:
    """A rule, or the fence around a block of code, does not."""
    return any(cell and not re.fullmatch(r":?-{3,}:?|```\w*", cell) for cell in cells)


def _squared(rows: list[Cells]) -> list[Cells]:
    """All as wide, and without the columns that are empty."""
    places = sorted({place for cells in rows for place, cell in enumerate(cells) if cell})
    if len(places) > MAX_COLUMNS:
        raise Refusal(f"A table can have at most {MAX_COLUMNS} columns.")
    return [[cells[place] if place < len(cells) else "" for place in places] for cells in rows]


def _mostly_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(ranges.is_meant_as_one, cells)) > len(cells)


def _rows_above(rows: list[Cells]) -> int:
    for place, cells in enumerate(rows[: MOST_ABOVE + 1]):
        filled = [cell for cell in cells if cell]
        if len(filled) > 1 and ranges.is_meant_as_one(filled[0]):
            return place if _mostly_numbers([next(filter(None, one)) for one in rows[place:]]) else 0
        if headings.is_known(cells) and not any(map(ranges.is_meant_as_one, filled)):
            return place + 1
    # The ranges may be in the last column.
    return int(len(rows) > 1 and _has_ranges([cells[-1] for cells in rows[1:]]) and not ranges.alone(rows[0][-1]))


def _has_ranges(cells: Sequence[str]) -> bool:
    """Plain numbers do not count, as they may be prices or levels."""
    found = [ranges.alone(cell) for cell in cells]
    return all(found) and any(one and one.is_range for one in found)


class _Columns:
    def __init__(self, heading: Cells, body: list[Cells]) -> None:
        self.heading, self._body = heading, body
        self._remarks: list[str] = []
        self._unfold()
        self._join_ends()
        self._join_broken_rows()
        self._ranges, self._weights = self._range_column(), self._column(headings.WEIGHT)

    @property
    def dice(self) -> str:
        """Those that a heading names."""
        if self.heading and self._ranges is not None:
            return headings.dice_in(self.heading[self._ranges])
        return headings.dice_in(self.heading[0]) if self.heading and headings.is_only_dice(self.heading[0]) else ""

    def _cells(self, place: int) -> Cells:
        return [cells[place] for cells in self._body]

    def _column(self, words: Sequence[str]) -> int | None:
        return next((place for place, one in enumerate(self.heading) if headings.word(one) in words), None)

    def _unfold(self) -> None:
        """Books set a long table as two or three side by side."""
        width = len(self._body[0])
        first = [ranges.alone(cell) for cell in self._cells(0)]
        for step in range(2, width // 2 + 1):
            following = ranges.alone(self._body[0][step])
            goes_on = first[-1] and following and following.low == first[-1].high + 1
            is_repeated = self.heading and self.heading[:step] == self.heading[step : 2 * step]
            if width % step == 0 and all(first) and (is_repeated or (goes_on and not self.heading)):
                parts = (cells[start : start + step] for start in range(0, width, step) for cells in self._body)
                self.heading, self._body = self.heading[:step], [cells for cells in parts if any(cells)]
                return

    def _join_ends(self) -> None:
        """A range may be in two columns, such as From and To."""
        low, high = self._column(headings.LOW), self._column(headings.HIGH)
        if low is not None and high is not None and _mostly_numbers(self._cells(low)):
            others = [place for place in range(len(self.heading)) if place not in (low, high)]
            self.heading = ["Roll", *(self.heading[place] for place in others)]
            self._body = [
                ["-".join(filter(None, (cells[low], cells[high]))), *(cells[place] for place in others)]
                for cells in self._body
            ]

    def _join_broken_rows(self) -> None:
        if len(self._body[0]) != 2 or not ranges.alone(self._body[0][0]):
            return
        body: list[Cells] = []
        joined = []
        for cells in self._body:
            if not all(cells) and "".join(cells)[:1].islower():
                joined.append("".join(cells))
                body[-1] = [body[-1][0], f"{body[-1][1]} {joined[-1]}"]
            else:
                body.append(cells)
        self._body = body
        self._remarks += [f"Joined to the row above: {result.quoted(joined)}."] if joined else []

    def _range_column(self) -> int | None:
        last = len(self._body[0]) - 1
        named = [place for place, one in enumerate(self.heading) if headings.is_for_ranges(one)]
        for place in (*named, 0) if last else ():
            if _mostly_numbers(self._cells(place)) and place != self._column(headings.WEIGHT):
                return place
        return last if last and _has_ranges(self._cells(last)) and last != self._column(headings.WEIGHT) else None

    def read(self, die: str) -> Read:
        if self._weights is not None and (self._ranges is None or self._only_counts(self._ranges)):
            remark = f"Its chances come from its {self.heading[self._weights]} column."
            return self._weighted(self._weights, die).noting(remark)
        if self._ranges is None:
            return self._listed(die)
        if all(cell.endswith("%") for cell in self._cells(self._ranges)):
            return self._weighted(self._ranges, die)
        return self._ranged(self._ranges, die).noting(*self._remarks)

    def _only_counts(self, place: int) -> bool:
        return headings.word(self.heading[place]) in headings.COUNTER and not _has_ranges(self._cells(place))

    def _weighted(self, place: int, die: str) -> Read:
        worded = self._wording(place, self._ranges)
        return result.weighted([(cells[place], worded(cells)) for cells in self._body], die)

    def _ranged(self, place: int, die: str) -> Read:
        worded, signed, entries = self._wording(place), result.goes_below_zero(die), []
        for cells in self._body:
            if not (found := ranges.alone(cells[place], signed=signed)):
                raise ranges.not_understood(cells[place] if all(cells) else "", " ".join(filter(None, cells)))
            entries.append(found._replace(text=worded(cells)))
        return result.ranged(entries, die)

    def _listed(self, die: str) -> Read:
        for place in range(len(self._body[0])):
            spans = [cell for cell in self._cells(place) if re.search(r"[0-9] ?[-–—] ?[0-9]", cell)]
            if spans and _mostly_numbers(self._cells(place)) and len(self._body[0]) > 1 and not self.heading:
                raise Refusal(
                    f"Its column with {result.quoted(spans[:1])} looks like ranges: put it first, or head it Roll."
                )
        firsts = self._cells(0)
        if sum(bool(ranges.leading(cell)) for cell in firsts) * 2 > len(firsts):
            joined = (" · ".join(filter(None, cells)) for cells in self._body)
            return lines.read([re.sub(r"^([0-9–-]+) · ", r"\1: ", line) for line in joined], die)
        read = lines.read(list(map(self._wording(), self._body)), die)
        last = self._cells(-1)
        if len(self._body[0]) > 1 and _mostly_numbers(last):
            read = read.noting("Its rows have equal chances. If its last column holds weights, head that Weight.")
        is_whole = len(read.rows) == len(self._body) > 1 and not ranges.is_meant_as_one(last[0])
        return replace(read, may_have_heading=is_whole and not self.heading)

    def _wording(self, *numbers: int | None) -> Callable[[Cells], str]:
        """What makes a row's words from all but those columns. Several results are told apart by their headings."""
        places = [place for place in range(len(self._body[0])) if place not in numbers and any(self._cells(place))]

        def worded(cells: Cells) -> str:
            if len(places) < 2 or not self.heading:
                return " · ".join(cells[place] for place in places if cells[place])
            filled = (place for place in places if cells[place] not in _NOTHING)
            nothing = next((cells[place] for place in places if cells[place]), "")
            return " · ".join(_headed(headings.bare(self.heading[place]), cells[place]) for place in filled) or nothing

        return worded


def _headed(heading: str, cell: str) -> str:
    """'Silver 5', and 'Wants: bread'."""
    if headings.word(heading) in ("", *headings.RESULT):
        return cell
    return f"{heading.rstrip(':')}{' ' if _AN_AMOUNT.match(cell) else ': '}{cell}"
