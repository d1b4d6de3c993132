import pytest

from rules.refusal import Refusal
from rules.words import plain
from tests.driving import named

TABLE = ("pc Tor type=warrior", "foe Ogre level=4", "foe Hound level=2 ally=yes")


def total_after(playing, *lines):
    for line in lines:
        playing.run(line)
    return playing.table.last_roll.total


@pytest.mark.parametrize("called", ["call might 12", "call speed against=Ogre"])
def test_the_gms_bonus_and_assets_are_added_to_those_of_the_answer(campaign, called):
    playing = campaign("cypher", *TABLE)
    usual = total_after(playing, called, "answer effort=0 dice=10")
    assert total_after(playing, f"{called} bonus=2 assets=1", "answer effort=0 bonus=-1 dice=10") == usual + 4


def test_an_ally_gets_the_bonus(campaign):
    playing, called = campaign("cypher", *TABLE), "call speed against=Ogre who=Hound"
    usual = total_after(playing, called, "answer dice=15")
    assert total_after(playing, f"{called} bonus=2", "answer dice=15") == usual + 2


def test_a_called_defense_hurts_the_pool_that_the_gm_named(campaign):
    playing = campaign("cypher", *TABLE)
    before = named(playing.table, "Tor").points("speed")
    told = playing.run("call might against=Ogre into=speed").lines[-1].public
    playing.run("answer effort=0 dice=2")
    assert plain(told) == "The GM calls on Tor for Might defense against Ogre."
    assert named(playing.table, "Tor").points("speed") == before - 4


@pytest.mark.parametrize(("keys", "cause"), [("into=speed", "Only a defense"), ("assets=11", "number of assets")])
def test_a_call_that_could_not_be_answered_is_refused(campaign, keys, cause):
    with pytest.raises(Refusal, match=cause):
        campaign("cypher", *TABLE).run(f"call might 12 {keys}")
