"""A library of the size of CSRD.json."""

import time
from contextlib import contextmanager

from gmdesk.games.cypher import library_file
from gmdesk.games.registry import open_campaign, readers
from gmdesk.importing.plan import Plan
from tests import csrd
from tests.benchmarks.fixtures import fight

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


@contextmanager
def set_aside():
    """Every campaign shares the library, so the baseline is measured while it is out of the way."""
    aside = library_file.path().rename(library_file.path().with_suffix(".aside"))
    yield
    aside.rename(library_file.path())
