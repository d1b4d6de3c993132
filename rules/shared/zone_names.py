"""What zones are called (C25)."""

from collections.abc import Iterable

from rules.core.table import Table, ZoneName
from rules.refusal import Refusal, within
from rules.words import folded, pick

FARTHEST = 99
LONGEST = 40


def changed(old: Iterable[ZoneName], new: Iterable[ZoneName]) -> tuple[ZoneName, ...]:
    """In the zones' order. An empty name takes the old one away."""
    names = {one.number: " ".join(one.name.split()) for one in (*old, *new)}
    taken: dict[str, int] = {}
    for zone, name in names.items():
        within(zone, -FARTHEST, FARTHEST, "A zone")
        if len(name) > LONGEST:
            raise Refusal(f"A zone's name can have at most {LONGEST} characters, and this one has {len(name):,}.")
        if name and taken.setdefault(folded(name), zone) != zone:
            raise Refusal(f"Zones {taken[folded(name)]} and {zone} cannot both be called {name}.")
    return tuple(ZoneName(zone, name) for zone, name in sorted(names.items()) if name)


def name_of(table: Table, zone: int) -> str:
    """Empty if it has none."""
    return next((one.name for one in table.zone_names if one.number == zone), "")


def called(table: Table, name: str) -> int:
    return pick(name, ((one.name, one) for one in table.zone_names), "zone called").number


def in_words(table: Table, zone: int) -> str:
    return name_of(table, zone) or f"zone {zone}"


def way(table: Table, start: int, end: int) -> str:
    """For the log: 'zone 0 → 1', or 'Gate → Stair'."""
    if not (name_of(table, start) or name_of(table, end)):
        return f"zone {start} → {end}"
    return f"{in_words(table, start)} → {in_words(table, end)}"
