"""How a d4 foe is listed and described."""

from gmdesk.model.sections import Entry
from rules.d4.records import Foe

SCALE = "Health"


def scale(foe: Foe) -> int:
    return foe.max_health


def figures(foe: Foe) -> str:
    return f"health {foe.max_health}"


def threats(foe: Foe) -> tuple[Entry, ...]:
    return tuple(Entry("Move", move) for move in foe.moves)
