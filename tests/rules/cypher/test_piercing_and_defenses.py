"""Armor that is ignored, a foe's defense by pool, further recoveries and a skill's bonus."""

from rules.cypher import foes
from rules.cypher.character import recoveries
from tests.driving import named

PARTY = (
    "pc Ann type=adept abilities=onslaught",
    "item Ann Mail kind=armor armor=2",
    "foe Ox level=2 health=40 armor=3",
)


def test_a_weapon_ignores_some_armor(campaign):
    game = campaign("cypher", *PARTY, "item Ann Awl kind=weapon pierces=2", "attack Ann Ox weapon=Awl dice=15")
    assert named(game.table, "Ox").health == 37


def test_a_foes_attacks_ignore_armor(campaign):
    game = campaign("cypher", *PARTY, "set Ann might=20", "arm Ox Howl damage=3 pierce=yes")
    left = []
    for line in (
        "defend Ann Ox dice=2",
        "defend Ann Ox attack=Howl dice=2",
        "set Ox pierce=yes",
        "defend Ann Ox dice=2",
    ):
        game.run(line)
        left.append(named(game.table, "Ann").might)
    assert left == [20, 17, 17, 15]


def test_a_foe_defends_by_pool(campaign):
    game = campaign("cypher", *PARTY, "set Ox speed_defense_level=5 intellect_defense_level=1")
    margins = []
    for keys in ("", "pierce=yes", "against=might"):
        game.run(f"attack Ann Ox ability=onslaught effort=0 {keys} dice=10")
        margins.append(game.table.last_roll.margin)
    assert margins == [-5, 7, 4]


def test_players_learn_none_of_a_foes_new_figures(campaign):
    plain = campaign("cypher", *PARTY, "arm Ox Howl")
    armed = campaign("cypher", *PARTY, "arm Ox Howl pierce=yes", "set Ox speed_defense_level=5 pierce=yes")
    assert foes.veiled(named(armed.table, "Ox"), False) == foes.veiled(named(plain.table, "Ox"), False)


def test_a_second_one_action_recovery(campaign):
    game = campaign("cypher", *PARTY, "set Ann one_action_recoveries=2", "recover Ann dice=1")
    assert [slot.minutes for slot in recoveries.slots_left(named(game.table, "Ann"))] == [0, 10, 60, 600]


def test_a_skills_bonus_counts_until_the_skill_is_dropped(campaign):
    game, totals = campaign("cypher", *PARTY), []
    for keys in ("bonus=2", "level=specialized", "level=none bonus=1", "level=none"):
        game.run(f"skill Ann juggling {keys}")
        game.run("check Ann speed 9 skill=juggling effort=0 dice=10")
        totals.append(game.table.last_roll.total)
    assert totals == [15, 18, 11, 10]
