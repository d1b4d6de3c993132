"""The stash, loot, artifacts and uses in gmdesk's own JSON, and from Foundry."""

import json

import pytest

from gmdesk.games.registry import open_campaign
from rules.core.table import Character

LINES = (
    *("pc Tor type=warrior", "earn Tor 5", "set stash currency=marks money=9", "find stash"),
    *('item Tor Rod kind=artifact depletion="2 in d6"', "learn Tor Hunch text=Guess uses=2 per=day", "use Tor Hunch"),
    *(
        "entry Rat level=1",
        "loot entry=Rat money=2 item=Tail",
        "encounter Nest foe=Rat",
        "loot encounter=Nest item=Map",
    ),
)


def holdings(path):
    with open_campaign(path) as opened:
        table = opened.table
    party = [(one.money, one.items, one.abilities) for one in table.every(Character)]
    carried = [one.loot for one in (*table.bestiary.values(), *table.encounters.values())]
    return table.currency, table.stash, party, carried


def test_everything_comes_over_once(campaign_file, gmdesk, tmp_path):
    source, empty, file = campaign_file("cypher", *LINES), campaign_file("cypher"), tmp_path / "all.json"
    assert gmdesk("export", source, "-o", file)[0] == 0
    for _ in range(2):
        assert gmdesk("import", empty, file)[0] == 0
        assert holdings(empty) == holdings(source)
    other = campaign_file("cypher", "earn stash 1")
    assert "stash is not empty" in gmdesk("import", other, file)[1]
    assert holdings(other)[1].money == 1


@pytest.mark.parametrize(
    ("stash", "cause"),
    [
        ({"money": -1}, "Money"),
        ({"supplies": {"potion": 1}}, "no supply"),
        ({"items": [{"name": "Rod", "kind": "artifact", "depletion": "often"}]}, "depletion"),
        ([], "Expected"),
    ],
)
def test_a_bad_stash_is_left_out_with_its_cause(campaign_file, gmdesk, tmp_path, stash, cause):
    path, file = campaign_file("cypher"), tmp_path / "bad.json"
    file.write_text(json.dumps({"gmdesk": 1, "game": "cypher", "stash": stash}))
    assert cause in "".join(gmdesk("import", path, file)[1:])
    assert not holdings(path)[1]


def test_money_and_artifacts_come_from_foundry_as_such(campaign_file, gmdesk, tmp_path):
    purse = {"labelCategory1": "Shins", "quantity1": 14, "labelCategory2": "Pearls", "quantity2": 2}
    pools = {pool: {"value": 9, "max": 9} for pool in ("might", "speed", "intellect")}
    actor = {
        "name": "Ila",
        "type": "pc",
        "system": {"basic": {"type": "Adept"}, "pools": pools, "settings": {"equipment": {"currency": purse}}},
        "items": [
            {"name": name, "type": "artifact", "system": {"basic": {"level": "4", "depletion": stated}}}
            for name, stated in (("Rod", "1-2 in [[/r 1d20]]"), ("Orb", "When the moon is full"))
        ],
    }
    path, file = campaign_file("cypher"), tmp_path / "ila.json"
    file.write_text(json.dumps(actor))
    assert "roll it by hand" in gmdesk("import", path, file)[1]
    with open_campaign(path) as opened:
        (ila,) = opened.table.every(Character)
    assert (ila.money, ila.notes) == (14, "Pearls: 2")
    assert [(one.kind, one.depletion) for one in ila.items] == [("artifact", "2 in d20"), ("artifact", "")]
    assert "When the moon is full" in ila.items[1].text
