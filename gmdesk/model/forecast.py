"""Running a forecast, and putting it into words."""

import copy
import random
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from fractions import Fraction
from typing import NamedTuple

from rules.core.table import Foe, Table
from rules.game import Game
from rules.views.forecast import FIGHTS, Estimate, Forecast, Forecaster, Outcome
from rules.views.preview import percent

SEED = 1
"""The same table gives the same figures each time, unless another seed is asked for."""
SECONDS = 20
"""After this long a forecast stops at the figures that it has reached."""
TOO_LARGE = f"That fight is too large to forecast: not one was played out in {SECONDS} seconds."
ALONE_SECONDS = 0.1
"""Workers start only after this long, so that they hold up neither the first figures nor a short forecast."""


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
        self, game: Game, table: Table, against: Sequence[Foe] | None = None, seed: int = SEED, wanted: int = FIGHTS
    ) -> None:
        self._forecaster = Forecaster(
            _without_readers(game), game.tactics(), table, random.Random(seed).random, against
        )
        self._seed, self._wanted = seed, wanted
        self._outcomes: dict[int, Outcome] = {}

    @property
    def played(self) -> int:
        return len(self._outcomes)

    def so_far(self) -> Forecast:
        # A copy, as the workers' threads add to it.
        return self._forecaster.summed(self._outcomes.copy().values())

    def play(self, give_up: Callable[[], bool], after_each: Callable[[], object] = lambda: None) -> None:
        """From the first fight upwards, while workers come down from the last. Whatever they leave is played here."""
        # Not at the top, since every launch loads this module and few start a process.
        from gmdesk.model.forecast_workers import dice_for, start_workers

        started, shared = time.monotonic(), False
        with ExitStack() as workers:
            for number in range(self._wanted):
                if number in self._outcomes:
                    continue
                outcome = self._forecaster.play_one(dice_for(self._seed, number).random, give_up)
                if outcome:
                    self._outcomes[number] = outcome
                    after_each()
                if give_up():
                    return
                if not shared and time.monotonic() - started >= ALONE_SECONDS:
                    shared = True
                    start_workers(workers, self._forecaster, self._seed, self._wanted, self._outcomes)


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
