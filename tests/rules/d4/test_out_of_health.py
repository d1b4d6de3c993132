"""The roll at 0 health, and waking from it (D17, D18)."""

import pytest

from rules.core.table import Character


def fallen(campaign, faces):
    return campaign("d4", "pc Harran", "damage Harran 4", *(f"answer dice={one}" for one in faces.split()))


def harran(playing):
    (only,) = playing.table.every(Character)
    return only.state, only.hp


@pytest.mark.parametrize(("faces", "minutes"), [("2 1,2,3,4,4", 14), ("1 3", 180)])
def test_the_unconscious_wake_with_1_health_on_the_minute(campaign, faces, minutes):
    playing = fallen(campaign, faces)
    playing.run(f"wait {minutes - 1}")
    assert harran(playing) == ("unconscious", 0)
    playing.run("wait 1")
    assert harran(playing) == ("standing", 1)


@pytest.mark.parametrize(("faces", "state"), [("4", "last_stand"), ("3", "down"), ("1 4", "unconscious")])
def test_any_healing_puts_the_fallen_back_on_their_feet(campaign, faces, state):
    playing = fallen(campaign, faces)
    assert harran(playing) == (state, 0)
    playing.run("heal Harran 9")
    assert harran(playing) == ("standing", 4)
