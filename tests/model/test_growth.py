"""Ten times the size is about ten times the work, counted in calls, which are the same on any machine."""

import cProfile
import pstats

import pytest

from tests.benchmarks.growth import LARGE, SMALL, import_namesakes, reveal


@pytest.mark.parametrize("prepare", [reveal, import_namesakes])
def test_the_work_grows_with_the_size(campaign, prepare):
    calls = []
    # The first run fills the caches.
    for size in (SMALL, SMALL, LARGE):
        work = prepare(campaign("d4", "pc Bo"), size)
        with cProfile.Profile() as profile:
            work()
        calls.append(pstats.Stats(profile).total_calls)
    assert calls[2] < 11 * calls[1]
