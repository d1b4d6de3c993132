"""Players cannot tell a fight with secrets from its twin without them (T14 to T16)."""

import random

import msgspec
import pytest

from gmdesk.model.hatch import Hatch
from rules.players import Request, Showing, View
from rules.refusal import Refusal
from rules.table import Character, Foe


def public_line(dice, campaign):
    table = campaign.table
    pc = dice.choice(table.every(Character)).name
    foe = dice.choice([one.name for one in table.every(Foe) if not one.hidden] or ["nobody"])
    return dice.choice(
        [
            *["next"] * 6,
            *[f'attack "{pc}" "{foe}"'] * 2,
            *(
                "start",
                "rollall",
                "rollall",
                "dismiss",
                f'defend "{pc}" "{foe}"',
                f'damage "{foe}" 2',
                f'remove "{foe}"',
            ),
            *(f'condition "{dice.choice([pc, foe])}" dazed rounds=2', f'turn "{pc}"', f'heal "{pc}" 3'),
            f"foe Goblin {'level=2' if campaign.game.id == 'cypher' else 'hp=3'} count={dice.randint(1, 2)}",
            dice.choice(["end", "next", "next"]),
        ]
    )


def secret_line(dice, campaign):
    table = campaign.table
    anyone = dice.choice(list(table.combatants.values())).name
    lurker = dice.choice([one.name for one in table.every(Foe) if one.hidden] or ["nobody"])
    strength = "level=9" if campaign.game.id == "cypher" else "hp=9"
    return dice.choice(
        [
            *[f"foe {dice.choice(['Goblin', 'Lurker'])} {strength} hidden=yes count={dice.randint(1, 2)}"] * 2,
            *(f'damage "{lurker}" 5', f'remove "{lurker}"', f'move "{lurker}" {dice.randint(1, 5)}'),
            *(
                f'note "{anyone}" hush',
                f'condition "{anyone}" cursed rounds=2 hidden=yes',
                "roll d20 secret=yes",
                "log hush",
            ),
        ]
    )


def outcome(campaign, line, seed):
    campaign.random.seed(seed)
    try:
        campaign.run(line)
    except Refusal:
        return False
    return True


def seen(campaign):
    hatch = Hatch(campaign)
    view = hatch.view()
    return view, hatch.prompt(Request(who=view.party[0].name, page=view.page))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_a_fight_with_secrets_looks_like_its_twin(campaign, game, seed):
    dice, plain, secret = random.Random(seed), campaign(game, sample=True), campaign(game, sample=True)
    for step in range(70):
        if dice.random() < 0.35:
            outcome(secret, line := secret_line(dice, secret), step)
        elif outcome(plain, line := public_line(dice, plain), step):
            assert outcome(secret, line, step), line
            while secret.table.active and secret.table.active.hidden:
                secret.run("next")
        assert seen(secret) == seen(plain), line


def test_the_view_and_requests_are_plain_values(campaign):
    view = Hatch(campaign("cypher", "start", sample=True)).view()
    assert msgspec.json.encode(msgspec.json.decode(data := msgspec.json.encode(view), type=View)) == data


def test_players_cannot_reach_what_is_the_gms(campaign):
    desk = campaign("cypher", "foe Lurker level=9 hidden=yes", "check Tor might 9 dice=1", sample=True)
    hatch, before = Hatch(desk), desk.table
    assert hatch.send(Request(who="Tor", card=0)) and hatch.send(Request(who="Ogre", page="attack"))
    assert hatch.send(Request(who="Tor", page="undo")) and hatch.send(Request(who="Tor", page="attack", button=5))
    hatch.showing = Showing(locked=True)
    assert hatch.send(Request(who="Tor", page="attack")) == "The GM has locked this screen."
    assert desk.table is before
    hatch.showing = Showing()
    assert not hatch.send(Request(who="Tor", page="attack", picks={"foe": "Lurker", "bonus": "50"}, faces="2"))
    assert (desk.table.last_roll.title, desk.table.last_roll.success) == ("Tor attacks Ogre", False)
