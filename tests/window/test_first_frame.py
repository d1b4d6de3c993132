"""What a launch loads before the table is painted. Every module here delays every launch."""

import os
import subprocess
import sys
from itertools import permutations
from pathlib import Path

PINNED = Path(__file__).with_name("first_frame_modules.txt")
LATER = {"PIL", "aiohttp", "bs4", "csv", "hashlib", "icepool", "markdown_it", "openpyxl", "pyclipper", "segno", "yaml"}
LATER |= {"gmdesk.storage.backups", "rules.campaign.notebook", "rules.dice.notation", "rules.text.stretches"}
LATER |= {"rules.shared.belongings.loot"}
LAUNCH = """
import os, sys
import PySide6.QtWidgets, msgspec, platformdirs
needed_by_libraries = set(sys.modules)
from gmdesk.cli import main
from gmdesk.window import app

def report(window):
    print(*sys.modules.keys() - needed_by_libraries, flush=True)
    os._exit(0)

app._add_features = report
sys.exit(main(sys.argv[1:]))
"""
FIGHTS = {
    "cypher": ["pc Tor type=warrior", "foe Ogre level=4", "start", "rollall dice=18", "attack Tor Ogre dice=15"],
    "d4": ["pc Harran", "foe Troll hp=4", "start", "attack Harran Troll dice=3"],
}


def loaded_for(path):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return set(subprocess.check_output([sys.executable, "-c", LAUNCH, path], env=environment, text=True).split())


def test_the_first_frame_loads_just_what_is_pinned(campaign_file):
    by_game = {game: loaded_for(campaign_file(game, *lines)) for game, lines in FIGHTS.items()}
    loaded = set().union(*by_game.values())
    ours = sorted(name for name in loaded if name.split(".")[0] in ("gmdesk", "rules"))
    advice = f"Import a module where it is used or, if the first frame needs it, list it in {PINNED.name}."
    assert ours == PINNED.read_text().split(), advice
    assert not loaded & LATER
    for game, other in permutations(FIGHTS):
        assert f"rules.{game}.game" in by_game[game] and f"rules.{other}" not in by_game[game]
