"""Running a forecast, and putting it into words."""

import random
import time
from collections.abc import Callable, Sequence
from fractions import Fraction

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


def figures(forecast: Forecast) -> list[tuple[str, str, str]]:
    """Each figure's name, value and margin."""

    def chance(estimate: Estimate) -> tuple[str, str]:
        return percent(Fraction(estimate.value)), f"±{max(round(estimate.margin * 100), 1)}"

    def amount(estimate: Estimate) -> tuple[str, str]:
        return f"{estimate.value:.1f}", f"±{max(estimate.margin, 0.1):.1f}"

    return [
        ("The party wins", *chance(forecast.win)),
        ("Someone goes down", *chance(forecast.anyone_down)),
        *[("Undecided", *chance(forecast.undecided))] * (forecast.undecided.value >= 0.005),
        ("Rounds", *amount(forecast.rounds)),
        ("Characters down", *amount(forecast.fallen)),
        (f"{forecast.unit.capitalize()} lost", *amount(forecast.losses)),
    ]
