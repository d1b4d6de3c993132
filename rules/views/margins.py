"""How far a forecast's figures may be off, with 95% confidence."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

Z = 1.96
FEWEST_BATCHES = 20
"""Fewer than this say too little of how batches differ."""
MOST_GAIN = 4
"""Batches that agree better than this allows are taken to have done so by luck."""


class Estimate(Struct, frozen=True):
    value: float
    margin: float


def chance(share: float, tries: float) -> Estimate:
    """The margin reaches the further end of the Wilson interval, so it is honest near 0 and 1 too."""
    weight = Z * Z / tries
    middle = (share + weight / 2) / (1 + weight)
    half = Z * sqrt(share * (1 - share) / tries + weight / (4 * tries)) / (1 + weight)
    return Estimate(share, abs(middle - share) + half)


def worth(hits: Sequence[int], tries: int) -> float:
    """How many lone tries would tell as much as these, which were made in equal batches with so many hits in each.

    A batch's tries share their luck, so the spread between batches is what counts (Korn and Graubard's method).
    """
    batches, share = len(hits), sum(hits) / tries
    if batches < FEWEST_BATCHES or share in (0, 1):
        return tries
    usual = sum(hits) / batches
    spread = sum([(one - usual) ** 2 for one in hits]) / (batches - 1)
    spread_if_alone = usual * (1 - share)
    # Close to Student's t, which allows for the spread being itself an estimate.
    t = Z + 2.6 / (batches - 1)
    return tries * spread_if_alone / max(spread, spread_if_alone / MOST_GAIN) * (Z / t) ** 2


def mean(counts: Counter[int]) -> Estimate:
    total = counts.total()
    middle = sum(value * count for value, count in counts.items()) / total
    variance = sum((value - middle) ** 2 * count for value, count in counts.items()) / max(total - 1, 1)
    return Estimate(middle, Z * sqrt(variance / total))
