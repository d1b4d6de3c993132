"""What a launch loads before the table is painted. Every module here delays every launch."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PINNED = Path(__file__).with_name("first_frame_modules.txt")
LATER = {"PIL", "aiohttp", "bs4", "csv", "hashlib", "icepool", "markdown_it", "openpyxl", "pyclipper", "segno", "yaml"}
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


@pytest.mark.parametrize("game", FIGHTS)
def test_the_first_frame_loads_only_what_is_pinned(campaign_file, game):
    loaded = loaded_for(campaign_file(game, *FIGHTS[game]))
    ours = {name for name in loaded if name.split(".")[0] in ("gmdesk", "rules")}
    assert f"rules.{game}.game" in ours
    extra = sorted(ours - set(PINNED.read_text().split()))
    assert not extra, f"Import these where they are used or, if the first frame needs them, add them to {PINNED.name}."
    assert not loaded & LATER
    assert not [name for name in ours if name.startswith(tuple(f"rules.{other}" for other in FIGHTS if other != game))]


def test_every_pinned_module_exists():
    root = Path(__file__).parents[2]
    places = {name: root.joinpath(*name.split(".")) for name in PINNED.read_text().split()}
    assert [name for name, place in places.items() if not (place.is_dir() or place.with_suffix(".py").exists())] == []
