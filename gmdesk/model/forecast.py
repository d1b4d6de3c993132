"""Running a forecast, and putting it into words."""

import copy
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from fractions import Fraction
from typing import NamedTuple

from gmdesk.model.forecast_batches import Job, Setup
from gmdesk.model.forecast_workers import Workers
from rules.core.table import Foe, Table
from rules.game import Game
from rules.views.forecast import FIGHTS, Forecast, Forecaster
from rules.views.margins import Estimate
from rules.views.preview import percent
from rules.views.trial_fight import Outcome

SEED = 1
"""The same table gives the same figures each time, unless another seed is asked for."""
SECONDS = 20
"""After this long a forecast stops at the figures that it has reached."""
TOO_LARGE = f"That fight is too large to forecast: not one was played out in {SECONDS} seconds."
MARGIN = 0.02
STEP = 100
"""A forecast that stops at that margin looks at it after each so many fights."""


def time_limit() -> Callable[[], bool]:
    """A function that says whether the time is up."""
    end = time.monotonic() + SECONDS
    return lambda: time.monotonic() >= end


def _without_readers(game: Game) -> Game:
    """A plug-in gives its game functions that read files. No fight needs them, and they cannot be sent to a worker."""
    bare = copy.copy(game)
    for name, value in vars(game).items():
        if callable(value):
            delattr(bare, name)
    return bare


class Fights:
    """The fights of one forecast. With one seed they give the same figures, however many cores play them."""

    def __init__(
        self,
        game: Game,
        table: Table,
        against: Sequence[Foe] | None = None,
        seed: int = SEED,
        wanted: int | None = None,
    ) -> None:
        """With no number `wanted`, they are played side by side, and as many as bring the chances within the margin."""
        forecaster = Forecaster(_without_readers(game), game.tactics(), table, random.Random(seed).random, against)
        self._job = Job(Setup(forecaster, seed, side_by_side=wanted is None), wanted or FIGHTS)
        self._in_order: list[list[Outcome]] = []
        """The first batches, up to any that has not been played."""
        self.complete = False

    @property
    def played(self) -> int:
        return sum(map(len, self._counted()))

    def so_far(self) -> Forecast:
        return self._summed(self._counted())

    def _counted(self) -> list[list[Outcome]]:
        # A copy, as the workers' threads add to it.
        return self._in_order if self.complete else list(self._job.outcomes.copy().values())

    def _summed(self, batches: list[list[Outcome]]) -> Forecast:
        return self._job.setup.forecaster.summed(batches, self._job.setup.side_by_side)

    def play(
        self,
        give_up: Callable[[], bool],
        after_each: Callable[[], object] = lambda: None,
        workers: Workers | None = None,
    ) -> None:
        """`give_up` is asked before every round, and `after_each` follows every batch."""
        job = self._job
        with workers.helping(job) if workers else nullcontext():
            for batch in self._own_share():
                if batch not in job.outcomes:
                    job.record(batch, outcomes := job.setup.play(batch, give_up))
                    if len(outcomes) < len(batch):
                        return
                    after_each()
                self._take_stock()
                if self.complete or give_up():
                    return

    def _own_share(self) -> Iterator[range]:
        while batch := self._job.next_batch():
            yield batch
        # What the workers still hold, from the end that they would reach last. One may have died.
        yield from reversed(self._job.batches[len(self._in_order) :])

    def _take_stock(self) -> None:
        """Only the batches before the first gap count, as the rest depend on which core was the quicker."""
        job = self._job
        while not self.complete and (batch := job.batches[len(self._in_order)]) in job.outcomes:
            self._in_order.append(job.outcomes[batch])
            if batch is job.batches[-1]:
                self.complete = True
            elif job.setup.side_by_side and batch.stop % STEP == 0:
                self.complete = _is_narrow(self._summed(self._in_order))


def _is_narrow(forecast: Forecast) -> bool:
    return max(forecast.win.margin, forecast.anyone_down.margin, forecast.undecided.margin) <= MARGIN


class ForecastFigure(NamedTuple):
    name: str
    value: str
    margin: str


def _chance(name: str, estimate: Estimate) -> ForecastFigure:
    return ForecastFigure(name, percent(Fraction(estimate.value)), f"±{max(round(estimate.margin * 100), 1)}")


def _amount(name: str, estimate: Estimate) -> ForecastFigure:
    return ForecastFigure(name, f"{estimate.value:.1f}", f"±{max(estimate.margin, 0.1):.1f}")


def figures(forecast: Forecast) -> list[ForecastFigure]:
    chances = [_chance("The party wins", forecast.win), _chance("Someone goes down", forecast.anyone_down)]
    if forecast.undecided.value >= 0.005:
        chances.append(_chance("Undecided", forecast.undecided))
    return [
        *chances,
        _amount("Rounds", forecast.rounds),
        _amount("Characters down", forecast.fallen),
        _amount(f"{forecast.unit.capitalize()} lost", forecast.losses),
    ]
