"""The d4 game's pages look like an old book of adventures: woodcut hills, vines, ribbons and four-sided dice."""

from random import Random

from gmdesk.printing.look import SERIF, Look
from gmdesk.printing.shapes import (
    Point,
    Shape,
    arc,
    between,
    curve,
    hatching,
    in_four_corners,
    line,
    outline,
    placed,
    polygon,
    solid,
    symmetric,
    toward,
    with_mirror_image,
)


def _leaf(stalk: Point, angle: float, length: float) -> Shape:
    tip = toward(stalk, angle, length)
    one_side = curve(stalk, toward(stalk, angle - 42, length * 0.6), end=tip)
    return solid(one_side + curve(tip, toward(stalk, angle + 42, length * 0.6), end=stalk))


def _vine(length: float, waves: int) -> list[Shape]:
    """It grows to the right along y = 0, and its leaves dwindle."""
    shapes, step = [], length / waves
    for wave in range(waves):
        side, size = (-1) ** wave, 7.5 - 3 * wave / waves
        stem = curve((wave * step, 0), ((wave + 0.5) * step, 3.2 * side), end=((wave + 1) * step, 0))
        shapes += [line(*stem, weight=0.6), _leaf(stem[2], 90 - 42 * side, size)]
        shapes.append(solid(arc(((wave + 0.85) * step, 3 * side), 0.6)))
    return [*shapes, _leaf((length, 0), 90, 6)]


def _caltrop(center: Point, radius: float) -> list[Shape]:
    """A d4 from above, with one face in shadow and one shaded."""
    top, right, left = polygon(center, radius, 3)
    return [
        outline((top, right, left), 0.7, "white"),
        solid((center, right, left)),
        *hatching(center, top, right, 2),
        line(center, top),
    ]


def _notched(width: float, height: float, inset: float, notch: float) -> list[Point]:
    """A rectangle with a quarter circle taken out of each corner."""
    left, top, right, bottom = inset, inset, width - inset, height - inset
    corners = ((right, top), (right, bottom), (left, bottom), (left, top))
    return [point for at, corner in enumerate(corners) for point in arc(corner, notch, 270 + 90 * at, 180 + 90 * at)]


def _arch(width: float, height: float, inset: float) -> list[Point]:
    top = arc((width / 2, width / 2), width / 2 - inset, -90, 90)
    return [*top, (width - inset, height - inset), (inset, height - inset)]


def _mountain(peak: Point, foot: float, spread: float) -> list[Shape]:
    left, right, ridge = (peak[0] - spread, foot), (peak[0] + spread, foot), (peak[0] + spread * 0.15, foot)
    snow = [between(peak, left, 0.3), between(peak, between(left, ridge, 0.4), 0.4)]
    snow += [between(peak, between(left, ridge, 0.7), 0.27), between(peak, ridge, 0.38)]
    return [
        outline((left, peak, right), 0.8, "white"),
        line(peak, ridge),
        line(*snow, weight=0.4),
        *hatching(ridge, peak, right, 8, 0.45),
    ]


def _fir(x: float, foot: float, height: float) -> Shape:
    half = [(0, -1), (0.16, -0.68), (0.07, -0.68), (0.24, -0.4), (0.11, -0.4), (0.32, -0.12), (0.04, -0.12), (0.04, 0)]
    return placed([solid(symmetric(half))], x, foot, height, height)[0]


class Woodcut(Look):
    text_fonts = title_fonts = ("Palatino Linotype", "Palatino", "Book Antiqua", "P052", *SERIF)
    heading_inset = 12
    has_emblem = True
    portrait_at_left = True
    portrait_width = 66
    portrait_height = 80
    badge_center = 0.64

    def border(self, width: float, height: float) -> list[Shape]:
        rules = [outline(_notched(width, height, 24, 13), 1.5), outline(_notched(width, height, 27, 13.5), 0.4)]
        corner = [_leaf((24, 24), angle, length) for angle, length in ((90, 10), (135, 11), (180, 10))]
        corner.append(outline(arc((24, 24), 1.8), 0.6, "white"))
        clasp = [outline(polygon((25, height / 2), 5, 4), 0.7, "white"), solid(polygon((25, height / 2), 2.4, 4))]
        return [*rules, *in_four_corners(corner, width, height), *with_mirror_image(clasp, width)]

    def divider(self, width: float, height: float) -> list[Shape]:
        middle, level, reach = width / 2, height / 2, width * 0.27
        half = placed(_vine(reach, max(int(reach / 13), 1)), middle + 9, level)
        half.append(solid([(middle + reach + 20, level - 0.5), (width, level), (middle + reach + 20, level + 0.5)]))
        return [*with_mirror_image(half, width), *_caltrop((middle, level + 1.5), 7)]

    def heading(self, width: float, height: float, words_end: float) -> list[Shape]:
        rules = [
            line((0, height), (width, height), weight=0.8),
            line((0, height + 1.6), (width, height + 1.6), weight=0.3),
        ]
        return [*_caltrop((4.5, height * 0.55), 4.8), *rules]

    def panel(self, width: float, height: float) -> list[Shape]:
        return [outline(_notched(width, height, 0, 5), 1), outline(_notched(width, height, 2, 5.2), 0.3)]

    def portrait_opening(self, width: float, height: float) -> list[Shape]:
        return [outline(_arch(width, height, 4.5), 0.7)]

    def portrait_frame(self, width: float, height: float) -> list[Shape]:
        center, radius = (width / 2, width / 2), width / 2
        joints = [line(toward(center, at, radius), toward(center, at, radius - 4.5)) for at in range(-90, -10, 20)]
        joints += [line((0, y), (4.5, y)) for y in range(int(radius) + 11, int(height) - 5, 11)]
        keystone = solid([(radius - 4.5, -1.5), (radius + 4.5, -1.5), (radius + 3, 6), (radius - 3, 6)])
        edges = [outline(_arch(width, height, 0), 1.1), *self.portrait_opening(width, height)]
        return [*edges, *with_mirror_image(joints, width), keystone]

    def emblem(self, width: float, height: float, *, name: str) -> list[Shape]:
        """A road into the mountains, under the sun."""
        dice, horizon = Random(name), height * 0.7
        sun = (width * dice.uniform(0.35, 0.65), height * dice.uniform(0.27, 0.34))
        shapes = [
            line(toward(sun, at, 9 + at % 20 / 4), toward(sun, at, height), weight=0.3) for at in range(0, 360, 10)
        ]
        shapes.append(outline(arc(sun, 6.5), 0.8, "white"))
        for across in dice.sample((0.18, 0.5, 0.82), 3):
            peak = (width * (across + dice.uniform(-0.06, 0.06)), height * dice.uniform(0.36, 0.5))
            shapes += _mountain(peak, horizon + 3, width * 0.3)
        hill = curve((0, horizon), (width * 0.3, horizon - 6), (width * 0.6, horizon + 4), end=(width, horizon - 2))
        shapes.append(outline([*hill, (width, height), (0, height)], 0.8, "white"))
        for edge in (0.36, 0.64):
            pulls = (width * 0.25, horizon + 6), (width * (edge + 0.25), horizon + 9)
            shapes.append(line(*curve(hill[6], *pulls, end=(width * edge, height)), weight=0.6))
        for across in (0.15, 0.26, 0.76, 0.86):
            shapes.append(_fir(width * across, height * dice.uniform(0.83, 0.92), dice.uniform(11, 18)))
        return shapes

    def health_box(self, side: float) -> list[Shape]:
        half = curve((0, 0.26), (0.1, -0.08), (0.52, 0), end=(0.52, 0.34))
        half += curve((0.52, 0.34), (0.52, 0.62), (0.15, 0.78), end=(0, 0.98))
        return placed([outline(symmetric(half), 0.8)], side / 2, 0, side, side)

    def badge(self, side: float) -> list[Shape]:
        top, left, right = (side * 0.5, 0), (0, side * 0.92), (side, side * 0.92)
        if side < 30:
            return [outline((top, right, left), 0.7)]
        behind, center = (side * 1.1, side * 0.6), (side * 0.5, side * 0.613)
        return [
            outline((top, behind, right), 1),
            *hatching(behind, top, right, 9, 0.45),
            outline((top, right, left), 1.5),
            outline((between(corner, center, 0.17) for corner in (top, right, left)), 0.35),
        ]

    def ribbon(self, width: float, height: float) -> list[Shape]:
        fold, drop = 11, 3.5
        tail = [(0, drop), (fold + 5, drop), (fold + 5, height + drop), (0, height + drop), (5, height / 2 + drop)]
        end = [outline(tail, 0.7, "white"), solid([(fold, height), (fold + 5, height), (fold + 5, height + drop)])]
        front = outline([(fold, 0), (width - fold, 0), (width - fold, height), (fold, height)], 0.9, "white")
        return [*with_mirror_image(end, width), front]
