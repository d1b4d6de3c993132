"""A roll, once it has been read."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec import Struct

from rules.refusal import Refusal

Value = int | Fraction

COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


def _divisor(value: Value) -> Value:
    if value == 0:
        raise Refusal("That divides by zero.")
    return value


def _divide_exactly(left: Value, right: Value) -> Fraction:
    return Fraction(left) / _divisor(right)


def _divide(left: Value, right: Value) -> int:
    return left // _divisor(right)


EXACT_DIVISION = "÷"
"""Inside floor(), ceil() and round(), which do the rounding themselves."""
OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    EXACT_DIVISION: _divide_exactly,
}
ROUNDINGS: dict[str, Callable[[Value], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


class Pool(Struct, frozen=True):
    count: int
    sides: int
    explodes: frozenset[int] = frozenset()
    """The faces that bring one more die."""
    compounds: bool = False
    """Whether that die is added to the one that exploded, so that the two count as one."""
    reroll: frozenset[int] = frozenset()
    rerolls_again: bool = False
    least: int | None = None
    most: int | None = None
    """With `least`, what a die counts as at best and at worst."""
    select: tuple[str, int] | None = None
    """kh, kl, dh or dl, and how many."""
    success: tuple[str, int] | None = None
    keeps: tuple[str, int] | None = None
    """Only the dice that pass this test count."""

    def passes(self, face: int) -> bool:
        return not self.keeps or COMPARISONS[self.keeps[0]](face, self.keeps[1])

    def kept(self, rolled: int) -> tuple[int, bool]:
        """How many of `rolled` dice count, and whether they are the highest."""
        how, number = self.select or ("kh", rolled)
        return (number if how[0] == "k" else rolled - number), how in ("kh", "dl")

    def worth(self, face: int) -> int:
        if self.keeps and not self.passes(face):
            return 0
        if self.least is not None:
            face = max(face, self.least)
        if self.most is not None:
            face = min(face, self.most)
        return int(COMPARISONS[self.success[0]](face, self.success[1])) if self.success else face


class Operation(Struct, frozen=True):
    symbol: str
    left: "Expression"
    right: "Expression"


class Rounded(Struct, frozen=True):
    how: str
    inside: "Expression"


class Compared(Struct, frozen=True):
    """A total against a target: 1 for a success, and 0 for a failure."""

    inside: "Expression"
    symbol: str
    target: int

    def worth(self, total: Value) -> int:
        return int(COMPARISONS[self.symbol](total, self.target))


Expression = int | Pool | Operation | Rounded | Compared


def pools(expression: Expression) -> Iterator[Pool]:
    if isinstance(expression, Pool):
        yield expression
    elif isinstance(expression, Operation):
        yield from pools(expression.left)
        yield from pools(expression.right)
    elif isinstance(expression, Rounded | Compared):
        yield from pools(expression.inside)
