"""Campaigns of a given size, and the running program."""

import itertools
import os
import time
from functools import cache

from gmdesk.games.registry import (
    create_campaign,
    open_campaign,
)
from gmdesk.storage import log

_NUMBERS = itertools.count(1)


def fight(folder, game="cypher", combatants=8, entries=100):
    """The sample party in round 1, against foes that never fall, with the log filled by copies of real lines."""
    path = folder / f"fight {next(_NUMBERS)}.gmdesk"
    create_campaign(path, game, sample=True)
    with open_campaign(path) as campaign:
        campaign.random.seed(1)
        foes = [f'"{one.name}"' for one in campaign.table.combatants.values() if one.side == "foe"]
        figures = "level=3 health=900000" if game == "cypher" else "hp=900000"
        lines = [f"remove {','.join(foes)}", f"foe Golem {figures} count={combatants - 4}"]
        lines += ["start", "rollall dice=18,17,16,15"] if game == "cypher" else []
        for line in lines:
            campaign.run(line)
        attack = f'attack "{campaign.table.active.name}" "Golem 1" dice={12 if game == "cypher" else 3}'
        told = campaign.run(attack).lines
        with campaign.file.reading() as database:
            database.execute("BEGIN")
            log.append(database, [*told] * (entries - campaign.log(1)[0].id), int(time.time()))
            database.execute("COMMIT")
    return path


def cached_modules(folder):
    """An environment in which, as in any installed copy, modules are compiled once. It writes in no checkout."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return environment | {"PYTHONPYCACHEPREFIX": str(folder / "compiled")}


@cache
def application():
    from PySide6.QtWidgets import QApplication

    app = QApplication(["gmdesk"])
    app.setStyle("Fusion")
    return app
