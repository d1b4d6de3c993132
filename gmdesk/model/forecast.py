"""Running a forecast, and putting it into words."""

import random
import time
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.core.table import Foe, Table
from rules.game import Game
from rules.views.forecast import Estimate, Forecast, Forecaster
from rules.views.preview import percent

SEED = 1
"""The same table gives the same figures each time, unless another seed is asked for."""


SECONDS = 20
"""After this long a forecast stops at the figures that it has reached."""
TOO_LARGE = f"That fight is too large to forecast: not one was played out in {SECONDS} seconds."


def time_limit() -> Callable[[], bool]:
    """A function that says whether the time is up."""
    end = time.monotonic() + SECONDS
    return lambda: time.monotonic() >= end


def forecaster(game: Game, table: Table, against: Sequence[Foe] | None = None, seed: int = SEED) -> Forecaster:
    return Forecaster(game, game.tactics(), table, random.Random(seed).random, against)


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
