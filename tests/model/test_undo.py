import random
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk.cli.report import report
from gmdesk.games.registry import (
    PLUGINS,
    create_campaign,
    open_campaign,
)
from rules.refusal import Refusal
from rules.words import folded
from tests.random_play import random_line


@pytest.mark.parametrize("game", PLUGINS)
@given(seed=st.integers(0, 10**6))
def test_undoing_any_run_of_actions_restores_each_earlier_table(game, seed):
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "run.gmdesk"
        create_campaign(path, game, sample=True)
        with open_campaign(path) as campaign:
            campaign.random.seed(seed)
            tables = [campaign.table]
            for _ in range(80):
                with suppress(Refusal):
                    campaign.run(random_line(chance, campaign))
                    tables.append(campaign.table)
                assert campaign.table is tables[-1]
                names = [folded(one.name) for one in campaign.table.combatants.values()]
                assert len(set(names)) == len(names)
            shown = report(campaign)
        with open_campaign(path) as campaign:
            assert report(campaign) == shown
            for table in reversed(tables[1:]):
                assert campaign.table == table
                campaign.undo()
            assert campaign.table == tables[0]
            for table in tables[1:]:
                campaign.redo()
                assert campaign.table == table


def test_undo_reaches_500_steps_back_after_a_restart(campaign):
    playing = campaign("d4", *["wait 1"] * 500)
    for _ in range(500):
        playing.undo()
    assert playing.table.clock == 0


def test_undone_lines_stay_in_the_log_and_a_new_action_drops_redo(campaign):
    playing = campaign("d4", "wait 1", "wait 2", "undo", "wait 3")
    assert [entry.undone for entry in playing.log(9)] == [False, True, False]
    assert (playing.would("undo"), playing.would("redo")) == ("wait", None)


def test_a_new_action_drops_every_step_that_could_be_redone(campaign):
    playing = campaign("d4", "wait 1", "wait 2", "wait 4", "undo", "undo", "undo", "wait 8")
    with pytest.raises(Refusal, match="nothing to redo"):
        playing.redo()
    assert playing.table.clock == 8


def test_the_log_keeps_each_face_and_whether_it_was_typed(campaign):
    typed, rolled = (entry.line for entry in campaign("d4", "roll 2d6 dice=3,5", "roll d1").log(9))
    assert (typed.faces, typed.typed, rolled.faces, rolled.typed) == ((3, 5), True, (1,), False)
