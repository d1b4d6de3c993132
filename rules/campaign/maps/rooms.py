"""Rooms: finding the one at a point, and drawing or naming one (M2)."""

from msgspec.structs import replace

from rules.campaign.maps import areas, points, shelf
from rules.core.action import Action
from rules.core.maps import Area, Map, Point, Room
from rules.core.play import Play
from rules.refusal import Refusal
from rules.shared import names
from rules.words import mark, pick

MAX_ROOMS = 2000


def at(map_: Map, spot: Point) -> list[Room]:
    """The uppermost first: one that was drawn lies over those of the walls, and a later one over an earlier."""
    return [room for room in reversed(map_.rooms) if areas.contains(room.ground, spot)]


def required_at(map_: Map, spot: Point) -> Room:
    found = at(map_, spot)
    if not found:
        raise Refusal(f"There is no room at {points.written(spot)}.")
    return found[0]


def named(map_: Map, name: str) -> Room:
    return pick(name, ((room.name, room) for room in map_.rooms if room.name), "room called")


def shape(map_: Map, outline: list[Point]) -> Area:
    """The part of a rectangle or a freehand shape that lies on the map."""
    area = areas.within(areas.enclosed_by(outline), areas.whole(map_))
    if not area:
        raise Refusal("That shape encloses none of the map.")
    return area


def add_drawn(play: Play, map_: Map, ground: Area, name: str = "") -> Room:
    if len(map_.rooms) >= MAX_ROOMS:
        raise Refusal(f"A map can have at most {MAX_ROOMS:,} rooms.")
    room = Room(ground=ground, name=name, drawn=True)
    shelf.store(play, replace(map_, rooms=(*map_.rooms, room)))
    return room


def title(room: Room) -> str:
    """To begin a sentence."""
    return mark(room.name, "name") if room.name else "A room"


class ChangeRoom(Action, frozen=True, kw_only=True):
    """Draw a room on the map in play, by two corners or an outline; or name= or remove= the room at a point."""

    verb = "room"
    words = ("where",)
    prose = True
    makes_headline = False

    where: str
    name: str | None = None
    remove: bool = False

    def apply(self, play: Play) -> None:
        map_, outline = shelf.in_play(play.table), points.read(self.where)
        name = names.tidy(self.name) if self.name and self.name.strip() else ""
        if len(outline) > 1 and not self.remove:
            play.confide(f"{title(add_drawn(play, map_, shape(map_, outline), name))} is drawn on the map.")
            return
        if len(outline) != 1 or (self.name is None and not self.remove):
            raise Refusal("Give two corners or an outline to draw a room, or one point with name= or remove=yes.")
        old = required_at(map_, outline[0])
        if self.remove:
            shelf.store(play, replace(map_, rooms=tuple(room for room in map_.rooms if room is not old)))
            play.confide(f"{title(old)} is removed from the map.")
        else:
            new = replace(old, name=name)
            shelf.store(play, replace(map_, rooms=tuple(new if room is old else room for room in map_.rooms)))
            play.confide(f"{title(old)} is now called {mark(name, 'name')}." if name else f"{title(old)} has no name.")
