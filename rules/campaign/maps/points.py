"""Points as they are typed and written, and straight lines between them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist, inf

from rules.core.maps import Box, Map, Outline, Point
from rules.refusal import Refusal
from rules.words import shortened

_NUMBER = r"-?(?:[0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_POINT = re.compile(f"({_NUMBER}),({_NUMBER})")


def point(x: float, y: float) -> Point:
    # Adding zero turns -0.0 into 0.0.
    return Point(round(x, 2) + 0.0, round(y, 2) + 0.0)


def figure(number: float) -> str:
    """'5' or '2.25'."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def written(*points: Point) -> str:
    return " ".join(f"{figure(x)},{figure(y)}" for x, y in points)


def read_number(text: str, what: str, low: float, high: float) -> float:
    if not (re.fullmatch(_NUMBER, text.strip()) and low <= float(text) <= high):
        raise Refusal(f"{what} must be a number from {low:,} to {high:,}, not “{shortened(text, 40)}”.")
    return round(float(text), 2)


def read(text: str) -> list[Point]:
    """Any number of points, such as '2,5 3.5,6'."""
    found = []
    for word in re.sub(r",\s+", ",", text).replace("−", "-").split():
        typed = _POINT.fullmatch(word)
        if not typed:
            raise Refusal(f"A point is X,Y in squares from the top left, such as 4,2.5, not “{shortened(word, 40)}”.")
        found.append(point(float(typed[1]), float(typed[2])))
    return found


def read_on(map_: Map, text: str) -> list[Point]:
    found = read(text)
    for one in found:
        if not is_on(map_, one):
            size = f"{figure(map_.width)} by {figure(map_.height)} squares"
            raise Refusal(f"{written(one)} is off the map, which is {size}.")
    return found


def is_on(map_: Map, at: Point) -> bool:
    return 0 <= at.x <= map_.width and 0 <= at.y <= map_.height


def nearest_on(map_: Map, at: Point) -> Point:
    return point(min(max(at.x, 0), map_.width), min(max(at.y, 0), map_.height))


def box_around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def corners(box: Box) -> Outline:
    left, top, right, bottom = box
    return Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)


def sides(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return pairwise((*outline, outline[0]))


def heading(start: Point, end: Point) -> Point:
    """The step of one square that leads from one toward the other."""
    length = dist(start, end)
    return Point((end.x - start.x) / length, (end.y - start.y) / length)


def to_wall(map_: Map, start: Point, step: Point) -> float:
    """How many steps there are to the first wall that way, or to the edge."""
    nearest = min(_to_edge(start.x, step.x, map_.width), _to_edge(start.y, step.y, map_.height))
    for wall in map_.walls:
        for one, other in pairwise(wall):
            along_x, along_y = other.x - one.x, other.y - one.y
            slant = step.x * along_y - step.y * along_x
            if abs(slant) < 1e-9:
                continue
            steps = ((one.x - start.x) * along_y - (one.y - start.y) * along_x) / slant
            share_of_wall = ((one.x - start.x) * step.y - (one.y - start.y) * step.x) / slant
            # The slack keeps a line through the very joint of two stretches from missing both.
            if 1e-6 < steps < nearest and -1e-6 <= share_of_wall <= 1 + 1e-6:
                nearest = steps
    return nearest


def _to_edge(start: float, step: float, size: float) -> float:
    if step == 0:
        return inf
    return (size - start) / step if step > 0 else -start / step
