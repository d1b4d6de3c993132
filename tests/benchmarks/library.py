"""A library of the size of CSRD.json: its search, and what it costs a launch and a roll."""

import statistics
import time

from gmdesk.games.cypher import library_file
from gmdesk.games.registry import open_campaign, readers
from gmdesk.importing.plan import Plan
from tests import csrd
from tests.benchmarks import launch, rolling
from tests.benchmarks.fixtures import application, fight
from tests.benchmarks.notebook import ROUNDS, compared, roll, slowest_key

SIZES = {"abilities": 1125, "cyphers": 333, "artifacts": 140, "equipment": 443, "descriptors": 75, "foci": 110}
PROSE = " ".join(f"The marsh wind carries drowned bell number {n} to all who stand in short range." for n in range(7))


def store(folder):
    """Returns the seconds that the import took."""
    content = csrd.document()
    for section, size in SIZES.items():
        model = content[section][-1] | {"description": PROSE, "effect": PROSE}
        content[section] += [model | {"name": f"{section} {n}"} for n in range(size - len(content[section]))]
    with open_campaign(fight(folder)) as campaign:
        path, started = csrd.written(folder, content), time.perf_counter()
        Plan.of(campaign.scene(), readers(campaign.game), [path]).carry_out(campaign)
        return time.perf_counter() - started


def with_and_without(measure_once, runs):
    """The medians. The two take turns, so that a busy moment falls on both."""
    stored, aside = library_file.path(), library_file.path().with_suffix(".aside")
    pairs = []
    for _ in range(runs):
        with_it = measure_once()
        stored.rename(aside)
        pairs.append((with_it, measure_once()))
        aside.rename(stored)
    return map(statistics.median, zip(*pairs, strict=True))


def keystrokes(path):
    from PySide6.QtTest import QTest

    with rolling.table_window(path) as (window, _):
        window.activateWindow()
        for command, where in (("library", "the library's search"), ("add-character", "the builder, with it")):
            window.commands[command].trigger()
            QTest.qWait(300)
            yield where, slowest_key("marsh bell 49 zebra")


def measure(folder):
    application()
    path = fight(folder)
    yield f"Importing a library of {sum(SIZES.values()):,} entries", f"{store(folder):.1f} s", "", "", True
    launches = with_and_without(lambda: launch.once(launch.OURS, path)[0], launch.RUNS)
    yield compared("Launch with the library", *launches)
    yield compared("A roll with it, 95th percentile", *with_and_without(lambda: roll(path), ROUNDS))
    for where, taken in keystrokes(path):
        yield f"The slowest keystroke in {where}", f"{taken:.0f} ms", "", "100 ms", taken < 100
    library_file.path().unlink()
