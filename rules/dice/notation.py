"""Reading dice notation (T6)."""

import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct

from rules.dice.faces import FATE, MAX_DICE, die_name, faces_of
from rules.refusal import Refusal, within

MAX_SIDES = 1000
MAX_LENGTH = 200
MAX_DEPTH = 20

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That divides by zero.")
    return left // right


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}


class Pool(Struct, frozen=True):
    count: int
    sides: int
    explodes: bool = False
    reroll: int | None = None
    select: tuple[str, int] | None = None
    """kh, kl, dh or dl, and how many."""
    success: tuple[str, int] | None = None

    def kept(self, rolled: int) -> tuple[int, bool]:
        """How many of `rolled` dice count, and whether they are the highest."""
        how, number = self.select or ("kh", rolled)
        return (number if how[0] == "k" else rolled - number), how in ("kh", "dl")

    def worth(self, face: int) -> int:
        return int(COMPARISONS[self.success[0]](face, self.success[1])) if self.success else face


class Operation(Struct, frozen=True):
    symbol: str
    left: "Expression"
    right: "Expression"


Expression = int | Pool | Operation

_NAMED_DICE = {"f": FATE, "%": 100}
_SYMBOLS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can have at most {MAX_LENGTH} characters, and this one has {len(text):,}.")
    if not text.strip():
        raise Refusal("Say what to roll, such as 2d6+1.")
    if re.search(r"\d\s+\d", text):
        raise Refusal(f"“{text}” has two numbers with nothing between them.")
    reader = _Reader("".join(text.lower().translate(_SYMBOLS).split()))
    expression = reader.sum(0)
    if reader.rest:
        raise reader.stuck("+, -, * or /")
    within(sum(pool.count for pool in pools(expression)), 0, MAX_DICE, "The number of dice in one roll")
    return expression


def pools(expression: Expression) -> Iterator[Pool]:
    if isinstance(expression, Pool):
        yield expression
    elif isinstance(expression, Operation):
        yield from pools(expression.left)
        yield from pools(expression.right)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = self.rest = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest, re.ASCII):
            self.rest = self.rest[found.end() :]
        return found

    def stuck(self, expected: str) -> Refusal:
        where = f"at “{self.rest}”" if self.rest else "at its end"
        return Refusal(f"Cannot read the roll “{self.text}”: it needs {expected} {where}.")

    def sum(self, depth: int) -> Expression:
        left = self.product(depth)
        while symbol := self.take("[+-]"):
            left = Operation(symbol[0], left, self.product(depth))
        return left

    def product(self, depth: int) -> Expression:
        left = self.term(depth)
        while symbol := self.take("[*/]"):
            left = Operation(symbol[0], left, self.term(depth))
        return left

    def term(self, depth: int) -> Expression:
        if sign := self.take("[+-]"):
            return Operation(sign[0], 0, self.term(depth))
        if self.take(r"\("):
            if depth == MAX_DEPTH:
                raise Refusal(f"A roll can have at most {MAX_DEPTH} nested brackets.")
            inside = self.sum(depth + 1)
            if not self.take(r"\)"):
                raise self.stuck("a closing bracket")
            return inside
        if dice := self.take(r"(\d*)d(\d+|%|f)"):
            return self.pool(dice[1], dice[2])
        if number := self.take(r"\d+(?![\dd])"):
            return int(number[0])
        raise self.stuck("a number or dice such as 2d6")

    def pool(self, how_many: str, kind: str) -> Pool:
        count = within(int(how_many or 1), 1, MAX_DICE, "The number of dice")
        sides = _NAMED_DICE[kind] if kind in _NAMED_DICE else within(int(kind), 1, MAX_SIDES, "A die's sides")
        explodes, reroll, select = False, None, None
        while True:
            if not explodes and self.take("!"):
                explodes = True
            elif reroll is None and (found := self.take(r"r(-?\d+)")):
                reroll = int(found[1])
                if reroll not in faces_of(sides):
                    raise Refusal(f"A {die_name(sides)} has no face {reroll} to reroll.")
            elif not select and (found := self.take(r"(k[hl]?|d[hl])(\d*)")):
                number = within(int(found[2] or 1), 0, count, "The number of dice kept or dropped")
                select = (found[1].ljust(2, "h"), number)
            else:
                break
        if explodes and sides == 1:
            raise Refusal(f"A d1 would explode for ever, and one roll can have at most {MAX_DICE:,} dice.")
        success = self.take(r"(>=|<=|>|<|=)(-?\d+)")
        return Pool(count, sides, explodes, reroll, select, (success[1], int(success[2])) if success else None)
