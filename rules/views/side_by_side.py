"""Fights that are played side by side, so that their luck evens out and half as many tell as much.

Before each round the fights are ranked by how the party stands, and taken in fours. When the same combatant rolls in
the four, each gets a different quarter of the die's faces. Which quarter is drawn by lot, so every fight, seen alone,
has fair dice. In statistics this is stratified sampling of a Markov chain (Array-RQMC).
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import permutations
from math import floor

from rules.core.play import GameRules
from rules.core.table import Table
from rules.core.tactics import Tactics
from rules.dice.faces import UnwatchedDice
from rules.views.trial_fight import Outcome, TrialFight

GROUP = 4
_STEPS = 2**40
"""A die's luck is a whole number below this, so that no rounding can give a face that it does not have."""
_QUARTER = _STEPS // GROUP
_ORDERS = list(permutations(range(0, _STEPS, _QUARTER)))

Deal = tuple[tuple[int, ...], int]
"""For one die: where each fight's quarter begins, and how far into it the die falls."""
Deals = defaultdict[int, list[Deal]]
"""A group's dice in one round, by whose turn it is. Nobody has two turns in a round, so no fight gets one twice."""


class _SharedDice(UnwatchedDice):
    """One fight's share of its group's dice."""

    def join(self, deals: Deals, place: int) -> None:
        self._deals, self._place = deals, place
        self.begin_turn(0)

    def begin_turn(self, who: int) -> None:
        self._dealt, self._used = self._deals[who], 0

    def roll(self, sides: int) -> int:
        if not sides:
            return self.roll(3) - 2
        if self._used == len(self._dealt):
            order = _ORDERS[floor(self._random() * len(_ORDERS))]
            self._dealt.append((order, floor(self._random() * _QUARTER)))
        quarters, within = self._dealt[self._used]
        self._used += 1
        return (quarters[self._place] + within) * sides // _STEPS + 1

    def _face(self, sides: int) -> int:
        return self.roll(sides)


def play(
    game: GameRules,
    tactics: Tactics,
    start: Table,
    count: int,
    random: Callable[[], float],
    give_up: Callable[[], bool],
) -> list[Outcome]:
    """All of them or, if given up, none: those that end first are no fair sample."""
    dice = [_SharedDice(random) for _ in range(count)]
    dice_of = {TrialFight(game, tactics, start, one): one for one in dice}
    _group(dice)
    for fight in dice_of:
        fight.begin()
    while running := [fight for fight in dice_of if not fight.end]:
        if give_up():
            return []
        running.sort(key=TrialFight.standing)
        _group([dice_of[fight] for fight in running])
        for fight in running:
            fight.play_round()
    return [fight.outcome() for fight in dice_of]


def _group(dice: list[_SharedDice]) -> None:
    for first in range(0, len(dice), GROUP):
        deals: Deals = defaultdict(list)
        for place, one in enumerate(dice[first : first + GROUP]):
            one.join(deals, place)
