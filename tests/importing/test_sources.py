"""Foundry VTT's actors and the CSRD's creatures."""

import copy
import json
import random

import pytest

from gmdesk.games.cypher.sheet import sheet
from gmdesk.importing import markup
from rules.core.table import Character
from tests.driving import named
from tests.importing.samples import (
    CHARACTER,
    OLD_CHARACTER,
    creature,
    figures,
    imported,
    old_creature,
    read_file,
    scramble,
    warnings,
    written,
)
from tests.sheets import section


def test_a_character_keeps_foundrys_totals(campaign, tmp_path):
    game = campaign("cypher")
    report = imported(game, written(tmp_path / "wenna.json", CHARACTER))
    wenna = named(game.table, "Wenna")
    assert (wenna.might, wenna.max_might, wenna.might_edge, wenna.intellect_edge, wenna.armor) == (14, 17, 2, 1, 3)
    assert (wenna.tier, wenna.effort_steps, wenna.xp, wenna.steps, wenna.recoveries_used) == (2, 2, 3, ("pools",), 1)
    assert wenna.sentence == "Driven Warrior who Abides in Stone"
    assert wenna.skills == {"climbing": "specialized", "speed-defense": "struggles"}
    assert "Owes the ferryman." in wenna.notes and "heir" not in wenna.notes
    assert wenna.note == "Cursed.\nIs the heir."
    abilities = {one.name: (one.price, one.text) for one in wenna.abilities}
    assert (abilities["Spark"], abilities["Calm"]) == (("2+ Intellect", "Roll 1d6."), ("", ""))
    assert "archived in Foundry): Forgotten" in warnings(report)["Wenna"] and "Forgotten" not in abilities
    assert "Kept without their descriptions: Climbing." in warnings(report)["Wenna"]
    shown = sheet(game.scene(), wenna)
    attacks = {entry.name: entry.figure for entry in section(shown, "Attacks").entries}
    assert (attacks["Dirk"], attacks["Dirk 2"]) == ("+6 to hit · 3 damage", "+3 to hit · 2 damage")
    assert attacks["Spark"] == "+0 to hit · 5 damage"
    assert [entry.figure[:2] for entry in section(shown, "Defenses").entries] == ["+3", "+0", "+0"]
    items = {one.name: one for one in wenna.items}
    assert (items["Grey pill"].level, items["Grey pill"].unidentified, items["Darts"].uses) == ("1d6 + 2", True, 12)


def test_an_imported_character_plays_by_the_book(campaign, tmp_path):
    game = campaign("cypher", "rule preset=book", "foe Ox level=2 health=30")
    imported(game, written(tmp_path / "wenna.json", CHARACTER))
    game.run("attack Wenna Ox ability=Spark power=1 dice=10")
    game.run("check Wenna speed 9 effort=1 dice=6")
    wenna = named(game.table, "Wenna")
    assert (named(game.table, "Ox").health, wenna.intellect, wenna.speed) == (22, 5, 6)


def test_the_old_layout(campaign, tmp_path):
    game = campaign("cypher")
    report = imported(game, written(tmp_path / "old.json", [OLD_CHARACTER]))
    oswin = named(game.table, "Oswin")
    assert (oswin.speed, oswin.intellect_edge, oswin.armor, oswin.skills) == (8, 1, 1, {"lore": "trained"})
    assert oswin.abilities[0].price == "2 Intellect"
    assert (oswin.state, report.doubtful) == ("impaired", [])


def test_creatures_take_their_maximum_and_keep_a_contradicted_field(campaign, tmp_path):
    game = campaign("cypher")
    listed = [
        creature("Bear", health=35, notes="<p><strong>Health:</strong>&nbsp;35</p>"),
        creature("Clown", notes="<p><b>Health:</b> 25</p><p><b>Damage Inflicted:</b> 3 points</p>"),
        creature("End", health=0),
        creature("Bad", health=-4),
        {"name": "Cart", "type": "vehicle", "system": {}},
        7,
    ]
    report = imported(game, written(tmp_path / "list.json", listed))
    assert figures(game, "health") == [("Bear", 35), ("Clown", 9), ("End", 0)]
    assert warnings(report).keys() == {"Clown", "End"}
    assert warnings(report)["Clown"] == "Health is 9, but its text says “25”: 9 is kept."
    assert [label for label, _ in report.skipped] == ["Bad", "Cart", "Entry 6"]


def test_one_a_line(campaign, tmp_path):
    entries = [
        old_creature("a", "Imp"),
        old_creature("b", "Orc"),
        old_creature("a", "Imp", 4),
        {"_id": "b", "$$deleted": True},
    ]
    game = campaign("cypher")
    report = imported(game, written(tmp_path / "pack.db", "\r\n".join([*map(json.dumps, entries), '{"name": "Cut'])))
    assert figures(game, "level", "armor", "text") == [("Imp", 4, 1, "It’s old.")]
    assert report.skipped == [("Line 5", "Its JSON is broken or cut short.")]


def test_the_csrd(campaign, tmp_path):
    listed = [
        {"name": "EATER OF THE DEEP", "kind": "Creature", "level": 3, "health": 9, "damage": "3-10 points", "armor": 0},
        {"name": "MIND (AI)", "level": 4, "health": None, "damage": "4 points", "modifications": ["Hides as level 6"]},
        {"name": "MIND (AI)", "level": None, "health": 18, "damage": None},
        {"name": "QUEEN", "level": None, "health": None, "damage": None, "armor": 2, "description": "Cold."},
    ]
    game = campaign("cypher")
    report = imported(game, written(tmp_path / "CSRD.json", {"version": 1, "types": [], "creatures": listed}))
    assert figures(game, "level", "health", "damage") == [
        ("Eater of the Deep", 3, 9, 3),
        ("Mind (AI)", 4, 12, 4),
        ("Mind (AI) (2)", 6, 18, 6),
        ("Queen", 1, 3, 1),
    ]
    assert len(warnings(report)) == 4 and "“3-10 points”" in warnings(report)["Eater of the Deep"]
    assert [text for _, text in figures(game, "text")][:2] == ["Damage: 3-10 points", "Modifications: Hides as level 6"]


def test_importing_again_adds_nothing_and_one_undo_takes_it_all_back(campaign, tmp_path):
    game = campaign("cypher")
    start = game.table
    path = written(tmp_path / "all.json", [CHARACTER, creature("Wolf"), creature("Wolf", level=5)])
    imported(game, path)
    game.undo()
    assert game.table == start
    game.redo()
    for line in ("damage Wenna 9", "set Wenna name=Wen", "entry Wolf damage=9"):
        game.run(line)
    assert imported(game, path).known == ["Wenna", "Wolf", "Wolf"]
    assert (len(game.table.every(Character)), figures(game, "level")) == (1, [("Wolf", 3), ("Wolf (2)", 5)])


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("<ul><li><p>One</p></li><li>Two &amp; three</li></ul>", "• One\n• Two & three"),
        (
            "<table><tr><td><p>d6</p></td><td>Effect</td></tr><tr><td>1</td><td>Fire</td></tr></table>",
            "d6 | Effect\n1 | Fire",
        ),
        ("@Compendium[pack.gear.Rope] and [[/r 2d6[fire] ]]{a burn}", "Rope and a burn"),
        ("a<script>alert(1)</script>b\x07 <![odd]> 1 < 2", "ab <![odd]> 1 < 2"),
    ],
)
def test_markup_becomes_text(given, text):
    assert markup.split(given) == (text, "")


def test_a_wrong_value_anywhere_is_never_a_crash(campaign, tmp_path):
    game, dice = campaign("cypher"), random.Random(1)

    for _ in range(300):
        actors = copy.deepcopy([CHARACTER, OLD_CHARACTER, creature("Wolf"), old_creature("a", "Imp")])
        scramble(actors, dice, 4)
        reading = read_file(game, written(tmp_path / "odd.json", actors))
        assert len(reading.found) + len(reading.skipped) == 4
