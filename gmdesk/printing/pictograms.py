"""A small picture of each kind of item, for its card."""

from typing import Literal

from gmdesk.printing.shapes import (
    Shape,
    arc,
    curve,
    hatching,
    line,
    outline,
    placed,
    polygon,
    solid,
    symmetric,
    toward,
    turned,
)

Pictogram = Literal["gear", "weapon", "ranged", "armor", "shield", "cypher", "artifact", "unknown"]

_WEIGHT = 1.1

# Each is drawn in a square from -1 to 1.


def _sword_and_axe() -> list[Shape]:
    sword = [
        outline(symmetric([(0, -1.2), (0.13, -0.98), (0.13, 0.52)]), _WEIGHT, "white"),
        line((0, -0.9), (0, 0.52)),
        solid(symmetric([(0.3, 0.52), (0.38, 0.45), (0.38, 0.56), (0.32, 0.63), (0.06, 0.63), (0.06, 0.98)])),
        outline(arc((0, 1.05), 0.1), _WEIGHT, "white"),
    ]
    blade = [(0.1, -0.92), *curve((-0.36, -1.1), (-0.62, -0.78), end=(-0.36, -0.42)), (-0.1, -0.68), (0.1, -0.68)]
    axe = [solid(symmetric([(0.05, -1.05), (0.05, 1.15)])), outline(blade, _WEIGHT, "white")]
    return [*turned(axe, -42), *turned(sword, 42)]


def _target() -> list[Shape]:
    rings = [outline(arc((0, 0), 0.8), _WEIGHT), outline(arc((0, 0), 0.5), _WEIGHT), solid(arc((0, 0), 0.2))]
    feathers = outline(symmetric([(0, -1.2), (0.14, -1.34), (0.14, -1), (0, -0.86)]), 0.8, "white")
    return [*rings, *turned([feathers, line((0, 0), (0, -1.2), weight=1.6)], 48)]


def _armor() -> list[Shape]:
    half = [*curve((0, -0.55), (0.26, -0.55), end=(0.3, -0.85)), (0.58, -0.8)]
    half += [*curve((0.58, -0.8), (0.45, -0.3), end=(0.72, -0.2)), (0.52, 0.42), (0.68, 0.78), (0, 0.92)]
    belt = solid(symmetric([(0, 0.46), (0.54, 0.36), (0.56, 0.48), (0, 0.6)]))
    rivets = [solid(arc((x, y), 0.035)) for x in (-0.28, 0.28) for y in (-0.3, -0.05, 0.2)]
    return [outline(symmetric(half), _WEIGHT), line((0, -0.55), (0, 0.92)), belt, *rivets]


def _shield() -> list[Shape]:
    edge = [outline(symmetric([(0, -0.9), *curve((0.7, -0.68), (0.78, 0.5), end=(0, 0.95))]), _WEIGHT)]
    chevron = solid(symmetric([(0, -0.35), (0.5, 0.05), (0.4, 0.3), (0, -0.02)]))
    return [*edge, outline(placed(edge, 0, 0, 0.85, 0.85)[0].points), chevron]


def _sack() -> list[Shape]:
    bag = curve((0.2, -0.42), (0.9, 0.1), (1, 0.9), end=(0, 0.85))
    neck = [(0, -0.76), (0.16, -0.9), (0.4, -0.8), (0.2, -0.52)]
    cord = solid(symmetric([(0.26, -0.54), (0.26, -0.42)]))
    folds = [line(*curve((x, -0.34), (x * 2.4, -0.1), end=(x * 2.8, 0.2))) for x in (-0.1, 0.1)]
    return [outline(symmetric(neck + bag), _WEIGHT), cord, *folds]


def _crystal() -> list[Shape]:
    top, left, front, right, bottom = (0, -0.95), (-0.48, -0.2), (0.1, -0.05), (0.48, -0.2), (0, 0.95)
    rays = [line(toward((0, 0), at, 0.68), toward((0, 0), at, 0.92), weight=0.8) for at in (55, 90, 125, 235, 270, 305)]
    facets = [line(left, front, right), line(top, front, bottom), solid((front, right, bottom))]
    return [outline((top, right, bottom, left), _WEIGHT), *facets, *hatching(front, top, right, 4), *rays]


def _amulet() -> list[Shape]:
    center = (0, 0.3)
    chain = [line(*curve((0, -0.4), (x * 0.8, -0.55), end=(x, -0.98)), weight=_WEIGHT) for x in (-0.55, 0.55)]
    star = [toward(center, 45 * point, 0.15 if point % 2 else 0.44) for point in range(8)]
    disc = [outline(arc(center, 0.64), _WEIGHT), outline(arc(center, 0.52)), solid(star)]
    return [*chain, *disc, outline(arc((0, -0.42), 0.1), _WEIGHT, "white")]


def _question_mark() -> list[Shape]:
    hook = arc((0, -0.24), 0.26, -90, 140) + curve((0.16, -0.04), (0, 0.06), end=(0, 0.24))
    return [outline(polygon((0, 0), 0.98, 4), _WEIGHT), line(*hook, weight=2.4), solid(arc((0, 0.48), 0.07))]


_DRAWINGS = {
    "gear": _sack,
    "weapon": _sword_and_axe,
    "ranged": _target,
    "armor": _armor,
    "shield": _shield,
    "cypher": _crystal,
    "artifact": _amulet,
    "unknown": _question_mark,
}


def pictogram(side: float, *, name: Pictogram) -> list[Shape]:
    half = side / 2
    return placed(_DRAWINGS[name](), half, half, half, half)
