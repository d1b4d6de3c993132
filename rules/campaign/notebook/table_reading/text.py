"""A table as text: a Markdown table, what a spreadsheet copies, one line with bars, or a list."""

import csv
import re
from contextlib import suppress

from msgspec.structs import replace

from rules.campaign.notebook import table_rows
from rules.campaign.notebook.table_reading import columns, headings, lines, ranges, result
from rules.campaign.notebook.table_reading.result import Read
from rules.core.notebook import RandomTable
from rules.refusal import Refusal

_RULE_CELL = re.compile(r":?-+:?")
_TITLE = re.compile(r"#+\s")


def read(text: str, die: str = "", *, headed: bool = False) -> Read:
    """With `headed`, the GM has said that its first row is a heading."""
    table_rows.check_count(text.count("\n") // 10)
    written = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("```")]
    if len(written) == 1:
        return lines.read(_tidy(table_rows.BAR.split(written[0])), die, on_one_line=True)
    barred = [table_rows.BAR.split(line) for line in written if table_rows.BAR.search(line)]
    if any(map(_is_rule, barred)):
        return _markdown(written, die)
    if barred and len(barred) == len(written):
        return columns.read(barred, die, headed=headed)
    if any("\t" in line for line in written) and not any(map(lines.BULLET.match, written)):
        return columns.read(_between_tabs(text), die, headed=headed)
    if written and any(all(line.startswith(mark) for line in written) for mark in ";,"):
        # A spreadsheet's first column was empty.
        cells = csv.reader((line[1:] for line in written), delimiter=written[0][0], skipinitialspace=True)
        return columns.read([row for row in cells if not _is_rule(row)], die, headed=headed)
    if grid := _under_known_headings(written):
        return columns.read(grid, die)
    return _list(written, die, headed)


def is_plain_list(table: RandomTable) -> bool:
    """Whether its rows read back the same without their ranges."""
    with suppress(Refusal):
        again = read("\n".join(row.text for row in table.rows))
        return (again.die, again.rows) == (table.die, table.rows)
    return False


def _tidy(texts: list[str]) -> list[str]:
    return [" ".join(text.replace("\\|", "|").split()) for text in texts if text.strip()]


def _is_rule(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return bool(filled) and all(map(_RULE_CELL.fullmatch, filled))


def _markdown(written: list[str], die: str) -> Read:
    """A row of hyphens further down is a result of nothing, unless a second table's headings stand above it."""
    rows = [table_rows.BAR.split(line.removeprefix("|")) for line in written if "|" in line]
    rule = next(place for place, cells in enumerate(rows) if _is_rule(cells))
    if any(_is_rule(cells) and "--" in "".join(cells) for cells in rows[rule + 1 :]):
        raise Refusal("It holds more than one table. Give each by itself, or import them as a page.")
    titles = written[: next(place for place, line in enumerate(written) if "|" in line)]
    return columns.read([rows[rule - 1] if rule else [], *rows[rule + 1 :]], die, titles, headed=True)


def _between_tabs(text: str) -> list[list[str]]:
    """A spreadsheet quotes a cell that has a line break. Any other quote is a part of the words."""
    with suppress(csv.Error):
        return list(csv.reader(text.splitlines(keepends=True), delimiter="\t", strict=True))
    return [line.split("\t") for line in text.splitlines()]


def _under_known_headings(written: list[str]) -> list[list[str]]:
    """Commas, semicolons and spaces make columns only under headings such as 'Result, Weight'."""
    for place, line in enumerate(written[: columns.MOST_ABOVE]):
        body = written[place + 1 :]
        if ranges.leading(line) or not body:
            break
        for mark in ";,":
            if headings.is_known(line.split(mark)) and all(mark in one for one in body):
                with suppress(csv.Error):
                    return list(csv.reader(written, delimiter=mark, skipinitialspace=True, strict=True))
        *before, last = line.split()
        if before and headings.word(last) in headings.WEIGHT and all(re.search(r"\s[0-9.,]+%?$", one) for one in body):
            return [[title] for title in written[:place]] + [one.rsplit(maxsplit=1) for one in written[place:]]
    return []


def _list(written: list[str], die: str, headed: bool) -> Read:
    titles = [line for line in written if _TITLE.match(line)]
    rows = _tidy([line for line in written if not _TITLE.match(line)])
    if headed:
        titles.append(rows.pop(0))
    title_dice = next(filter(None, map(headings.dice_in, titles)), "")
    read = result.with_title_dice(lambda dice: lines.read(rows, die or dice), "" if die else title_dice)
    first = read.rows[0].text
    looks_like_one = headings.word(first) in headings.RESULT or first.endswith(":") or first.isupper()
    looks_like_one |= not lines.BULLET.match(rows[0]) and len(rows) > 1 and all(map(lines.BULLET.match, rows[1:]))
    looks_like_one |= bool(dice := headings.dice_in(first)) and dice.lower().removeprefix("1") == f"d{len(rows) - 1}"
    return replace(read, may_have_heading=looks_like_one and first == rows[0] and len(rows) > 1 and not headed)
