"""Zones that have names."""

import pytest

from gmdesk.games.registry import open_campaign
from gmdesk.model.player_gateway import PlayerGateway
from rules.refusal import Refusal
from rules.words import plain
from tests.driving import named

KEEP = (
    "pc Tor type=warrior",
    'encounter Keep foe="Salt Crab"',
    "zone 1 Stair encounter=Keep",
    "zone 3 Long gallery encounter=Keep",
)


def names(place):
    return {one.number: one.name for one in place.zone_names}


def test_an_encounter_brings_its_names_and_the_fights_end_takes_them_away(campaign):
    played = campaign("cypher", *KEEP)
    assert not played.table.zone_names
    played.run("load Keep start=yes")
    view = PlayerGateway(played).view()
    assert names(view) == {1: "Stair", 3: "Long gallery"} and 3 in view.zones
    played.run("end")
    assert not played.table.zone_names


def test_the_log_says_where_someone_goes(campaign):
    played = campaign("cypher", *KEEP, "load Keep")
    told = [played.run(line).lines[0] for line in ("go Tor to=stair", "go Tor to=long", "go Tor zone=4")]
    assert [(plain(line.public), line.public_detail) for line in told] == [
        ("Tor moves to Stair.", "zone 0 → Stair"),
        ("Tor moves to Long gallery.", "Stair → Long gallery"),
        ("Tor moves.", "Long gallery → zone 4"),
    ]
    assert named(played.table, "Tor").zone == 4


def test_a_name_given_in_play_is_remembered_if_asked_in_one_step(campaign):
    played = campaign("cypher", *KEEP, "load Keep", "zone 2 Landing")
    before = played.table
    played.run("zone 0 Gate remember=yes")
    (encounter,) = played.table.encounters.values()
    assert names(encounter) == {0: "Gate", 1: "Stair", 3: "Long gallery"} and names(played.table)[2] == "Landing"
    played.run("undo")
    assert played.table == before
    played.run("zone 1")
    assert 1 not in names(played.table)


def test_a_names_secret_stays_with_the_gm(campaign):
    played = campaign("cypher", *KEEP, "load Keep", 'zone 2 "Bridge %%trapped%%"', "go Tor zone=2")
    view = PlayerGateway(played).view()
    assert names(view)[2].strip() == "Bridge" and "trapped" not in repr(view)


def test_hidden_foes_do_not_give_themselves_away_by_their_zones(campaign):
    ambush = ('encounter Ambush foe="Glass Wasp" hidden=yes', "zone 2 Rafters encounter=Ambush")
    for before in ((), ("load Keep",), ("load Keep start=yes",)):
        played = campaign("cypher", *KEEP, *ambush, *before)
        view = PlayerGateway(played).view()
        played.run("load Ambush")
        assert PlayerGateway(played).view() == view


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("zone 2 stair", "cannot both"),
        ("zone 100 Moon", "99"),
        (f"zone 2 {'a' * 41}", "at most 40"),
        ("go Tor to=Roof", "no zone"),
    ],
)
def test_refusals(campaign, line, cause):
    with pytest.raises(Refusal, match=cause):
        campaign("cypher", *KEEP, "load Keep").run(line)


def test_an_export_keeps_the_names(campaign_file, gmdesk, tmp_path):
    first, second = campaign_file("cypher", *KEEP), campaign_file("cypher")
    assert (
        gmdesk("export", first, "-o", tmp_path / "out.json")[0]
        == gmdesk("import", second, tmp_path / "out.json")[0]
        == 0
    )
    with open_campaign(second) as played:
        assert [names(one) for one in played.table.encounters.values()] == [{1: "Stair", 3: "Long gallery"}]
