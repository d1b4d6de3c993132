"""A map on paper: whole, or as the players know it."""

from gmdesk.model.campaign import Campaign
from gmdesk.model.maps import picture
from gmdesk.model.maps.ground import PlayersGround
from gmdesk.printing.blocks import Band, Document, Masthead, Plate
from gmdesk.printing.look import Look
from rules.campaign.maps import areas, points
from rules.core.maps import Area, Map
from rules.refusal import Refusal
from rules.words import dotted

MOST_PIXELS = 3600
"""Along a side: over 300 to the inch."""


def sheet(campaign: Campaign, map_: Map, look: Look, *, whole: bool) -> Document:
    """Unless it is `whole` it is a handout: covered ground is bare paper, and it does not carry the map's name (M3)."""
    shown = areas.whole(map_) if whole else campaign.table.uncovered.get(map_.id, Area())
    if not shown:
        raise Refusal(f"All of {map_.name} is still covered.")
    image = PlayersGround(picture.of(campaign.file, map_.picture), map_, shown, blank="white").trimmed(MOST_PIXELS)
    title = map_.name if whole else "Map"
    scale = f"A square is {points.figure(map_.feet)} feet" if map_.feet else ""
    masthead = Masthead(title, aside=dotted(campaign.title, scale), slim=True)
    return Document(title, (Band((masthead, Plate(picture.encoded(image, "JPEG")))),), look=look, shrinks=0)
