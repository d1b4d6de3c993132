"""Whatever a campaign accepts comes back from its export."""

import random
from contextlib import suppress

import pytest

from gmdesk.importing import files, own
from rules.core.table import Character
from rules.refusal import Refusal
from tests.driving import named
from tests.importing.samples import export_to, imported, read_file, written
from tests.random_play import AT_THE_LIMITS, random_line

BUILDING = ["note", "note", "item", "item", "give", "set", "set", "xp", "learn", "skill", "keep", "entry", "encounter"]
BUILDING += ["pc", "seat", "wait", "resolve", "answer", "condition", "use", "damage", "advance", "arm", "rule"]


def exported(campaign):
    """Without what follows from the house rules, which an export does not carry."""
    document = own.document(campaign)
    for character in document["characters"] if campaign.game.id == "cypher" else ():
        character.pop("state", None)
    return document


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_any_campaign_that_actions_build_survives(campaign, tmp_path, game, seed):
    dice, source, target = random.Random(seed), campaign(game, sample=True), campaign(game, "wait 999")
    for _ in range(200):
        with suppress(Refusal):
            source.run(random_line(dice, source, BUILDING, AT_THE_LIMITS))
    export_to(source, tmp_path / "all.json")
    assert imported(target, tmp_path / "all.json").skipped == []
    assert exported(target) == exported(source)


@pytest.mark.parametrize(
    ("game", "lines", "cause"),
    [
        ("d4", ["note Ann " + "x" * 19_990] * 2, "note of Ann 39,981 characters long"),
        ("d4", ["set Ann max_hp=1000000", "resolve Escape"], "max hp of Ann beyond 1,000,000"),
        ("cypher", ["xp 1000000", "xp 1"], "xp of Ann beyond 1,000,000"),
    ],
)
def test_a_limit_holds_where_values_add_up(campaign, game, lines, cause):
    played = campaign(game, "pc Ann" if game == "d4" else "pc Ann type=adept", *lines[:-1])
    with pytest.raises(Refusal, match=cause):
        played.run(lines[-1])


def test_what_the_first_release_let_grow_is_imported_and_can_be_played(campaign, tmp_path):
    items = [{"name": "N" * 200}, {"name": "N" * 200 + " 2"}]
    ann = {"name": "Ann", "note": "x" * 39_981, "max_hp": 1_000_001, "items": items}
    played = campaign("d4")
    report = imported(played, written(tmp_path / "old.json", {"gmdesk": 1, "characters": [ann]}))
    played.run("damage Ann 1")
    ann = named(played.table, "Ann")
    assert (report.skipped, len(ann.note), ann.max_hp, ann.hp) == ([], 39_981, 1_000_001, 3)
    assert [item.name for item in ann.items] == ["N" * 200, "N" * 198 + " 2"]


def test_a_party_comes_back_in_any_order_of_numbered_names(campaign, tmp_path):
    source, target = campaign("d4", "pc Ann", 'pc "Ann 2"', 'seat "Ann 2" 1'), campaign("d4")
    export_to(source, tmp_path / "party.json")
    imported(target, tmp_path / "party.json")
    assert [one.name for one in target.table.every(Character)] == ["Ann 2", "Ann"]


def test_an_export_may_be_larger_than_other_files(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    export_to(campaign("d4", sample=True), tmp_path / "all.json")
    assert imported(campaign("d4"), tmp_path / "all.json").tally == "4 characters"
    monkeypatch.setattr(own, "MAX_BYTES", 100)
    with pytest.raises(Refusal, match="cannot be imported"):
        export_to(campaign("d4", sample=True), tmp_path / "all.json")


def test_an_import_stops_at_the_tables_limit(campaign, tmp_path):
    played = campaign("d4", *["foe Rat count=200"] * 4, "foe Rat count=198")
    party = [{"name": "Ann", "notes": str(number)} for number in range(3)]
    report = imported(played, written(tmp_path / "party.json", {"gmdesk": 1, "characters": party}))
    assert report.skipped == [("Ann", "The table holds at most 1,000 combatants.")]
    assert [one.name for one in played.table.every(Character)] == ["Ann", "Ann (2)"]
    with pytest.raises(Refusal, match="at most 1,000 combatants"):
        played.run("pc Bo")


def test_columns_past_the_limit_are_refused_and_not_dropped(campaign, tmp_path):
    wide = written(tmp_path / "wide.csv", "Name,HP\nRat,1" + "," * 200 + "lost")
    assert "over 200 columns" in read_file(campaign("d4"), wide).refusal
