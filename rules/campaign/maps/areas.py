"""Joining, cutting and measuring areas, and finding the rooms between walls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import floor
from typing import Any

import pyclipper

from rules.campaign.maps import points
from rules.core.maps import Area, Box, Map, Outline, Point, Room

HALF_A_WALL = 0.06
"""Walls are thickened by this much on each side, which closes the small gaps that real maps have."""
BEYOND_A_WALL = 0.2
LEAST_ROOM = 0.5

_UNITS = 100
"""Clipper counts in whole numbers, so it is given hundredths of a square."""
_Paths = list[list[tuple[int, int]]]


def _paths(outlines: Iterable[Sequence[Point]]) -> _Paths:
    return [[(round(x * _UNITS), round(y * _UNITS)) for x, y in outline] for outline in outlines]


def _area(paths: _Paths) -> Area:
    return Area(tuple(tuple([Point(x / _UNITS, y / _UNITS) for x, y in path]) for path in paths))


def _enclosing(area: Area) -> _Paths:
    """Clipper refuses an outline that encloses nothing, as a tiny one may once its map has fewer squares."""
    return [path for path in _paths(area.outlines) if pyclipper.Area(path)]


def _clipper(subject: _Paths, clip: _Paths) -> Any:
    clipper = pyclipper.Pyclipper()
    for paths, role in ((subject, pyclipper.PT_SUBJECT), (clip, pyclipper.PT_CLIP)):
        if paths:
            clipper.AddPaths(paths, role)
    return clipper


def _combined(one: Area, other: Area, operation: int) -> Area:
    subject, clip = _enclosing(one), _enclosing(other)
    return _area(_clipper(subject, clip).Execute(operation)) if subject or clip else Area()


def joined(one: Area, other: Area) -> Area:
    return _combined(one, other, pyclipper.CT_UNION)


def without(one: Area, other: Area) -> Area:
    return _combined(one, other, pyclipper.CT_DIFFERENCE)


def within(one: Area, other: Area) -> Area:
    return _combined(one, other, pyclipper.CT_INTERSECTION)


@lru_cache(maxsize=4)
def changed(before: Area, after: Area) -> Box | None:
    """The box around all that is in one and not in the other."""
    # Outlines that both have cancel out, and they are nearly all.
    differing = set(before.outlines) ^ set(after.outlines)
    return bounds(_combined(Area(tuple(differing)), Area(), pyclipper.CT_UNION))


def whole(map_: Map) -> Area:
    return Area((points.corners(Box(0.0, 0.0, map_.width, map_.height)),))


def enclosed_by(outline: Sequence[Point]) -> Area:
    """Of a line that may cross itself, as a hand's does. Two points are the corners of a rectangle."""
    if len(outline) == 2:
        outline = points.corners(points.box_around(outline))
    return _area(pyclipper.SimplifyPolygon(_paths([outline])[0], pyclipper.PFT_NONZERO))


def size(area: Area) -> float:
    """In squares. A hole runs the other way round, so it counts against."""
    return float(abs(sum(map(pyclipper.Area, _paths(area.outlines))))) / _UNITS**2


@lru_cache(maxsize=128)
def bounds(area: Area) -> Box | None:
    return points.box_around(at for outline in area.outlines for at in outline) if area else None


@lru_cache(maxsize=16)
def _sides_by_row(area: Area) -> dict[int, list[tuple[Point, Point]]]:
    rows = defaultdict(list)
    for outline in area.outlines:
        for one, other in points.sides(outline):
            upper, lower = (one, other) if one.y < other.y else (other, one)
            for row in range(floor(upper.y), floor(lower.y) + 1):
                rows[row].append((upper, lower))
    return rows


@lru_cache(maxsize=128)
def contains(area: Area, at: Point) -> bool:
    """A point on its edge is in it."""
    box = bounds(area)
    if not (box and box.left <= at.x <= box.right and box.top <= at.y <= box.bottom):
        return False
    x, y = at
    inside = False
    for (upper_x, upper_y), (lower_x, lower_y) in _sides_by_row(area).get(floor(y), ()):
        if upper_y == y == lower_y:
            if min(upper_x, lower_x) <= x <= max(upper_x, lower_x):
                return True
        elif upper_y <= y <= lower_y:
            crossing = upper_x + (y - upper_y) * (lower_x - upper_x) / (lower_y - upper_y)
            if abs(crossing - x) < 1e-9:
                return True
            if crossing < x and y < lower_y:
                inside = not inside
    return inside


def with_walls(room: Room) -> Area:
    """What uncovering it uncovers (M3)."""
    if room.drawn:
        return room.ground
    offset = pyclipper.PyclipperOffset()
    offset.AddPaths(_paths(room.ground.outlines), pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    return _area(offset.Execute((HALF_A_WALL + BEYOND_A_WALL) * _UNITS))


def rooms_between(walls: Iterable[Outline], width: float, height: float) -> tuple[Room, ...]:
    """Each stretch of ground that these lines and the edge enclose, from the top down (M2)."""
    offset = pyclipper.PyclipperOffset()
    offset.AddPaths(_paths(walls), pyclipper.JT_MITER, pyclipper.ET_OPENSQUARE)
    clipper = _clipper(_paths([points.corners(Box(0, 0, width, height))]), offset.Execute(HALF_A_WALL * _UNITS))
    grounds = _grounds(clipper.Execute2(pyclipper.CT_DIFFERENCE))
    return tuple(Room(ground=ground) for ground in sorted(grounds, key=_top_left))


def _grounds(parent: Any) -> Iterator[Area]:
    """In Clipper's tree, the children of a stretch of ground are its holes, and theirs are ground again."""
    for stretch in parent.Childs:
        outlines = [stretch.Contour]
        for hole in stretch.Childs:
            # A hole with no room in it is a pillar or a stray wall, and is uncovered with the ground around it.
            if inner := list(_grounds(hole)):
                outlines.append(hole.Contour)
                yield from inner
        ground = _area(outlines)
        if size(ground) >= LEAST_ROOM:
            yield ground


def _top_left(area: Area) -> tuple[float, float]:
    return min((y, x) for x, y in area.outlines[0])
