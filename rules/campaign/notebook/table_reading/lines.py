"""Rows that are not in columns: a list, with or without ranges, and perhaps as a PDF has broken it up."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from rules.campaign.notebook import table_rows
from rules.campaign.notebook.table_reading import headings, ranges, result
from rules.campaign.notebook.table_reading.ranges import Numbered
from rules.campaign.notebook.table_reading.result import Read
from rules.refusal import Refusal
from rules.words import shortened

MOST_TITLES = 10
BULLET = re.compile(r"[-*+•·]\s+")

_PERCENT_FIRST = re.compile(r"(?P<chance>[0-9.,]{1,6} ?%)[:\s–—-]+(?P<text>.+)")
_PERCENT_LAST = re.compile(r"(?P<text>.+?)[:\s–—-]+\(?(?P<chance>[0-9.,]{1,6} ?%)\)?")

Found = Sequence[Numbered | None]


def read(lines: Sequence[str], die: str, *, on_one_line: bool = False) -> Read:
    """Rows that were typed `on_one_line`, between bars, have no title and none is broken."""
    if len(lines) > 1 and headings.is_only_dice(lines[0]) and not lines[0].startswith(("#", "* ")):
        die, lines = die or headings.dice_in(lines[0]), lines[1:]
    lines = [line[bullet.end() :] if (bullet := BULLET.match(line)) else line for line in lines]
    if not on_one_line and (by_percent := _by_percent(lines, die)):
        return by_percent
    signed = result.goes_below_zero(die)
    found = [_numbered(line, signed) for line in lines]
    # A typed '**3** crows|**5** dogs' counts things: without a true range, only bare numbers are the rows' own.
    counts_things = (
        on_one_line and not any(one and one.is_range for one in found) and any(line[:1] in "*_`([" for line in lines)
    )
    if found and all(one and one.text for one in found) and not counts_things:
        return _all_numbered(lines, list(filter(None, found)), die)
    if on_one_line:
        # Unless all are numbered, a typed '1,5 kg' or '**3** crows' is a row's words.
        strictly = [ranges.leading(line, signed=signed, lists=False) for line in lines]
        pairs = zip(lines, strictly, strict=True)
        _refuse_a_mixture(lines, [one if one and (one.is_range or line[0].isdigit()) else None for line, one in pairs])
    elif broken := _broken(lines, die):
        return broken
    else:
        _refuse_a_mixture(lines, found)
        _refuse_odd_numbers(lines, found)
    return result.plain(lines, die)


def _numbered(line: str, signed: bool) -> Numbered | None:
    """In '1, 5' the 5 is the row's words, as it has no others."""
    with_lists = ranges.leading(line, signed=signed)
    return with_lists if with_lists and with_lists.text else ranges.leading(line, signed=signed, lists=False)


def _by_percent(lines: Sequence[str], die: str) -> Read | None:
    for pattern in (_PERCENT_FIRST, _PERCENT_LAST):
        found = [pattern.fullmatch(line) if "%" in line and len(line) <= table_rows.MAX_ROW else None for line in lines]
        if len(found) > 1 and all(found) and not any(ranges.leading(line) for line in lines):
            return result.weighted([(one["chance"], one["text"]) for one in found if one], die)
    return None


def _all_numbered(lines: Sequence[str], with_lists: list[Numbered], die: str) -> Read:
    """'1, 2 goblins' is the row 1 if every row has such a comma, and otherwise 1 and 2. The ranges must bear it out."""
    signed = result.goes_below_zero(die)
    single = [one for line in lines if (one := ranges.leading(line, signed=signed, lists=False))]
    if len(single) < len(lines) or single == with_lists:
        return result.ranged(with_lists, die)
    likelier, other = (single, with_lists) if all(one.mark == "," for one in single) else (with_lists, single)
    with suppress(Refusal):
        return result.ranged(likelier, die)
    with suppress(Refusal):
        return result.ranged(other, die)
    return result.ranged(with_lists, die)


def _needs_a_range(line: str) -> Refusal:
    if ranges.starts_oddly(line):
        return ranges.not_understood(line.split()[0], line)
    return Refusal(f"The row “{shortened(line, 40)}” needs a range and its words: give every row a range, or none.")


def _refuse_a_mixture(lines: Sequence[str], found: Found) -> None:
    """In a plain list a few rows may start with a number, as '3 crows' does."""
    for line, one in zip(lines, found, strict=True):
        if one and one.is_range and not one.text:
            raise Refusal(f"The row {line} has a range and no words.")
    numbered = [one for one in found if one and one.text]
    if 2 * len(numbered) > len(lines) or any(one.is_range for one in numbered):
        raise _needs_a_range(next(line for line, one in zip(lines, found, strict=True) if not (one and one.text)))


def _refuse_odd_numbers(lines: Sequence[str], found: Found) -> None:
    odd = [line for line, one in zip(lines, found, strict=True) if not one and ranges.starts_oddly(line)]
    if odd and 2 * (len(odd) + sum(map(bool, found))) > len(lines):
        raise _needs_a_range(odd[0])
    signed = [ranges.leading(line, signed=True) for line in lines]
    if all(signed) and not all(found) and any(one and one.low <= 0 <= one.high for one in signed):
        first = lines[found.index(None)]
        raise ranges.not_understood(first.split()[0], first)


def _broken(lines: Sequence[str], die: str) -> Read | None:
    """Numbered rows under a title, or that go on over several lines. None if these are rather a plain list."""
    start = next((place for place, line in enumerate(lines) if ranges.leading(line, signed=True)), len(lines))
    if start > MOST_TITLES or start == len(lines):
        return None
    titles = lines[:start]
    title_dice = next(filter(None, map(headings.dice_in, reversed(titles))), "")
    if title_dice and any(headings.bare(title).startswith(title_dice) for title in titles):
        die = die or title_dice
    # A heading comes again at the top of each page or column.
    body = [line for line in lines[start:] if line not in titles]
    signed = result.goes_below_zero(die or title_dice)
    found = _without_strays([ranges.leading(line, signed=signed) for line in body])
    if not _is_numbered(body, found, len(lines), die):
        return None
    for line, one in zip([*titles, *body], [*[None] * len(titles), *found], strict=True):
        if not one and ranges.starts_oddly(line):
            raise _needs_a_range(line)
    entries, joined = _joined(body, found, die)
    read = result.with_title_dice(lambda dice: result.ranged(entries, die or dice), "" if die else title_dice)
    return read.noting(
        f"Left out above the rows: {result.quoted(titles)}." if titles else "",
        f"Joined to the row above: {result.quoted(joined)}." if joined else "",
    )


def _without_strays(found: Found) -> Found:
    """Where rows are broken, a line such as '3 days old.' can stand between the rows 1 and 2."""
    if all(found) or not any(found):
        return found
    kept, high = list(found), None
    numbered = [(place, one) for place, one in enumerate(found) if one]
    for (place, one), following in zip(numbered, [*(one for _, one in numbered[1:]), None], strict=True):
        is_between = high is not None and one.low != high + 1 and following and following.low == high + 1
        if is_between and one.text[:1].islower() and not one.mark:
            kept[place] = None
        else:
            high = one.high
    return kept


def _is_numbered(body: Sequence[str], found: Found, lines: int, die: str) -> bool:
    numbered = [one for one in found if one]
    if not found[0] or all(one and not one.text for one in found):
        return False
    if not all(one.low <= following.low for one, following in pairwise(numbered)):
        return False
    if any(one.is_range for one in numbered) or 2 * sum(bool(one.text) for one in numbered) > lines:
        return True
    least = table_rows.totals(die)[0] if die else 1
    is_set_apart = all(one.mark or not one.text for one in numbered)
    goes_on = all(
        one.text[:1].isupper() if one else not line[0].isupper() for line, one in zip(body, found, strict=True)
    )
    needs_ranges = bool(die) and len(table_rows.totals(die)) != lines
    return numbered[0].low <= least and len(numbered) >= (2 if is_set_apart or goes_on or needs_ranges else 3)


def _joined(lines: Sequence[str], found: Found, die: str) -> tuple[list[Numbered], list[str]]:
    """The rows, and the lines that went on from the one before."""
    entries: list[Numbered] = []
    joined: list[str] = []
    last = max(place for place, one in enumerate(found) if one)
    for place, (line, one) in enumerate(zip(lines, found, strict=True)):
        if one:
            entries.append(one)
            continue
        if entries[-1].text:
            # After the last range, only the dice could tell a row that lacks its own.
            if place > last and not (die or joined or line[:1].islower()):
                raise _needs_a_range(line)
            joined.append(line)
        entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {line}".strip())
    return entries, joined
