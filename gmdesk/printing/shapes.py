"""The geometry of ornaments. Lengths are in points, and angles in degrees clockwise from the top."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Point = tuple[float, float]
Fill = Literal["none", "white", "black"]


class Shape(Struct, frozen=True):
    """Straight strokes from point to point, in black. A curve is many short ones."""

    points: tuple[Point, ...]
    weight: float
    closed: bool = False
    fill: Fill = "none"


def line(*points: Point, weight: float = 0.5) -> Shape:
    return Shape(points, weight)


def outline(points: Iterable[Point], weight: float = 0.5, fill: Fill = "none") -> Shape:
    return Shape(tuple(points), weight, closed=True, fill=fill)


def solid(points: Iterable[Point]) -> Shape:
    return outline(points, 0.2, "black")


def toward(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * sin(radians(angle)), start[1] - distance * cos(radians(angle))


def between(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def arc(center: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    steps = int(abs(end - start) / 360 * min(12 + 3 * radius, 72)) + 2
    return [toward(center, start + (end - start) * step / steps, radius) for step in range(steps + 1)]


def curve(start: Point, *pulls: Point, end: Point) -> list[Point]:
    """A Bézier curve."""
    points = []
    for step in range(13):
        guides = [start, *pulls, end]
        while len(guides) > 1:
            guides = [between(guides[at], guides[at + 1], step / 12) for at in range(len(guides) - 1)]
        points.append(guides[0])
    return points


def polygon(center: Point, radius: float, corners: int, turn: float = 0) -> list[Point]:
    return [toward(center, turn + 360 * corner / corners, radius) for corner in range(corners)]


def rounded(width: float, height: float, radius: float) -> list[Point]:
    left, top, right, bottom = radius, radius, width - radius, height - radius
    centers = ((right, top), (right, bottom), (left, bottom), (left, top))
    return [point for at, center in enumerate(centers) for point in arc(center, radius, 90 * at, 90 * at + 90)]


def hatching(tip: Point, left: Point, right: Point, count: int, weight: float = 0.35) -> list[Shape]:
    """Shades a triangle with lines that run alongside the edge across from its tip."""
    parts = (step / (count + 1) for step in range(1, count + 1))
    return [line(between(tip, left, part), between(tip, right, part), weight=weight) for part in parts]


def placed(shapes: Iterable[Shape], x: float, y: float, across: float = 1, down: float = 1) -> list[Shape]:
    """Scaled and then moved. A negative scale mirrors, and the strokes keep their weight."""
    return [replace(one, points=tuple((x + a * across, y + b * down) for a, b in one.points)) for one in shapes]


def turned(shapes: Iterable[Shape], angle: float) -> list[Shape]:
    """About the origin."""
    c, s = cos(radians(angle)), sin(radians(angle))
    return [replace(one, points=tuple((x * c - y * s, x * s + y * c) for x, y in one.points)) for one in shapes]


def with_mirror_image(shapes: Sequence[Shape], width: float) -> list[Shape]:
    return [*shapes, *placed(shapes, width, 0, across=-1)]


def in_four_corners(shapes: Sequence[Shape], width: float, height: float) -> list[Shape]:
    top = with_mirror_image(shapes, width)
    return [*top, *placed(top, 0, height, down=-1)]


def symmetric(half: Sequence[Point]) -> list[Point]:
    """A whole outline from the half that lies to the right of x = 0."""
    return [*half, *((-x, y) for x, y in reversed(half))]
