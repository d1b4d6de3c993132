"""Exact odds of a free roll (T6)."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Any

from rules.dice.expression import EXACT_DIVISION, OPERATORS, ROUNDINGS, Compared, Expression, Pool, Rounded
from rules.dice.faces import faces_of
from rules.refusal import Refusal

# Budgets of estimated steps, not of seconds, so that an expression is declined on every machine or on none.
QUICK = 400_000
"""For odds that follow the user's typing."""
PATIENT = 6_000_000


@lru_cache(maxsize=16)
def odds(expression: Expression, budget: int = PATIENT) -> dict[int, Fraction]:
    """The chance of each total, lowest first."""
    die = _Reckoning(budget).die(expression)
    outcomes = die.denominator()
    return {total: Fraction(ways, outcomes) for total, ways in die.items() if ways}


class _Reckoning:
    def __init__(self, budget: int) -> None:
        # Imported here because it is slow to load and most evenings never need it.
        import icepool

        self.new_die: Any = icepool.Die
        self.budget = budget

    def spend(self, steps: int) -> None:
        self.budget -= steps
        if self.budget < 0:
            raise Refusal("The exact odds of that would take too long to work out; it can still be rolled.")

    def die(self, expression: Expression) -> Any:
        if isinstance(expression, int):
            return self.new_die([expression])
        if isinstance(expression, Pool):
            return self.pool(expression)
        if isinstance(expression, Rounded):
            return self.die(expression.inside).map(ROUNDINGS[expression.how], star=False)
        if isinstance(expression, Compared):
            return self.die(expression.inside).map(expression.worth, star=False)
        left, right = self.die(expression.left), self.die(expression.right)
        self.spend(len(left) * len(right) * (80 if expression.symbol == EXACT_DIVISION else 8))
        return left.binary_operator(right, OPERATORS[expression.symbol])

    def pool(self, pool: Pool) -> Any:
        if pool.explodes:
            raise Refusal("Exploding dice have no highest total, so their odds cannot be listed; they can be rolled.")
        faces = faces_of(pool.sides)
        if pool.reroll and not pool.rerolls_again:
            ways = {face: len(pool.reroll) + (0 if face in pool.reroll else len(faces)) for face in faces}
        else:
            ways = {face: 1 for face in faces if face not in pool.reroll}
        number, highest = pool.kept(pool.count)
        if number == 0:
            return self.new_die([0])
        if number == pool.count:
            one = self.new_die(ways).map(pool.worth, star=False)
            self.spend(pool.count * (pool.count - 1) * len(one) ** 2 + len(one))
            return _add_up(one, pool.count)
        self.spend(pool.count**2 * len(faces) * (len(faces) * number**2 // 4 + 8))
        return self.new_die(_kept_totals(pool, ways, number, highest))


def _kept_totals(pool: Pool, ways: dict[int, int], number: int, highest: bool) -> Counter[int]:
    """The ways to reach each total, face by face from the best. icepool would recurse too deeply for a d1000."""
    totals: Counter[int] = Counter()
    partial = Counter({(0, 0): 1})
    worse = sum(ways.values())
    for face in sorted(ways, reverse=highest):
        worse -= ways[face]
        following: Counter[tuple[int, int]] = Counter()
        for (placed, total), so_far in partial.items():
            left, wanted = pool.count - placed, number - placed
            enough = (worse + ways[face]) ** left
            for showing in range(wanted):
                these = comb(left, showing) * ways[face] ** showing
                following[placed + showing, total + showing * pool.worth(face)] += so_far * these
                enough -= these * worse ** (left - showing)
            totals[total + wanted * pool.worth(face)] += so_far * enough
        partial = following
    return totals


def _add_up(die: Any, count: int) -> Any:
    total = die
    for _ in range(count - 1):
        total += die
    return total
