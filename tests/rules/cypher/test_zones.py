"""Where people stand (C25)."""

import pytest

from tests.driving import named

PARTY = ("pc Tor type=warrior", "pc Ila type=warrior")


@pytest.mark.parametrize("how", [("foe Wolf level=2 distance=long",), ("foe Wolf level=2", "set Wolf distance=long")])
def test_past_the_last_zone_a_foe_stands_behind_instead_and_can_move(campaign, how):
    played = campaign("cypher", PARTY[0], "go Tor zone=99", *how)
    assert (named(played.table, "Wolf").zone, named(played.table, "Wolf").distance) == (97, "long")
    played.run("go Wolf toward=Tor")
    assert named(played.table, "Wolf").distance == "short"


def test_the_absent_do_not_count_toward_a_new_foes_zone(campaign):
    played = campaign("cypher", *PARTY, "go Ila zone=5", "absent Ila", "foe Wolf level=2 distance=short")
    assert (named(played.table, "Wolf").zone, named(played.table, "Wolf").distance) == (1, "short")


def test_allies_regroup_with_the_party_after_a_fight(campaign):
    lines = ("foe Dog level=2 ally=yes", "foe Wolf level=2", "start", "go Dog zone=3", "go Tor zone=2", "end")
    played = campaign("cypher", *PARTY, *lines)
    assert [named(played.table, name).zone for name in ("Dog", "Tor")] == [0, 0]
