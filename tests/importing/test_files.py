"""Our own JSON, files that are refused, and the command line."""

import json
import random
import zipfile
from contextlib import suppress

import pytest

from gmdesk.games.registry import (
    plugin_of,
    readers,
)
from gmdesk.importing import files, own
from gmdesk.importing.plan import Plan
from rules.campaign.imported_records import Import
from rules.core.scene import Scene
from rules.core.table import Character, Table
from rules.dice.faces import RealDice
from rules.refusal import Refusal
from rules.shared import engine
from rules.shared.editing import Portray
from tests import images
from tests.driving import named
from tests.importing.samples import (
    CHARACTER,
    creature,
    export_to,
    figures,
    imported,
    read_file,
    scramble,
    warnings,
    written,
)

PLAYED = {
    "d4": ["damage Bryn 4", "answer dice=2,2", "answer dice=1,1,1,1,1", "break Dova Longbow", "keep Mill"],
    "cypher": ["use Ila distortion on=Tor", "damage Tor 7", "item Tor Pill kind=cypher level=4", "keep Ogre"],
}


@pytest.mark.parametrize("game", PLAYED)
def test_our_json_round_trips(campaign, tmp_path, game):
    source, target = campaign(game, "wait 90", *PLAYED[game], sample=True), campaign(game, "wait 7")
    source.run(f'encounter Ambush foe="{source.game.stock()[0].name}" count=3 hidden=yes note="At dusk"')
    source.do(Portray(who=source.table.roster[0], key=images.stored(source, images.png())))
    export_to(source, tmp_path / "all.json")
    report = imported(target, tmp_path / "all.json")
    assert (report.skipped, report.doubtful) == ([], [])
    assert own.document(target) == own.document(source)
    assert target.file.picture(target.table.combatants[target.table.roster[0]].portrait) == images.png()
    assert [imported(one, tmp_path / "all.json").new for one in (source, target)] == [[], []]


def test_a_file_typed_by_hand(campaign, tmp_path):
    game = campaign("cypher", "entry Wolf level=1")
    document = {
        "gmdesk": 1,
        "characters": [{"name": "Half"}],
        "bestiary": [{"Name": "Wolf", "Level": "3", "colour": "grey"}, {"name": "Bad", "level": 2, "distance": "far"}],
        "encounters": [
            {"name": "Pack", "groups": [{"foe": "wolf", "count": 2}]},
            {"name": "Lost", "groups": [{"foe": "Bad"}]},
        ],
    }
    report = imported(game, written(tmp_path / "mine.json", document))
    assert [label for label, _ in report.skipped] == ["Half", "Bad", "Lost"]
    assert "“colour”" in warnings(report)["Wolf (2)"]
    game.run("load Pack")
    assert named(game.table, "Wolf (2) 2").health == 9


def test_another_campaign_shares_its_bestiary(campaign):
    source, target = campaign("d4", "pc Ann", "entry Eel hp=3", "encounter Weir foe=Eel"), campaign("d4")
    assert imported(target, source.path).tally == "1 creature and 1 encounter"
    assert figures(target, "health") == [("Eel", 3)]
    assert "for the d4 game" in imported(campaign("cypher"), source.path).reading.refusal


@pytest.mark.parametrize(
    ("game", "name", "content", "cause"),
    [
        ("d4", "a.json", CHARACTER, "Foundry VTT export, for the cypher game"),
        ("d4", "a.csv", "Name,Level,Damage\nOrc,2,3", "as in the cypher game"),
        ("cypher", "a.csv", "Name,HP\nOrc,2", "may be for the d4 game"),
        ("cypher", "a.csv", "milk,eggs\n1,2", "no row names its columns"),
        (
            "cypher",
            "a.json",
            {"name": "Elf", "type": "npc", "system": {"attributes": {}}},
            "not an actor of the Cypher",
        ),
        ("cypher", "a.json", {"name": "left-pad"}, "holds no characters or creatures"),
        ("cypher", "a.json", {"gmdesk": 2}, "a newer one may"),
        ("cypher", "a.json", json.dumps(CHARACTER, indent=1)[:200], "cut short at line"),
        ("cypher", "a.json", "", "empty"),
        ("cypher", "a.pdf", b"%PDF-1.4", "a PDF"),
        ("cypher", "a.bin", bytes(range(256)), "nor text in UTF-8, UTF-16 or Windows-1252"),
        ("cypher", "a.xlsx", b"PK\x03\x04 and no more", "damaged workbook"),
        pytest.param("cypher", "a.json", "[" * 200 + "]" * 200, "nested more than 100", id="deep"),
        pytest.param("cypher", "a.json", "[" * 200_000, "nested more than 100", id="deeper"),
        pytest.param("d4", "a.csv", "Name,HP\n" + "Rat,1\n" * 21_000, "over 20,000 entries", id="long"),
    ],
)
def test_a_wrong_file_is_named_as_such(campaign, tmp_path, game, name, content, cause):
    assert cause in read_file(campaign(game), written(tmp_path / name, content)).refusal


def test_the_size_limit_counts_what_is_unpacked(campaign, tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(files.MAX_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.write(tmp_path / "big.csv", "xl/workbook.xml")
    for name in ("big.csv", "big.xlsx"):
        assert "over the limit of 50 MB" in read_file(campaign("d4"), tmp_path / name).refusal


def test_the_command_takes_good_files_and_names_a_bad_one(gmdesk, campaign_file, tmp_path):
    path, good = campaign_file("cypher"), written(tmp_path / "good.json", [CHARACTER, creature("Wolf", health=None)])
    status, out, said = gmdesk("import", path, tmp_path / "absent.json", good)
    with pytest.raises(FileNotFoundError) as in_the_systems_words:
        (tmp_path / "absent.json").stat()
    assert (status, said) == (1, f"Cannot import absent.json: {in_the_systems_words.value.strerror.lower()}.\n")
    assert "1 character and 1 creature" in out and "rule preset=book" in out
    assert gmdesk("export", path, "-o", tmp_path / "out.json", "--only", "bestiary")[1].startswith(
        "Wrote 1 creature to"
    )
    assert gmdesk("import", path, good)[0] == 0


@pytest.mark.parametrize("before", [(), ("foe Eel",)])
def test_a_fallen_party_can_be_imported(campaign, tmp_path, before):
    document = {"gmdesk": 1, "characters": [{"name": "Ann", "hp": 0, "state": "unconscious", "wakes_at": 30}]}
    game = campaign("d4", "wait 10", *before)
    imported(game, written(tmp_path / "ann.json", document))
    assert (named(game.table, "Ann").wakes_at, game.table.cards) == (40, ())


@pytest.mark.parametrize("game", PLAYED)
def test_whatever_is_let_in_can_be_shown(campaign, tmp_path, game):
    source, dice = campaign(game, *PLAYED[game], sample=True), random.Random(1)
    for _ in range(150):
        document = own.document(source)
        scramble(document["characters"], dice, 3)
        scramble(document["bestiary"], dice, 1)
        scene = Scene(source.game, Table())
        plan = Plan.of(scene, readers(scene.game), [written(tmp_path / "odd.json", document)])
        party = tuple(one for one in plan.records if isinstance(one, Character))
        scene = Scene(source.game, engine.apply(source.game, Table(), Import(characters=party), RealDice(())).table)
        for character in scene.table.every(Character):
            with suppress(Refusal):
                assert plugin_of(source.game).sheet(scene, character).figures
