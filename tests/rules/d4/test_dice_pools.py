"""Seeded rolls against the rulebook, worked out here apart from the rules (D1, D3, D4, D12, D15)."""

import random

import pytest

from rules.refusal import Refusal


def named(playing, name):
    return next(one for one in playing.table.combatants.values() if one.name == name)


@pytest.mark.parametrize("zero_dice", ["lowest", "one"])
def test_a_pool_is_the_stat_with_its_modifiers_and_gives_its_highest_face(campaign, zero_dice):
    playing, dice = campaign("d4", "pc Harran", f"rule zero_dice={zero_dice}"), random.Random(1)
    for _ in range(30):
        stat, next_roll, bonus = dice.randint(1, 3), dice.randint(-3, 2), dice.randint(-1, 1)
        count = stat + next_roll + bonus
        keeps_lowest = count <= 0 and zero_dice == "lowest"
        faces = [dice.randint(1, 4) for _ in range(2 if keeps_lowest else max(count, 1))]
        playing.run(f"set Harran agile={stat} next_roll={next_roll}")
        line = f"check Harran agile bonus={bonus} dice={','.join(map(str, faces))}"
        with pytest.raises(Refusal, match=f"takes {len(faces)} face"):
            playing.run(f"{line},1")
        playing.run(line)
        result = min(faces) if keeps_lowest else max(faces)
        assert (playing.table.last_roll.total, playing.table.last_roll.success) == (result, result >= 3), line
        assert named(playing, "Harran").next_roll == 0


@pytest.mark.parametrize(("face", "dealt", "taken", "asks"), [(1, 0, 1, 0), (2, 0, 0, 1), (3, 1, 0, 0), (4, 2, 0, 0)])
@pytest.mark.parametrize("health", [1, 2, 3])
def test_an_attack_hurts_one_side_or_asks_and_health_stops_at_0(campaign, face, dealt, taken, asks, health):
    playing = campaign("d4", "pc Harran", f"foe Troll hp={health}", f"attack Harran Troll dice={face}")
    troll = named(playing, "Troll")
    assert (troll.health, troll.state) == (max(health - dealt, 0), "defeated" if dealt >= health else "active")
    assert (named(playing, "Harran").hp, len(playing.table.cards)) == (4 - taken, asks)
