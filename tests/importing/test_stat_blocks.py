"""Stat blocks as text, and the small files that people bring."""

import cProfile
import pstats
import random
import shutil

import pytest

from gmdesk.games.registry import readers
from gmdesk.importing import files
from tests.importing.samples import INPUTS, creature, figures, imported, told, warnings, written

FIGURES = ("level", "health", "damage", "armor")
OWL, PIPER = ("Tin Owl", 4, 13, 4, 0), ("Mud Piper", 2, 7, 3, 0)


@pytest.mark.parametrize(
    ("name", "foes", "said"),
    [
        ("sheets/date.xlsx", [OWL], "(Gate Leech): Its health is a date"),
        ("sheets/formula.xlsx", [], "Health and Armor are formulas with no saved value"),
        ("sheets/french.csv", [("Héron de vase", 4, 14, 5, 1)], ""),
        ("sheets/german.csv", [("Torfkrähe", 3, 11, 4, 2)], ""),
        ("sheets/hidden-sheet.xlsx", [OWL], "“Old draft” is hidden"),
        ("sheets/level-with-target.csv", [OWL, ("Mud Piper", 2, 7, 2, 0)], "9 is not 3 × 2"),
        ("sheets/merged.xlsx", [("Cog Crab", 5, 20, 5, 3), ("Cog Crab Runt", 5, 6, 5, 3)], ""),
        ("sheets/second-header.csv", [PIPER, ("Gate Leech", 3, 9, 4, 0)], ""),
        ("sheets/table.md", [("Tin Owl", 4, 13, 5, 0), PIPER], ""),
        ("sheets/unclosed-quote.csv", [], "quote is opened in row 2"),
        ("statblocks/Peat Lantern.md", [("Peat Lantern", 2, 9, 3, 0)], ""),
        ("statblocks/Sluice-Heron.md", [("Sluice Heron", 4, 14, 5, 1)], ""),
        (
            "statblocks/many.md",
            [
                ("Flour Wight", 3, 11, 4, 0),
                ("Cog Crab", 5, 20, 6, 3),
                ("Sack mouse", 1, 3, 1, 0),
                ("Night miller", 2, 8, 2, 1),
            ],
            "",
        ),
        ("statblocks/plain.txt", [("Toll Keeper", 3, 10, 4, 1), ("Reed Stalker", 5, 18, 6, 0)], ""),
    ],
)
def test_a_file_that_people_bring(campaign, name, foes, said):
    game = campaign("cypher")
    report = imported(game, INPUTS / name)
    assert figures(game, *FIGURES) == foes and said in told(report)
    assert list(warnings(report)) == (["Mud Piper"] if "target" in name else [])


def test_a_folder_keeps_prose_and_tags_and_skips_other_notes(campaign, tmp_path):
    vault = shutil.copytree(INPUTS / "statblocks", tmp_path / "vault" / "Foes").parent
    (vault / ".trash").mkdir()
    written(vault / ".trash" / "Old.md", "Level: 3\nHealth: 9")
    written(vault / "Fog pellet.md", "## Fog pellet\n**Level:** 4\n**Effect:** Fog.")
    written(vault / "Session 1.md", "We met.\n\nThe door: level 4")
    game = campaign("cypher")
    report = imported(game, vault, INPUTS / "sheets" / "date.xlsx")
    assert (len(report.new), [label for label, _ in report.skipped]) == (8, ["Fog pellet.md", "Session 1.md"])
    foes = {foe.name: foe for foe in game.table.bestiary.values()}
    assert (foes["Peat Lantern"].tags, foes["Peat Lantern"].text) == (("spirit", "bog"), "A light that wants company.")
    assert "near the old weir." in foes["Sluice Heron"].text and "A chick is level 1" in foes["Sluice Heron"].text
    assert foes["Cog Crab"].text == "Tactics\nIt backs into the gears."
    assert [(one.name, one.damage, one.pierce) for one in foes["Reed Stalker"].attacks] == [("Whistle", 2, True)]
    assert foes["Tin Owl"].note == "2024-05-17"


def pasted(game, text):
    return files.read(files.Pasted(text), game.scene(), readers(game.game))


@pytest.mark.parametrize(
    "layout",
    [
        "{0}\nLevel: {1}\nHealth: {2}\nDamage: {3}\nArmor: {4}\n",
        "{0}\nIt waits.\nLevel {1}, Health {2}, Damage {3}, Armor {4}\n\n",
        "{0}\nLevel {1} Health {2} Damage {3} Armor {4}\n",
        "Name: {0}\nLevel: {1} | HP: {2} | Dmg: {3} | Armour: {4}\n",
        "**{0}**\n*Level* {1}\n__Health__: {2}\n**Damage Inflicted**: {3} points\nArmor - {4}\n\n",
        "# {0}\n## Habits\nIt waits.\n## Stats\nLevel:: {1}\nHealth:: {2}\nDamage:: {3}\nArmor:: {4}\n",
        "## {0} (level {1})\n### Health\n{2}\n### Damage\n{3}\n### Armor\n{4}\n",
        "## {0}\n| Level | Health | Damage | Armor |\n|-|-|-|-|\n| {1} | {2} | {3} | {4} |\n\n",
        "## {0}\n| Stat | Value |\n|---|---|\n| **Level** | {1} |\n| Health | {2} |\n"
        "| Damage | {3} |\n| Armor | {4} |\n\n",
        "> [!danger] {0}\n> Level: {1}\n> Health: {2}\n> Damage: {3}\n> Armor: {4}\n\n",
        "```statblock\nname: {0}\nlevel: {1}\nhp: {2}\ndamage: {3}\narmor: {4}\n```\n",
        "{0}: level {1}, stealth as level 6; health {2}; Armor {4}; inflicts {3} points of damage\n",
        "{0} (level {1}, health {2}, damage {3}, Armor {4})\n",
        "{0}\r\nNiveau : {1}\r\nSanté : {2}\r\nDégâts : {3}\r\nArmure : {4}\r\n",
        "{0} {1} ({5})\nMotive: Greed Health: {2} Damage Inflicted: {3} points Armor: {4} Movement: Short\n",
        "## {0}\n**Large and hungry**\nLevel: {1}\nHealth: {2}\nDamage: {3}\nArmor: {4}\n",
        "{0} {1} ({5})\nHealth: {2}\nModifications: Hides among tall reeds as\nlevel 9\nDamage: {3}\nArmor: {4}\n",
        "{0}\n{1} ({5})\nIt waits.\nHealth: {2}\nDamage: {3}\nArmor: {4}\n",
        "## {0} (Level {1}, Target {5})\nHP {2} | Armor {4} | Damage {3}\n",
        "## {0} - level {1} (TN {5})\nHP {2} | Armor {4} | Damage {3}\n",
        "{0}\nLevel {1} (target number {5})\nHealth: {2}\nDamage: {3}\nArmor: {4}\n",
        "{0}\nLevel/Target: {1}/{5}\nHealth: {2}\nDamage: {3}\nArmor: {4}\n",
        "{0}\nHealth: {2}\nLevel: {1}\nArmor: {4}\nDamage: {3}\n",
        "{0}\nLevel\t{1}\nHealth\t{2}\nDamage\t{3}\nArmor\t{4}\n\n",
    ],
)
@pytest.mark.parametrize("count", [1, 3])
def test_any_layout_gives_the_same_foes(campaign, layout, count):
    foes = [("Tin Owl", 4, 13, 5, 1), ("Mud Piper", 2, 7, 3, 0), ("Gate Leech", 3, 11, 4, 2)][:count]
    reading = pasted(campaign("cypher"), "".join(layout.format(*foe, 3 * foe[1]) for foe in foes))
    assert [(one.record.name, *(getattr(one.record, key) for key in FIGURES)) for one in reading.found] == foes
    assert not reading.skipped and not any(one.warnings for one in reading.found)


def test_the_text_outranks_a_tag(campaign, tmp_path):
    game, note = campaign("cypher"), "---\ntags: [Creature/level/6, Creature/Health/15]\n---\n## Hag\n>**Health:** 20"
    assert "outranks the “15”" in told(imported(game, written(tmp_path / "Hag.md", note)))
    assert figures(game, "level", "health") == [("Hag", 6, 20)]


@pytest.mark.parametrize("mark", ["", "**"])
def test_a_heading_over_several_creatures_is_no_name(campaign, mark):
    text = f"# The swamp\n{mark}Ogre{mark}\nLevel: 3\n\n{mark}Troll{mark}\nLevel: 4"
    assert [one.record.name for one in pasted(campaign("cypher"), text).found] == ["Ogre", "Troll"]


def test_front_matter_is_about_the_creature_that_the_note_is_named_after(campaign, tmp_path):
    game, note = campaign("cypher"), "---\nlevel: 6\n---\n## Hag\nHealth: 9\n\nTOAD 1 (3)\nHealth: 2"
    imported(game, written(tmp_path / "Hag.md", note))
    assert figures(game, "level", "health") == [("Hag", 6, 9), ("Toad", 1, 2)]


def test_a_table_of_cyphers_is_no_list_of_foes(campaign):
    assert pasted(campaign("cypher"), "| Name | Level |\n|---|---|\n| Fog pellet | 1d6 |").refusal


@pytest.mark.parametrize(
    "unit",
    ["Rat 1 (3)\n", "Rat: level 1\n", "Ogre\n", "# A\n## Stats\n", "Level: 1\n", "Rat,1\n", "attacks as level 3; "],
)
def test_the_work_grows_with_the_size(campaign, unit):
    """Counted in calls, which are the same on any machine."""
    game, calls = campaign("cypher"), []
    for times in (200, 800):
        with cProfile.Profile() as profile:
            pasted(game, ("Name,Level\n" if "," in unit else "Imp 2 (6)\n") + unit * times)
        calls.append(pstats.Stats(profile).total_calls)
    assert calls[1] < 5 * calls[0]


def test_a_d4_stat_block(campaign):
    (found,) = pasted(campaign("d4"), "Eel\nHP: 3\nMoves:\n- Bites\n- Coils").found
    assert (found.record.name, found.record.health, found.record.moves) == ("Eel", 3, ("Bites", "Coils"))


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Modifications: Speed defense as level 5 due to size", {"speed_defense_level": 5}),
        (
            "Modifications: Stealth, attacks, and Might defense as level 6",
            {"attack_level": 6, "might_defense_level": 6},
        ),
        ("Modifications: Defends as level 2, initiative as level 7", {"defense_level": 2, "initiative_level": 7}),
        ("Modifications: Speed defense as level 5 when in water", {}),
        ("Modifications: At night, attacks as level 5", {}),
        ("Modifications: Hides as level 5\nCombat: In pairs, attacks as level 4", {}),
        ("Damage Inflicted: 3 points (ignores Armor)", {"pierce": True}),
        ("Silver weapons ignore its Armor.", {}),
    ],
)
def test_figures_in_prose(campaign, tmp_path, prose, expected):
    game = campaign("cypher")
    imported(game, written(tmp_path / "a.json", creature("Imp", notes=prose.replace("\n", "<br>"))))
    (foe,) = game.table.bestiary.values()
    keys = [key for key in foe.__struct_fields__ if key.endswith("_level") or key in ("pierce", "attacks")]
    assert ({key: getattr(foe, key) for key in keys if getattr(foe, key)}, foe.text) == (expected, prose)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("- **Damage**: 2 (ignores armour)", (True, [], None)),
        ("- Modifications: Hides as level 5\n- Habits: In pairs, Speed defense as level 4", (False, [], None)),
        ("Combat: Its sting inflicts 5 points of damage (ignores\nArmor).", (False, [("Sting", 5)], None)),
        ("Modifications: Stealth as level 6; Speed defense as level\n4 due to size", (False, [], 4)),
    ],
)
def test_figures_in_prose_survive_bullets_and_broken_lines(campaign, lines, expected):
    (found,) = pasted(campaign("cypher"), f"Imp 2 (6)\nHealth: 6\n{lines}").found
    foe = found.record
    assert (foe.pierce, [(one.name, one.damage) for one in foe.attacks], foe.speed_defense_level) == expected


def test_a_quote_that_a_later_row_closes_is_still_open(campaign):
    text = 'Name,Level,Notes\nA,2,"one\nB,3,two\nC,4,"three"\n'
    assert "opened in row 2" in pasted(campaign("cypher"), text).refusal


def test_the_command_names_the_headings_that_it_wants(campaign):
    said = pasted(campaign("cypher"), "Nimi;Taso\nPeikko;3\n").refusal
    assert "Name, Level, Health, Damage and Armor" in said and "“Nimi” and “Taso”" in said


@pytest.mark.parametrize("game_id", ["cypher", "d4"])
def test_any_text_ends_in_entries_or_a_message(campaign, tmp_path, game_id):
    game, dice = campaign(game_id), random.Random(1)
    texts = [path.read_text("utf-8") for path in sorted(INPUTS.glob("s*/*")) if path.suffix != ".xlsx"]
    odd = [
        *'\n|"#*:,;[]()>-\0\t',
        "---\n",
        "\n|---|---|\n",
        "Level",
        "Name: ",
        "9" * 30,
        " as level 3",
        "\ufdd0",
        "Health:\n",
    ]
    for _ in range(400):
        pieces = dice.choice(texts).split(" ") + dice.choice(texts).splitlines(keepends=True)
        for _ in range(dice.randint(1, 12)):
            place = dice.randrange(len(pieces))
            pieces[place] = dice.choice([*odd, "", dice.choice(pieces), pieces[place] + dice.choice(odd)])
        path = written(tmp_path / dice.choice(["a.md", "a.txt", "a.csv"]), " ".join(pieces))
        reading = files.read(path, game.scene(), readers(game.game))
        assert bool(reading.refusal) != bool(reading.found or reading.skipped)
        assert all(one.record.name.strip() for one in reading.found)


def test_a_one_line_foes_unread_figures_and_an_unread_foe_are_named(campaign):
    report = imported(campaign("cypher"), INPUTS / "doubtful" / "one-liners.txt")
    doubts = warnings(report)
    assert list(doubts) == ["Pikeman", "Bog ogre", "Brawler"]
    assert "damage is taken as 6, but its text says “claws inflict 7 points of damage”" in doubts["Bog ogre"]
    assert "Skipped Line 4: “Clockwork clerk: : level 2” looks like a foe" in told(report)


def test_blocks_under_a_web_sites_marks_are_each_read(campaign):
    played = campaign("cypher")
    imported(played, INPUTS / "doubtful" / "site-headings.md")
    assert figures(played, *FIGURES) == [
        ("Porter", 2, 8, 2, 0),
        ("Tollkeeper", 5, 15, 5, 0),
        ("Eel catcher", 2, 7, 2, 0),
    ]


def test_blocks_under_headings_that_are_not_understood_never_become_one(campaign, tmp_path):
    text = "## Town\n\n@npc; toll; 5\nHealth: 15\nDamage: 5\n\n@npc; eel; 2\nHealth: 7\nArmor: 2\n"
    report = imported(campaign("cypher"), written(tmp_path / "a.md", text))
    assert not report.new and [label for label, _ in report.skipped] == [f"The stat block at line {n}" for n in (4, 8)]


def test_one_line_foes_after_a_block_are_entries_and_those_inside_it_are_not(campaign, tmp_path):
    text = (
        "OGRE 4 (12)\nHealth: 20\nDamage: 6\nCub: level 1\nIt is fond of them.\n\nDog: level 2\nRat: level 1; health 2"
    )
    played = campaign("cypher")
    imported(played, written(tmp_path / "a.txt", text))
    assert figures(played, "health") == [("Ogre", 20), ("Dog", 6), ("Rat", 2)]
    assert figures(played, "text")[0][1] == "Cub: level 1\nIt is fond of them."


def test_an_attack_level_with_a_condition_is_named(campaign):
    played = campaign("cypher")
    report = imported(played, INPUTS / "doubtful" / "conditional.txt")
    assert "from hiding, melee and ranged attacks as level 6” holds only at times" in told(report)
    assert figures(played, "attack_level") == [("Cutpurse", None)]
