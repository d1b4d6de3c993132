import random

import pytest

from rules.views import margins


def test_few_batches_or_a_certainty_are_worth_just_their_number():
    assert margins.worth([9, 11] * 9, 360) == 360
    assert margins.worth([20] * 30, 600) == margins.worth([0] * 30, 600) == 600


def test_batches_that_agree_are_worth_more_and_those_that_differ_less():
    """Twenty lone tries at even odds have a variance of 5. Student's t for 50 batches is 2.01."""
    allowed_for_t = 49 / 50 * (1.96 / 2.01) ** 2
    assert margins.worth([8, 12] * 25, 1000) == pytest.approx(1000 * 5 / 4 * allowed_for_t, rel=0.01)
    assert margins.worth([5, 15] * 25, 1000) == pytest.approx(1000 * 5 / 25 * allowed_for_t, rel=0.01)
    assert 3000 < margins.worth([10] * 50, 1000) < 4000


def test_the_margin_holds_19_times_in_20():
    chance, held = random.Random(1), 0
    for _ in range(1000):
        # Of each batch, twelve tries split evenly, and eight are left to luck.
        hits = [6 + chance.getrandbits(8).bit_count() for _ in range(50)]
        estimate = margins.chance(sum(hits) / 1000, margins.worth(hits, 1000))
        held += abs(estimate.value - 0.5) <= estimate.margin
    assert 935 <= held <= 970
