"""How far apart two combatants are. Every rule asks here, whether it is zones (C25) or a map (M5) that answers."""

from math import dist
from typing import NamedTuple

from rules.core.maps import Point
from rules.core.table import Combatant, Table

IMMEDIATE_FEET, SHORT_FEET = 15, 50
IMMEDIATE, SHORT, LONG = range(3)


class Gap(NamedTuple):
    """The nearer of two compares as less."""

    range: int
    """IMMEDIATE, SHORT or LONG."""
    length: float
    """In feet if it was measured, and otherwise in zones."""
    measured: bool


def between(table: Table, one: Combatant, other: Combatant) -> Gap:
    if is_measured(table, one) and is_measured(table, other):
        feet = feet_between(table, table.tokens_in_play[one.id], table.tokens_in_play[other.id])
        return Gap(range_at(feet), feet, measured=True)
    zones = abs(one.zone - other.zone)
    return Gap(min(zones, LONG), zones, measured=False)


def is_measured(table: Table, combatant: Combatant) -> bool:
    """Whether they have a token on a map that is in play and has a scale."""
    return bool(table.map and table.map.feet) and combatant.id in table.tokens_in_play


def zones_matter(table: Table) -> bool:
    """Not once a map measures for everyone who is in the fight."""
    return not (table.map and all(is_measured(table, one) or one.out for one in table.order()))


def feet_between(table: Table, one: Point, other: Point) -> float:
    assert table.map and table.map.feet
    # Rounded, or 2.1 to 5.1 would fall short of three squares.
    return round(dist(one, other) * table.map.feet, 6)


def range_at(feet: float) -> int:
    if feet < IMMEDIATE_FEET:
        return IMMEDIATE
    return SHORT if feet <= SHORT_FEET else LONG
