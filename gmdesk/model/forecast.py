"""Running a forecast, and putting it into words."""

import copy
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from fractions import Fraction
from typing import NamedTuple

from gmdesk.model.forecast_workers import Job, Workers, dice_for
from rules.core.table import Foe, Table
from rules.game import Game
from rules.views.forecast import FIGHTS, Estimate, Forecast, Forecaster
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
        """With no number `wanted`, they are as many as bring the chances within the margin."""
        forecaster = Forecaster(_without_readers(game), game.tactics(), table, random.Random(seed).random, against)
        self._job = Job(forecaster, seed, wanted or FIGHTS)
        self._stops_early = wanted is None
        self._in_order = 0
        """So many of the first fights have been played, with no gap."""
        self._tally = Counter[Outcome]()
        """Of those."""
        self.complete = False

    @property
    def played(self) -> int:
        return self._in_order if self.complete else len(self._job.outcomes)

    def so_far(self) -> Forecast:
        # A copy, as the workers' threads add to it.
        tally = self._tally if self.complete else Counter(self._job.outcomes.copy().values())
        return self._job.forecaster.summed(tally)

    def play(
        self,
        give_up: Callable[[], bool],
        after_each: Callable[[], object] = lambda: None,
        workers: Workers | None = None,
    ) -> None:
        job = self._job
        with workers.helping(job) if workers else nullcontext():
            for number in self._own_share():
                if number not in job.outcomes:
                    outcome = job.forecaster.play_one(dice_for(job.seed, number).random, give_up)
                    if not outcome:
                        return
                    job.outcomes[number] = outcome
                    after_each()
                self._take_stock()
                if self.complete or give_up():
                    return

    def _own_share(self) -> Iterator[int]:
        while batch := self._job.next_batch():
            yield from batch
        # What the workers still hold, from the end that they would reach last. One may have died.
        yield from reversed(range(self._in_order, self._job.wanted))

    def _take_stock(self) -> None:
        """Only the fights before the first gap count, as the rest depend on which core was the quicker."""
        while not self.complete and self._in_order in self._job.outcomes:
            self._tally[self._job.outcomes[self._in_order]] += 1
            self._in_order += 1
            if self._in_order == self._job.wanted:
                self.complete = True
            elif self._stops_early and self._in_order % STEP == 0:
                self.complete = _is_narrow(self._job.forecaster.summed(self._tally))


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
