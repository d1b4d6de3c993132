"""A forecast's fights in batches, each of which comes out alike in whichever process it is played."""

import random
from collections.abc import Callable
from typing import NamedTuple

from rules.views.forecast import Forecaster
from rules.views.trial_fight import Outcome

BATCH = 20


def dice_for(seed: int, number: int) -> random.Random:
    return random.Random(f"{seed} {number}")


class Setup(NamedTuple):
    forecaster: Forecaster
    seed: int
    side_by_side: bool

    def play(self, batch: range, give_up: Callable[[], bool]) -> list[Outcome]:
        """The fights of these numbers, or fewer if it is given up."""
        if self.side_by_side:
            return self.forecaster.play_side_by_side(len(batch), dice_for(self.seed, batch.start).random, give_up)
        outcomes = []
        for number in batch:
            outcome = self.forecaster.play_one(dice_for(self.seed, number).random, give_up)
            if not outcome:
                break
            outcomes.append(outcome)
        return outcomes


class Job:
    """Each core takes the next batch when it is ready for one."""

    def __init__(self, setup: Setup, wanted: int) -> None:
        self.setup = setup
        self.batches = [range(first, min(first + BATCH, wanted)) for first in range(0, wanted, BATCH)]
        self.outcomes: dict[range, list[Outcome]] = {}
        self.over = False
        self._waiting = iter(self.batches)

    def next_batch(self) -> range:
        """An empty one, once there is no more to do."""
        return range(0) if self.over else next(self._waiting, range(0))

    def record(self, batch: range, outcomes: list[Outcome]) -> None:
        if outcomes:
            self.outcomes[batch] = outcomes
