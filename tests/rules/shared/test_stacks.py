"""Like items join one stack (T24)."""

import pytest

from tests.driving import named


def carried(played, name="Arrows"):
    return [(item.name, item.uses) for item in named(played.table, "Ann").items if item.name.startswith(name)]


@pytest.mark.parametrize(
    "lines",
    [
        ["item Ann arrows uses=5"],
        ["item stash Arrows uses=5", "give stash Arrows to=Ann"],
        ["item loot Arrows uses=2", "item loot Arrows uses=3", "answer take to=Ann"],
    ],
)
def test_counted_gear_joins_its_stack_however_it_comes(campaign, lines):
    played = campaign("d4", "pc Ann", "item Ann Arrows uses=12", *lines)
    assert carried(played) == [("Arrows", 17)]
    played.undo()
    assert carried(played) == [("Arrows", 12)]


@pytest.mark.parametrize("keys", ["uses=5 text=Barbed", "uses=5 unidentified=yes", ""])
def test_what_differs_stays_apart(campaign, keys):
    played = campaign("d4", "pc Ann", "item Ann Arrows uses=12", f"item Ann Arrows {keys}")
    assert carried(played) == [("Arrows", 12), ("Arrows 2", 5 if keys else None)]
