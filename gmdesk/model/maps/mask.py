"""Which pixels are uncovered (M3). Pillow's own polygons spill a pixel over their edge, so they are not used."""

from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from PIL import Image

from rules.campaign.maps import points
from rules.core.maps import Area, Point


class Pixels(NamedTuple):
    """A rectangle of them. `right` and `bottom` are the first that are not in it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def overlap(self, other: "Pixels") -> "Pixels | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Pixels(left, top, right, bottom) if left < right and top < bottom else None


class Scale(NamedTuple):
    """Pixels in a square."""

    across: float
    down: float


_Side = tuple[float, float, float, float]


@lru_cache(maxsize=8)
def _sides(area: Area, scale: Scale) -> list[_Side]:
    """In pixels, each from its upper end to its lower."""
    found = []
    for outline in area.outlines:
        # Rounded, so that an edge which lies between two pixels is not taken to graze one of them.
        scaled = tuple(Point(round(x * scale.across, 6), round(y * scale.down, 6)) for x, y in outline)
        for one, other in points.sides(scaled):
            found.append((*one, *other) if one.y <= other.y else (*other, *one))
    return found


def uncovered(area: Area, scale: Scale, part: Pixels) -> Image.Image:
    """White for each pixel of this part that lies wholly in the area. One that an edge passes through is black."""
    left, top, right, bottom = part
    width, height = part.size
    crossings: list[list[int]] = [[] for _ in range(height)]
    cuts: list[tuple[int, int, int]] = []
    # The sides to the left only say whether a row begins inside, so the rows where that changes are enough.
    flips = [False] * (height + 1)
    for x0, y0, x1, y1 in _sides(area, scale):
        if y1 <= top or y0 >= bottom or (x0 >= right and x1 >= right):
            continue
        first, last = max(ceil(y0 - 0.5), top), min(ceil(y1 - 0.5), bottom)
        if x0 <= left and x1 <= left:
            if first < last:
                flips[first - top] ^= True
                flips[last - top] ^= True
            continue
        slope = (x1 - x0) / (y1 - y0) if y1 > y0 else 0
        for row in range(first, last):
            crossings[row - top].append(round(x0 + (row + 0.5 - y0) * slope) - left)
        cuts += _cut_by((x0, y0, x1, y1), slope, part)
    mask, white = bytearray(width * height), b"\xff" * width
    begins_inside = False
    for row, crossed in enumerate(crossings):
        begins_inside ^= flips[row]
        ends = [0, *sorted(crossed), width] if begins_inside else [*sorted(crossed), width]
        for start, end in zip(ends[::2], ends[1::2], strict=False):
            start, end = max(start, 0), min(end, width)
            if start < end:
                mask[row * width + start : row * width + end] = white[start:end]
    for row, start, end in cuts:
        mask[row * width + start : row * width + end] = bytes(end - start)
    return Image.frombuffer("L", part.size, mask, "raw", "L", 0, 1)


def _cut_by(side: _Side, slope: float, part: Pixels) -> list[tuple[int, int, int]]:
    """The pixels that a side passes through: each row of the part, with where they start and end."""
    x0, y0, x1, y1 = side
    if x0 == x1 == floor(x0):
        return []
    left, top, right, bottom = part
    cuts = []
    for row in range(max(floor(y0), top), min(ceil(y1), bottom)):
        enters = x0 if row <= y0 else x0 + (row - y0) * slope
        leaves = x1 if row + 1 >= y1 else x0 + (row + 1 - y0) * slope
        if enters > leaves:
            enters, leaves = leaves, enters
        start, end = max(floor(enters), left), min(ceil(leaves), right)
        if start < end:
            cuts.append((row - top, start - left, end - left))
    return cuts
