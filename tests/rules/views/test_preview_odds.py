"""A preview tries only some faces, and must give the odds of all."""

from collections import Counter

import pytest

from gmdesk.commands.lines import parse
from rules.dice.faces import RealDice
from rules.shared import engine
from rules.views.preview import preview


@pytest.mark.parametrize("line", ["attack Tor Ogre", "defend Tor Ogre", "check Tor might 12"])
def test_the_odds_are_those_of_rolling_every_face(campaign, line):
    playing = campaign("cypher", "pc Tor type=warrior", "foe Ogre level=4 health=5")
    for bonus in range(-12, 13):
        action = parse(playing.game, playing.table, f"{line} bonus={bonus}").action
        rolls = [engine.apply(playing.game, playing.table, action, RealDice([face])).rolls[0] for face in range(1, 21)]
        seen = preview(playing.game, playing.table, action)
        assert seen.chance * 20 == sum(roll.success for roll in rolls)
        assert {share.meaning: share.chance * 20 for share in seen.shares} == Counter(roll.meaning for roll in rolls)
