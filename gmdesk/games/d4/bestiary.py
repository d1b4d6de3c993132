"""How a d4 foe is listed and described."""

from gmdesk.model.foe_listing import FoeListing
from gmdesk.model.sections import Entry
from rules.d4.records import Foe


def threats(foe: Foe) -> tuple[Entry, ...]:
    return tuple(Entry("Move", move) for move in foe.moves)


LISTING = FoeListing(threats=threats)
