"""Whether ten times the size costs about ten times the time."""

import json
import time

from gmdesk.games.registry import (
    create_campaign,
    open_campaign,
    readers,
)
from gmdesk.importing.plan import Plan
from rules.core.table import Foe

SMALL, LARGE = 50, 500


def reveal(campaign, size):
    for _ in range(size // SMALL):
        campaign.run(f"foe Goblin hp=2 count={SMALL} hidden=yes")
    names = ",".join(foe.name for foe in campaign.table.every(Foe))
    return lambda: campaign.run(f'reveal "{names}"')


def import_namesakes(campaign, size):
    path = campaign.path.with_suffix(".json")
    path.write_text(json.dumps({"gmdesk": 1, "characters": [{"name": "Ann", "notes": str(n)} for n in range(size)]}))
    return lambda: Plan.of(campaign.scene(), readers(campaign.game), [path]).carry_out(campaign)


def seconds(folder, prepare, size):
    runs = []
    for run in range(5):
        create_campaign(path := folder / f"{prepare.__name__} {size} {run}.gmdesk", "d4")
        with open_campaign(path) as campaign:
            campaign.run("pc Bo")
            campaign.run("wait 1")
            work = prepare(campaign, size)
            started = time.perf_counter()
            work()
            runs.append(time.perf_counter() - started)
    return min(runs)


def measure(folder):
    cases = {"Revealing 500 hidden foes": reveal, "Importing 500 characters of one name": import_namesakes}
    for what, prepare in cases.items():
        small, large = seconds(folder, prepare, SMALL), seconds(folder, prepare, LARGE)
        figure = f"{large * 1000:.0f} ms ({large / small:.1f} ×)"
        yield what, figure, f"{small * 1000:.1f} ms for 50", "about 10 ×", large / small <= 13
