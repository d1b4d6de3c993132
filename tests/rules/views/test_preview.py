from fractions import Fraction

import pytest

from gmdesk.commands.lines import parse
from rules.refusal import Refusal
from rules.views.preview import percent, preview


def foresee(campaign, line):
    return preview(campaign.game, campaign.table, parse(campaign.game, campaign.table, line).action)


def test_a_d20_preview_has_odds_cost_and_damage(campaign):
    playing = campaign("cypher", "pc Tor type=warrior", "foe Ogre level=4 armor=1")
    before = playing.table
    seen = foresee(playing, "attack Tor Ogre weapon=heavy effort=3")
    assert (seen.chance, seen.needs, seen.stakes) == (Fraction(3, 5), 9, "costs 2 Might · 5 damage")
    assert playing.table is before


def test_a_pool_preview_has_every_result(campaign):
    playing = campaign("d4", "pc Harran agile=2")
    assert [share.chance * 16 for share in foresee(playing, "check Harran agile").shares] == [1, 3, 5, 7]
    assert foresee(playing, "check Harran agile bonus=-2").chance == Fraction(1, 4)


def test_a_preview_meets_the_rolls_refusal(campaign):
    with pytest.raises(Refusal, match="at most 3 points"):
        foresee(campaign("cypher", "pc Tor type=warrior"), "check Tor might 9 effort=4")


def test_percentages_never_round_to_certainty():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 555, 999, 1000)] == ["0%", "<1%", "56%", ">99%", "100%"]
