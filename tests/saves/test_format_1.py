"""Saves of the first release with its cards waiting, beside what answering them did then. Never make these anew."""

import json
import shutil
from pathlib import Path

import pytest

from gmdesk.cli.report import report
from gmdesk.games.registry import open_campaign
from gmdesk.model.player_gateway import PlayerGateway
from rules.core.table import Table
from rules.refusal import Refusal
from rules.words import plain
from tests.driving import named
from tests.saves.test_frozen import as_then

HERE = Path(__file__).parent


@pytest.fixture
def opened(tmp_path):
    def open_copy(game):
        then = json.loads((HERE / f"format-1-cards-{game}.json").read_text(encoding="utf-8"))
        return open_campaign(Path(shutil.copy(HERE / f"format-1-cards-{game}.gmdesk", tmp_path))), then

    return open_copy


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_each_card_does_what_it_did_then_also_when_redone(opened, game):
    campaign, then = opened(game)
    with campaign:
        while campaign.would("undo"):
            campaign.undo()
        assert campaign.table == Table()
        while campaign.would("redo"):
            campaign.redo()
        assert [card["kind"] for card in report(campaign)["cards"]] == then["cards"]
        # The Ogre's distraction was only a label then.
        if game == "cypher":
            campaign.run("rule conditions=labels")
        for line in then["answers"]:
            campaign.run(line)
        assert as_then(report(campaign), then["then"]) == then["then"]


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_a_foe_that_was_hidden_again_stays_out_of_the_players_view(opened, game):
    campaign, then = opened(game)
    with campaign:
        view = PlayerGateway(campaign).view(200)
        assert [plain(text) for text, _ in view.log] == then["players_log"]
        assert "Imp" not in repr(view)
        campaign.run("reveal Imp")
        ids = [one.id for one in PlayerGateway(campaign).view().combatants]
        assert len(set(ids)) == len(ids) and 0 not in ids


def test_a_stored_label_still_changes_no_roll(opened):
    with opened("cypher")[0] as campaign:
        assert campaign.run("attack Tor Imp effort=0 dice=3").rolls[0].margin == 0
        campaign.run("condition Imp dazed")
        assert campaign.run("attack Tor Imp effort=0 dice=3").rolls[0].margin == 3


def test_distances_become_zones_and_stored_abilities_know_of_them(opened):
    with opened("cypher")[0] as campaign:
        campaign.run("rule range=enforce")
        with pytest.raises(Refusal, match="reaches only short"):
            campaign.run("attack Ila Ogre ability=onslaught")
        campaign.run("answer effect choice=knock-back card=2")
        campaign.run("use Ila push on=Ogre")
        assert named(campaign.table, "Ogre").zone == 4
