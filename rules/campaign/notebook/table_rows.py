"""A random table's rows: checking them against its dice, their chances, and writing them out (T23)."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product

from rules.core.limits import check_values
from rules.core.notebook import RandomTable, Row
from rules.dice import notation, odds
from rules.dice.expression import OPERATORS, ROUNDINGS, Compared, Expression, Pool, Rounded, Value
from rules.dice.faces import faces_of
from rules.refusal import Refusal

MAX_ROWS = 1000
MAX_ROW = 2000
"""Characters."""
MAX_TOTALS = 100_000
ROLL = re.compile(r"\{(?P<roll>[\s0-9(*+-]*[dD](?:[0-9%]|[fF]\b)[^{}]*)\}")
"""What is in braces and does not start as dice do is only text."""
BAR = re.compile(r"(?<!\\)\|(?![^\[\]|]*\]\])")
"""One that ends a row or a cell, and is not in a link."""


@lru_cache(maxsize=8)
def totals(die: str) -> Sequence[int]:
    """All that the dice can come to, in order. With d6*10+d6 there are gaps, which a table need not fill."""
    return sorted(set(map(int, _values(notation.parse(die)))))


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


def span(low: int, high: int, dash: str = "-") -> str:
    return str(low) if low == high else f"{low}{dash if low >= 0 else ' to '}{high}"


def written(rows: Sequence[Row]) -> str:
    """As they are read, a row on each line."""
    return "\n".join(f"{_told(row)}: " + BAR.sub(r"\\|", row.text) for row in rows)


def _between(possible: Sequence[int], low: int, high: int) -> Sequence[int]:
    return possible[bisect_left(possible, low) : bisect_right(possible, high)]


def chances(table: RandomTable) -> list[Fraction] | None:
    """Of each row. None if they would take too long to work out."""
    possible = totals(table.die)
    if re.fullmatch(r"1?d[0-9%]+", table.die):
        # One die needs no library of odds, which is slow to load.
        each = dict.fromkeys(possible, Fraction(1, len(possible)))
    else:
        try:
            each = odds.odds(notation.parse(table.die), odds.QUICK)
        except Refusal:
            return None
    held = (_between(possible, row.low, row.high) for row in table.rows)
    return [sum((each.get(total, Fraction()) for total in these), Fraction()) for these in held]


def check(die: str, rows: Sequence[Row]) -> None:
    """Every total must have exactly one row. The rows are in order."""
    possible = totals(die)
    least, most = possible[0], possible[-1]
    if not rows:
        raise Refusal("A table needs at least one row.")
    check_count(len(rows))
    for row in rows:
        _check_row(row)
    for one, following in pairwise(rows):
        if following.low <= one.high:
            overlap = span(following.low, min(one.high, following.high))
            raise Refusal(f"The rows {_told(one)} and {_told(following)} overlap at {overlap}.")
    for row in rows:
        if row.low < least or row.high > most:
            raise Refusal(f"The row {_told(row)} is beyond {die}, which gives {least} to {most}.")
    for one, following in pairwise([Row(least - 1, least - 1, ""), *rows, Row(most + 1, most + 1, "")]):
        if missing := _between(possible, one.high + 1, following.low - 1):
            raise Refusal(f"The rows have a gap: none has {span(missing[0], missing[-1])} of {die}.")


def _told(row: Row) -> str:
    return span(row.low, row.high)


def check_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal(f"A table can have at most {MAX_ROWS:,} rows, and this one has more.")


def _check_row(row: Row) -> None:
    if row.low > row.high:
        raise Refusal(f"The row {row.low}-{row.high} runs backwards.")
    check_values(row.text, MAX_ROW)
    for expression in ROLL.findall(row.text):
        try:
            notation.parse(expression)
        except Refusal as refusal:
            raise Refusal(f"In row {_told(row)}: {refusal}") from refusal
