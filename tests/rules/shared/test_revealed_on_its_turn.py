"""A hidden one who acts on its own turn leaves the table as one who was in view would (T16, T28)."""

import pytest

from rules.cypher.rolls.defense import Defend
from rules.cypher.rolls.rerolls import is_on_offer
from rules.shared import turns
from tests.driving import named

AMBUSH = (
    "pc Tor type=warrior",
    "xp 2",
    "foe Rat level=1",
    "foe Shade level=4 hidden=yes",
    "start",
    "rollall dice=20",
    "next",
    "next",
)


def test_a_defense_against_it_counts_as_this_turns(campaign):
    played = campaign("cypher", *AMBUSH)
    told = [line.text for line in played.run("defend Tor Shade dice=3").lines]
    table, tor = played.table, named(played.table, "Tor")
    assert ["is revealed" in told[0], "is up" in told[1], "takes" in told[2], len(told)] == [True, True, True, 3]
    advice = Defend(who=tor.id, foe=table.active.id).advice(played.game, table)
    assert advice.text == "Tor has already defended against Shade this turn." and is_on_offer(table, tor)
    played.run("reroll Tor dice=18")
    assert named(played.table, "Tor").missing() == named(campaign("cypher", *AMBUSH).table, "Tor").missing()


@pytest.mark.parametrize("first", [(), ("reveal Shade",)])
def test_what_it_leaves_lasts_until_its_next_turn(campaign, first):
    played = campaign("cypher", *AMBUSH, "arm Shade Gaze damage=0 condition=dazed rounds=1", *first)
    played.run("defend Tor Shade attack=Gaze dice=3")
    lasted = []
    for _ in range(3):
        played.run("next")
        lasted.append(bool(named(played.table, "Tor").conditions))
    assert lasted == [True, True, False]


def test_a_condition_whose_time_came_on_its_turn_still_ends(campaign):
    played = campaign("cypher", *AMBUSH, "reveal Shade", "condition Tor dazed rounds=1", "next", "hide Shade")
    played.run("next")
    played.run("next")
    assert named(played.table, "Tor").conditions
    played.run("defend Tor Shade dice=3")
    assert not named(played.table, "Tor").conditions


def test_a_hidden_ally_that_attacks_has_acted(campaign):
    played = campaign("d4", "pc Ann", "foe Rat hp=9", "foe Wolf ally=yes hidden=yes", "start", "next")
    attack = played.run("attack Wolf Rat dice=3").action
    assert turns.warning(played.table, attack) == "Wolf has already acted this turn."
