"""Saves as each release wrote them, beside what `show --json` said of them then. Never make these anew."""

import json
import shutil
from pathlib import Path

import pytest

from gmdesk.cli.report import report
from gmdesk.games.registry import (
    PLUGINS,
    open_campaign,
)
from gmdesk.storage.schema import FORMAT
from tests.driving import named

HERE = Path(__file__).parent


@pytest.fixture(params=[f"format-{number}-{game}" for number in range(1, FORMAT + 1) for game in PLUGINS])
def frozen(request, tmp_path):
    with open_campaign(Path(shutil.copy(HERE / f"{request.param}.gmdesk", tmp_path))) as campaign:
        yield campaign, json.loads((HERE / f"{request.param}.json").read_text(encoding="utf-8"))


def as_then(now, then):
    """Without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_then(now[key], held) for key, held in then.items()}
    return [as_then(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now


def without_stock(campaign):
    now = report(campaign)
    return now | {shelf: [entry for entry in now[shelf] if not entry["stock"]] for shelf in ("bestiary", "tables")}


def test_a_game_from_a_file_opens_whole_and_is_played_on(tmp_path):
    then = json.loads((HERE / "format-3-own.json").read_text(encoding="utf-8"))
    with open_campaign(Path(shutil.copy(HERE / "format-3-own.gmdesk", tmp_path))) as campaign:
        assert as_then(without_stock(campaign), then) == then
        campaign.redo()
        campaign.run("answer press-on")
        assert named(campaign.table, "Boar").health == 20 - 3 - 2


def test_it_opens_whole(frozen):
    campaign, then = frozen
    assert as_then(without_stock(campaign), then) == then
    assert campaign.file.picture(campaign.table.combatants[campaign.table.roster[0]].portrait).startswith(b"\x89PNG")
    for picture in campaign.table.pictures.values():
        assert campaign.file.picture(picture.key).startswith(b"\x89PNG")


def test_its_undone_steps_redo_its_card_is_answered_and_all_of_it_undoes(frozen):
    campaign, _ = frozen
    opened = campaign.table
    campaign.redo()
    campaign.redo()
    assert campaign.table.clock == opened.clock + 3
    campaign.undo()
    campaign.undo()
    campaign.run("answer take" if campaign.game.id == "d4" else "answer damage")
    if campaign.game.id == "d4":
        assert named(campaign.table, "Harran the Wise").hp == 3
    else:
        assert named(campaign.table, "Ogre").health == 11
        assert named(campaign.table, "Wenna").descriptor.name == "Stubborn"
    campaign.undo()
    assert campaign.table == opened
    while campaign.would("undo"):
        campaign.undo()
    assert not (campaign.table.bestiary or campaign.table.cards)
