"""Seeded blows against the rulebook's arithmetic, worked out here apart from the rules (C7, C10 to C12)."""

import json
import random

import pytest

from gmdesk.model.player_gateway import PlayerGateway
from rules.words import plain

POOLS = ("might", "speed", "intellect")
WEAPONS = {"light": 2, "medium": 4, "heavy": 6}


@pytest.fixture
def after(campaign_file, gmdesk):
    """Runs lines at a table with one warrior, and gives the combatants by name."""
    path = campaign_file("cypher", "pc Tor type=warrior armor=2", "foe Ogre level=3 health=30")

    def run(*lines):
        status, _, refusal = gmdesk("do", path, *lines)
        assert status == 0, refusal
        return {one["name"]: one for one in json.loads(gmdesk("show", path, "--json")[1])["combatants"]}

    return run


def test_a_hit_deals_weapon_power_and_high_face_less_armor(after):
    dice = random.Random(1)
    for _ in range(20):
        size, face = dice.choice(list(WEAPONS)), dice.choice([5, 6, 8, 9, 16, 17, 18])
        power, armor, health = dice.randint(0, 3), dice.randint(0, 5), dice.randint(1, 12)
        lines = (
            "set Tor might=12",
            f"set Ogre armor={armor} health={health}",
            f"attack Tor Ogre weapon={size} effort=0 power={power} dice={face}",
        )
        needs = 6 if size == "light" else 9
        damage = max(WEAPONS[size] + power + max(face - 16, 0) - armor, 0) if face >= needs else 0
        assert after(*lines)["Ogre"]["health"] == max(health - damage, 0), lines


@pytest.mark.parametrize("blow", ["damage Tor {amount} pool={into}", "defend Tor Ogre into={into} effort=0 dice=2"])
def test_a_wound_drains_its_pool_and_then_the_others_in_order(after, blow):
    dice = random.Random(2)
    for _ in range(20):
        pools = {pool: dice.randint(1, 5) for pool in POOLS}
        amount, into = dice.randint(0, 12), dice.choice(POOLS)
        lines = (
            "set Tor " + " ".join(f"{pool}={points}" for pool, points in pools.items()),
            f"set Ogre damage={amount}",
            blow.format(amount=amount, into=into),
        )
        for _point in range(amount - 2 if into == "might" else amount):
            if drained := next((pool for pool in (into, *POOLS) if pools[pool]), None):
                pools[drained] -= 1
        state = ("hale", "impaired", "debilitated", "dead")[list(pools.values()).count(0)]
        tor = after(*lines)["Tor"]
        assert ({pool: tor[pool] for pool in POOLS}, tor["state"]) == (pools, state), lines


@pytest.mark.parametrize(
    ("secret", "told"), [("no", ["Ogre takes damage from burning and is hurt."] * 2), ("yes", ["Ogre is hurt."])]
)
def test_players_hear_each_time_that_a_condition_in_plain_sight_hurts_a_foe(campaign, secret, told):
    lines = ("start", "answer dice=20", f"condition Ogre burning damage=2 hidden={secret}", "next", "next", "next")
    log = PlayerGateway(campaign("cypher", "pc Tor type=warrior", "foe Ogre level=3 health=30", *lines)).view().log
    assert [(plain(text), detail) for text, detail in log if "hurt" in text] == [(text, "") for text in told]
