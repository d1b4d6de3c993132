"""Maps as they travel between campaigns."""

from collections.abc import Sequence
from math import isfinite

from msgspec.structs import replace

from rules.campaign.maps import pins, points, rooms, shelf
from rules.campaign.notebook import shelves
from rules.core.action import Action
from rules.core.maps import Area, Map, NamedPin, Pin, Point, PortableMap, SetOut
from rules.core.notebook import Page
from rules.core.play import Play
from rules.core.table import Encounter, Table
from rules.refusal import Refusal
from rules.shared import links
from rules.words import counted, dotted, mark

MAX_POINTS = 100_000
"""In all of one map's walls, rooms and cover."""
FARTHEST = 100_000


def of(table: Table, map_: Map) -> PortableMap:
    set_out = (one for _, one in sorted(table.encounters.items()) if one.map == map_.id)
    return PortableMap(
        name=map_.name,
        picture=map_.picture,
        width=map_.width,
        height=map_.height,
        feet=map_.feet,
        walls=map_.walls,
        rooms=map_.rooms,
        uncovered=table.uncovered.get(map_.id, Area()),
        pins=tuple(_named(pin, target) for pin, target in pins.on(table, map_)),
        encounters=tuple(SetOut(one.name, tuple(group.spots for group in one.groups)) for one in set_out),
    )


def _named(pin: Pin, target: pins.Pinned) -> NamedPin:
    if isinstance(target, Page):
        return NamedPin(pin.at, "page", target.name)
    return NamedPin(pin.at, "encounter" if isinstance(target, Encounter) else "map", target.name)


def check_size(width: float, height: float) -> None:
    if not (1 <= width <= shelf.MOST_SQUARES and 0 < height <= FARTHEST):
        size = f"{width:g} by {height:g}"
        raise Refusal(f"A map is from 1 to {shelf.MOST_SQUARES:,} squares wide, and this one is {size}.")


def check_points(found: Sequence[Point]) -> None:
    if len(found) > MAX_POINTS:
        raise Refusal(f"A map can have at most {MAX_POINTS:,} points in its walls and rooms.")
    if not all(isfinite(length) and abs(length) <= FARTHEST for at in found for length in at):
        raise Refusal(f"A point cannot lie more than {FARTHEST:,} squares from the map.")


def check(given: PortableMap) -> None:
    """What could not be made in the program cannot come from a file either."""
    check_size(given.width, given.height)
    if given.feet is not None and not 0 < given.feet <= shelf.MOST_FEET:
        raise Refusal(f"A square has more than 0 feet, and at most {shelf.MOST_FEET:,}.")
    if len(given.rooms) > rooms.MAX_ROOMS or len(given.pins) > pins.MAX_PINS:
        raise Refusal(f"A map can have at most {rooms.MAX_ROOMS:,} rooms and {pins.MAX_PINS} pins.")
    outlines = [*given.uncovered.outlines, *(outline for room in given.rooms for outline in room.ground.outlines)]
    if any(len(outline) < 3 for outline in outlines):
        raise Refusal("An outline has three points or more.")
    placed = [at for outline in outlines for at in outline]
    placed += [pin.at for pin in given.pins]
    placed += [spot for one in given.encounters for spots in one.spots for spot in spots]
    check_points([*placed, *(at for wall in given.walls for at in wall)])
    if off := next((at for at in placed if not points.is_on(_bare(given), at)), None):
        raise Refusal(f"Its point {points.written(off)} is off the map.")


def _bare(given: PortableMap) -> Map:
    return Map(
        name=given.name,
        picture=given.picture,
        width=given.width,
        height=given.height,
        feet=given.feet,
        walls=given.walls,
        rooms=given.rooms,
    )


def store(play: Play, arriving: Sequence[PortableMap]) -> None:
    """Each name must be free. A pin to something that the campaign lacks is left out."""
    stored = [shelf.store(play, replace(_bare(given), name=shelves.linkable_name(given.name))) for given in arriving]
    table = play.table
    ids = {
        "page": {links.key(one.name): one.id for one in table.pages.values()},
        "encounter": {links.key(one.name): one.id for one in table.encounters.values()},
        "map": {links.key(one.name): one.id for one in table.maps.values()},
    }
    for given, map_ in zip(arriving, stored, strict=True):
        if given.uncovered:
            play.change(uncovered=play.table.uncovered | {map_.id: given.uncovered})
        targets = ((pin.at, ids[pin.kind].get(links.key(pin.name))) for pin in given.pins)
        shelf.store(play, replace(map_, pins=tuple(Pin(at, target) for at, target in targets if target)))
        for one in given.encounters:
            encounter = play.table.encounters.get(ids["encounter"].get(links.key(one.encounter), 0))
            if encounter and not encounter.map and len(encounter.groups) == len(one.spots):
                groups = (replace(group, spots=spots) for group, spots in zip(encounter.groups, one.spots, strict=True))
                placed = replace(encounter, map=map_.id, groups=tuple(groups))
                play.change(encounters=play.table.encounters | {placed.id: placed})


class AddMap(Action, frozen=True, kw_only=True):
    """Take in a map that has been read and checked, and put it in play."""

    verb = "map"
    makes_headline = False

    map: PortableMap

    def apply(self, play: Play) -> None:
        store(play, [self.map])
        added = shelf.named(play.table, self.map.name)
        shelf.put_in_play(play, added)
        found = counted(len(added.rooms), "room") if added.rooms else ""
        play.confide(f"The map {mark(added.name, 'name')} is in play.", dotted(shelf.in_words(added), found))

    @property
    def label(self) -> str:
        return "new map"
