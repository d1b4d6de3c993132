"""Effort by the book (C24)."""

import pytest

from rules.refusal import Refusal
from tests.driving import named


def test_a_seventh_level_on_a_roll_is_refused_and_never_paid_for(campaign):
    played = campaign("cypher", "rule preset=book", "pc Tor type=warrior")
    played.run("set Tor effort_cap=8 max_might=40 might=40 might_edge=0")
    with pytest.raises(Refusal, match="At most 6 levels of effort count on one roll, not 7"):
        played.run("check Tor might 9 effort=7 dice=5")
    played.run("check Tor might 9 effort=6 dice=5")
    assert named(played.table, "Tor").might == 40 - 13
