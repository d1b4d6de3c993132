"""Reading a random table's rows as people write them, and checking them against its dice (T23)."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, product

from rules.core.limits import check_values
from rules.core.notebook import RandomTable, Row
from rules.dice import notation
from rules.dice.expression import OPERATORS, ROUNDINGS, Compared, Expression, Pool, Rounded, Value
from rules.dice.faces import faces_of
from rules.refusal import Refusal
from rules.words import counted, shortened

MAX_ROWS = 1000
MAX_ROW = 2000
"""Characters."""
MAX_TOTALS = 100_000
MOST_HEADINGS = 3
ROLL = re.compile(r"\{(?P<roll>[\s0-9(*+-]*[dD](?:[0-9%]|[fF]\b)[^{}]*)\}")
"""What is in braces and does not start as dice do is only text."""

_RANGE = r"([0-9]{1,6})(?:\s*(?:[-–—−]|to|\.\.)\s*([0-9]{1,6})|(\+))?"
_RANGED_ROW = re.compile(rf"{_RANGE}(?:\s*[.:)](?![0-9])|\s*[,;](?![0-9])|\s+[-–—](?=\s)|(?=\s))\s*(\S.*)")
_RANGE_ALONE = re.compile(rf"{_RANGE}[.:)]?")
_DIE_HEADING = re.compile(r"(?:roll\s+)?([0-9]*d(?:[0-9]+|%)(?:\s*[-+]\s*[0-9]+)?)(?:\s+roll)?", re.IGNORECASE)
_BULLET = re.compile(r"[-*+•·]\s+")
_RULE_CELL = re.compile(r":?-+:?")
_BAR_OUTSIDE_A_LINK = re.compile(r"(?<!\\)\|(?![^\[\]|]*\]\])")


def totals(expression: Expression) -> set[int]:
    """All that it can come to. With d6*10+d6 there are gaps, which a table need not fill."""
    return set(map(int, _values(expression)))


def _values(expression: Expression) -> set[Value]:
    if isinstance(expression, Rounded):
        return set(map(ROUNDINGS[expression.how], _values(expression.inside)))
    if isinstance(expression, Compared):
        return set(map(expression.worth, _values(expression.inside)))
    if isinstance(expression, int):
        return {expression}
    if isinstance(expression, Pool):
        if expression.explodes:
            raise Refusal("Exploding dice have no highest total, so a table cannot be drawn with them.")
        never = expression.reroll if expression.rerolls_again else frozenset()
        worths = [expression.worth(face) for face in faces_of(expression.sides) if face not in never]
        kept, _ = expression.kept(expression.count)
        _check_size(kept * (max(worths) - min(worths)))
        return set(range(kept * min(worths), kept * max(worths) + 1))
    left, right = _values(expression.left), _values(expression.right)
    _check_size(len(left) * len(right))
    return {OPERATORS[expression.symbol](one, other) for one, other in product(left, right)}


def _check_size(size: int) -> None:
    if size > MAX_TOTALS:
        raise Refusal(f"Those dice can fall in too many ways for a table: at most {MAX_TOTALS:,}.")


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def written(rows: Sequence[Row]) -> str:
    """As `read` takes them, a row on each line."""
    return "\n".join(f"{_told(row)}: " + _BAR_OUTSIDE_A_LINK.sub(r"\\|", row.text) for row in rows)


def is_plain_list(table: RandomTable) -> bool:
    """Whether its rows read back the same without their ranges."""
    with suppress(Refusal):
        return read("\n".join(row.text for row in table.rows)) == (table.die, table.rows)
    return False


def check(die: str, rows: Sequence[Row]) -> None:
    """Every total must have exactly one row. The rows are in order."""
    possible = totals(notation.parse(die))
    least, most = min(possible), max(possible)
    if least < 0:
        raise Refusal(f"{die} can come to {least}, and a table's ranges start at 0 or above.")
    if not rows:
        raise Refusal("A table needs at least one row.")
    _check_count(len(rows))
    for row in rows:
        _check_row(row)
    for one, following in pairwise(rows):
        if following.low <= one.high:
            overlap = span(following.low, min(one.high, following.high))
            raise Refusal(f"The rows {_told(one)} and {_told(following)} overlap at {overlap}.")
    for row in rows:
        if row.low < least or row.high > most:
            raise Refusal(f"The row {_told(row)} is beyond {die}, which gives {least} to {most}.")
    edges = [Row(least - 1, least - 1, ""), *rows, Row(most + 1, most + 1, "")]
    ordered = sorted(possible)
    for one, following in pairwise(edges):
        if following.low > one.high + 1 and (missing := [n for n in ordered if one.high < n < following.low]):
            raise Refusal(f"The rows have a gap: none has {span(missing[0], missing[-1])} of {die}.")


def _told(row: Row) -> str:
    return span(row.low, row.high)


def _check_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal(f"A table can have at most {MAX_ROWS:,} rows, and this one has {rows:,}.")


def _check_row(row: Row) -> None:
    if row.low > row.high:
        raise Refusal(f"The row {row.low}-{row.high} runs backwards.")
    check_values(row.text, MAX_ROW)
    for expression in ROLL.findall(row.text):
        try:
            notation.parse(expression)
        except Refusal as refusal:
            raise Refusal(f"In row {_told(row)}: {refusal}") from refusal


def _is_markdown_table(lines: list[str]) -> bool:
    barred = [_bar_cells(line) for line in lines if _BAR_OUTSIDE_A_LINK.search(line)]
    return any(map(_is_rule, barred)) or len(barred) == len(lines)


def _bar_cells(line: str) -> list[str]:
    return _BAR_OUTSIDE_A_LINK.split(line)


def _is_rule(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return bool(filled) and all(map(_RULE_CELL.fullmatch, filled))


def _cells(text: str) -> list[list[str]]:
    """A Markdown table, what a spreadsheet copies, one line with bars, or a list."""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("```")]
    if len(lines) == 1:
        return [[row] for row in _BAR_OUTSIDE_A_LINK.split(lines[0])]
    if _is_markdown_table(lines):
        rows = [_bar_cells(line) for line in lines if "|" in line]
        rule = next((place for place, cells in enumerate(rows) if _is_rule(cells)), -1)
        # What is above the rule is a heading, which matters only if it names the dice.
        heading = [cells for cells in rows[: max(rule, 0)] if _die_of(cells)]
        return heading + rows[rule + 1 :]
    if any("\t" in line for line in lines) and not any(_BULLET.match(line) for line in lines):
        return list(csv.reader(text.splitlines(keepends=True), delimiter="\t"))
    return [[line] for line in lines if not re.match(r"#+\s", line)]


def _die_of(cells: list[str]) -> str:
    first = next((cell for cell in cells if cell.strip()), "")
    found = _DIE_HEADING.fullmatch(first.strip(" *`"))
    return "".join(found[1].lower().split()) if found else ""


def read(text: str, die: str = "") -> tuple[str, tuple[Row, ...]]:
    """The dice and the rows of a table that was typed or pasted."""
    _check_count(text.count("\n") // 2)
    try:
        return from_cells(_cells(text), die)
    except csv.Error as error:
        raise Refusal(f"Those rows cannot be read: {error}.") from error


def from_cells(grid: Sequence[Sequence[str]], die: str = "") -> tuple[str, tuple[Row, ...]]:
    """As `read`, for rows that are in columns already."""
    tidied = ([" ".join(cell.replace("\\|", "|").split()) for cell in cells if cell.strip()] for cells in grid)
    rows = _with_ranges_first([cells for cells in tidied if cells])
    die = "".join(die.lower().split())
    # Titles and headings stand above the first row that has its range in a column of its own.
    first = next((place for place, cells in enumerate(rows) if _has_range_column(cells)), 0)
    if first > MOST_HEADINGS:
        first = 0
    if not first and len(rows) > 1 and _die_of(rows[0]):
        first = 1
    for heading in rows[:first]:
        die = die or _die_of(heading)
    lines = [_line(cells) for cells in rows[first:]]
    if not lines:
        raise Refusal("A table needs at least one row.")
    _check_count(len(lines))
    die, ranged = _ranged(lines, die) if _are_ranged(lines) else _numbered(lines, die)
    check(die, ranged)
    return die, ranged


def _with_ranges_first(rows: list[list[str]]) -> list[list[str]]:
    """Ranges may be in the last column. Plain numbers there are left alone, as they may be prices or levels."""
    body = [cells for cells in rows[1:] if len(cells) > 1]
    last = [_RANGE_ALONE.fullmatch(cells[-1]) for cells in body]
    if any(map(_has_range_column, body)) or not all(last) or not any(found and found[2] for found in last):
        return rows
    return [[cells[-1], *cells[:-1]] for cells in rows]


def _has_range_column(cells: list[str]) -> bool:
    return len(cells) > 1 and bool(_RANGE_ALONE.fullmatch(cells[0]))


def _line(cells: list[str]) -> str:
    if _has_range_column(cells):
        return f"{cells[0].rstrip('.:)')}: {' · '.join(cells[1:])}"
    line = " · ".join(cells)
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _are_ranged(lines: list[str]) -> bool:
    """In a plain list a few rows may start with a number, as '3 crows' does."""
    for line in lines:
        if (alone := _RANGE_ALONE.fullmatch(line)) and alone[2]:
            raise Refusal(f"The row {line} has a range and no words.")
    found = [_RANGED_ROW.fullmatch(line) for line in lines]
    ranged = [one for one in found if one]
    if len(ranged) == len(lines):
        return True
    if len(ranged) * 2 <= len(lines) and not any(one[2] for one in ranged):
        return False
    odd = lines[found.index(None)]
    raise Refusal(f"The row “{shortened(odd, 40)}” needs a range and its words: give every row a range, or none.")


def _number(digits: str) -> int:
    """Percentile dice write 100 as 00."""
    return 100 if digits == "00" else int(digits)


def _ranged(lines: list[str], die: str) -> tuple[str, tuple[Row, ...]]:
    rows = []
    for found in filter(None, map(_RANGED_ROW.fullmatch, lines)):
        low, high = _number(found[1]), _number(found[2] or found[1])
        if found[3] and die:
            high = max(low, *totals(notation.parse(die)))
        rows.append(Row(low, high, found[4]))
    if all((row.low, row.high) == (1, 1) for row in rows):
        # Markdown lets every item of a list be numbered 1.
        return _numbered([row.text for row in rows], die)
    rows.sort(key=lambda row: row.low)
    return die or f"1d{max(max(row.high for row in rows), 1)}", tuple(rows)


def _numbered(lines: list[str], die: str) -> tuple[str, tuple[Row, ...]]:
    die = die or f"1d{len(lines)}"
    possible = sorted(totals(notation.parse(die)))
    if len(possible) != len(lines):
        raise Refusal(
            f"{die} has {counted(len(possible), 'total')}, and the table has {counted(len(lines), 'row')}: "
            "give each row a range, or leave out the dice."
        )
    return die, tuple(Row(total, total, line) for total, line in zip(possible, lines, strict=True))
