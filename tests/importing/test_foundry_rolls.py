"""A character from Foundry rolls as it does there, and can be brought up to date."""

import copy

import pytest

from gmdesk.games.cypher import figures
from gmdesk.games.registry import open_campaign
from rules.core.table import Character
from rules.cypher.character import recoveries
from rules.cypher.character.skill_names import members
from tests.driving import named
from tests.importing.samples import CHARACTER, INPUTS, imported, item, told, written


@pytest.fixture
def bring(campaign):
    def run(name):
        game = campaign("cypher", "foe Ox level=1 health=99 armor=3")
        report = imported(game, INPUTS / "foundry" / f"{name}.json" if isinstance(name, str) else name)
        return game, game.table.every(Character)[0], told(report)

    return run


def bonus(game, line):
    game.run(f"{line} effort=0 dice=10")
    return game.table.last_roll.total - 10


def test_armor_is_what_is_worn(bring):
    _, character, _ = bring("armor-stale-total")
    assert (character.armor, len(character.items)) == (1, 2)


def test_every_field_is_kept_or_named(bring):
    game, character, report = bring("dropped-fields")
    assert bonus(game, "check Thessaly might 9") == -3
    assert character.conditions[0].label == "Cracked rib (2 Might, permanent): Cannot shout"
    assert all(part in report for part in ("two d20s", "range is 1 to 3", "A damp marble", "37 shells"))


@pytest.mark.parametrize(("name", "left"), [("recoveries-none", [60, 600]), ("recoveries-two", [0, 10, 60, 600])])
def test_recoveries(bring, name, left):
    assert [slot.minutes for slot in recoveries.slots_left(bring(name)[1])] == left


def test_roll_settings(bring):
    game, _, _ = bring("roll-settings")
    lines = (
        "check Yevane speed 9 skill=juggling",
        "check Yevane speed 9 skill=initiative",
        "attack Yevane Ox weapon=Boathook",
    )
    assert [bonus(game, line) for line in (*lines, "attack Yevane Ox ability=Kettle")] == [8, 3, 4, 3]
    assert (named(game.table, "Yevane").intellect, named(game.table, "Ox").health) == (8, 99 - 1 - 2)


@pytest.mark.parametrize(
    ("name", "worth"),
    [
        ("skills-both-ways", {0: "stealth", 3: "climbing"}),
        (
            "skills-compound",
            {
                3: "perception;eel fishing;intimidation;knotwork;netmaking;haggling;bribery;"
                "climbing wet rigging at night",
                6: "rowing;swimming;diving;Rowing, swimming, or diving",
                -3: "stealth;etiquette",
                0: "climbing;persuasion",
            },
        ),
    ],
)
def test_skills(bring, name, worth):
    game, character, _ = bring(name)
    for expected, skills in worth.items():
        for skill in skills.split(";"):
            assert bonus(game, f'check {character.name} might 9 skill="{skill}"') == expected, skill


@pytest.mark.parametrize(
    ("name", "skills"),
    [
        ("Might and Speed defense tasks", ["might defense", "speed defense"]),
        ("Light & medium weapons", ["light weapons", "medium weapons"]),
        ("All tasks involving lies or trickery", ["deception", "trickery"]),
        ("Resisting fear or intimidation", ["resisting fear", "resisting intimidation"]),
        ("All positive social interactions", ["pleasant interaction"]),
        ("Identifying or assessing danger, lies", ["identifying danger", "assessing danger", "assessing lies"]),
        ("All interactions involving lies", ["deception"]),
        ("Social interaction, pleasant or otherwise", ["social"]),
        ("Sailing (including knots)", ["sailing", "knots"]),
    ],
)
def test_the_members_of_a_name(name, skills):
    assert members(name) == skills


def test_a_member_beside_its_group_counts_once(bring, tmp_path):
    actor = CHARACTER | {"items": [item("skill", "Balance and movement", rating="Trained")]}
    game, _, _ = bring(written(tmp_path / "wenna.json", actor))
    assert bonus(game, "check Wenna speed 9 skill=balancing") == 3


def test_weapons(bring):
    game, character, _ = bring("weapons")
    left = []
    for weapon in ("Glass", "Wire"):
        game.run(f"attack Issary Ox weapon={weapon} dice=10")
        left.append(named(game.table, "Ox").health)
    assert left == [96, 94]
    assert [one.ranged for one in character.items] == [False, False, True, False]


def test_a_shield_counts_once_and_a_recovery_keeps_its_bonus(bring, tmp_path):
    actor = copy.deepcopy(CHARACTER)
    actor["system"]["combat"]["recoveries"]["roll"] = "1d6+4"
    actor["items"] = [
        item("armor", "Shield", rating=0),
        item("skill", "Speed defense with shield", roll={"assets": 1}, rating="Trained"),
        item("skill", "Speed defense without shield", rating="Trained"),
    ]
    game, wenna, _ = bring(written(tmp_path / "wenna.json", actor))
    assert figures.total(figures.defense(game.scene(), wenna, "speed")) == 6
    assert [effect.amount for _, effect in wenna.having("recovery")] == [2]


def test_a_numenera_character_is_named_as_such(campaign, tmp_path):
    actor = {"name": "Nib", "type": "pc", "data": {"stats": {"might": {"pool": {"value": 9, "max": 9}}}}, "items": []}
    assert "Numenera" in told(imported(campaign("cypher"), written(tmp_path / "nib.json", actor)))


def test_updating_a_sheet(gmdesk, campaign_file, tmp_path):
    path, later = campaign_file("cypher"), copy.deepcopy(CHARACTER)
    later["system"]["basic"]["xp"] = 7
    gmdesk("import", path, written(tmp_path / "a.json", CHARACTER))
    with open_campaign(path) as game:
        for line in ("set Wenna player=Jo", "note Wenna Owes me"):
            game.run(line)
        before = game.table
    assert "1 updated" in gmdesk("import", path, written(tmp_path / "b.json", later), "--update")[1]
    with open_campaign(path) as game:
        (wenna,) = game.table.every(Character)
        assert (wenna.id, wenna.xp, wenna.player, wenna.note) == (
            before.roster[0],
            7,
            "Jo",
            "Cursed.\nIs the heir.\nOwes me",
        )
        game.undo()
        assert game.table == before
    out = gmdesk("import", path, tmp_path / "b.json")[1]
    assert "Wenna (2)" in out and "--update" in out


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("Persuasion and deception when dealing with children", "persuasion"),
        ("Special abilities involving shadows or stealth", "stealth"),
        ("Stealth and perception in forests", "stealth"),
        ("Persuasion (with children)", "persuasion"),
        ("Haggling while drunk", "haggling"),
    ],
)
def test_a_skill_with_a_condition_counts_only_when_it_is_named(bring, tmp_path, name, plain):
    sheet = CHARACTER | {"items": [item("skill", name, rating="Trained")]}
    game, _, report = bring(written(tmp_path / "a.json", sheet))
    assert [bonus(game, f'check Wenna might 9 skill="{skill}"') for skill in (plain, name)] == [0, 3]
    assert "has a condition" in report


def test_supernatural_stress_hinders_nothing_and_free_effort_is_named(bring, tmp_path):
    sheet = copy.deepcopy(CHARACTER) | {"items": [item("skill", "Lore", roll={"freeEffort": 1}, rating="Trained")]}
    sheet["system"]["combat"]["stress"] = {"levels": 1, "supernaturalLevels": 2}
    game, _, report = bring(written(tmp_path / "a.json", sheet))
    assert bonus(game, "check Wenna might 9") == -3
    assert "2 levels of supernatural stress" in report and "free effort of Lore" in report
