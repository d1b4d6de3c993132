"""What a foe is called when its name is taken (T8)."""

import pytest

from rules.refusal import Refusal


def called(game):
    return [game.table.combatants[who].name for who in game.table.roster]


def test_the_log_says_why_a_number_changed(campaign):
    game = campaign("d4", 'foe "Unit 7"')
    (line,) = game.run('foe "Unit 7"').lines
    assert called(game) == ["Unit 7", "Unit 8"] and "added as Unit 7, which is taken" in line.detail


def test_renaming_a_foe_to_a_taken_name_numbers_it(campaign):
    game = campaign("d4", "foe Ogre", "foe Rat", "foe Eel hidden=yes", "set Rat name=ogre", "set Eel name=Ogre")
    assert called(game) == ["Ogre", "Ogre 2", "Ogre A"]
    game.run('reveal "Ogre A"')
    assert called(game)[-1] == "Ogre 3"


def test_a_character_is_not_numbered(campaign):
    with pytest.raises(Refusal, match="taken"):
        campaign("d4", "pc Ann", "pc Bo").run("set Bo name=Ann")


def test_a_house_rule_that_is_cut_short_is_not_taken_by_the_stash(campaign):
    played = campaign("cypher")
    value = [*played.game.switches["starting_abilities"].values][-1]
    played.run(f"rule sta={value} stash=gm")
    assert played.table.switches == {"starting_abilities": value, "stash": "gm"}


def test_a_reroll_can_be_typed_after_its_button_has_gone(campaign):
    lines = (
        "pc Tor type=warrior",
        "pc Ila type=adept",
        "foe Ogre level=4",
        "xp 2",
        "check Ila might 9 dice=3",
        "start",
    )
    played = campaign("cypher", *lines)
    ila = played.table.roster[1]
    assert not played.game.offers(played.table, ila)
    assert played.run("reroll Ila dice=15").rolls[0].success
    for line in ("rollall dice=15,3", "attack Tor Ogre dice=5"):
        played.run(line)
    assert not played.game.offers(played.table, ila)
    assert "give them the turn next" in played.run("reroll Ila dice=19").lines[-1].text
