"""The Cypher game's pages look like a strange instrument: dials, cut corners, circuits and a d20 in its orbits."""

from random import Random

from gmdesk.printing.look import SANS, Look
from gmdesk.printing.shapes import (
    Point,
    Shape,
    arc,
    hatching,
    in_four_corners,
    line,
    outline,
    placed,
    polygon,
    solid,
    toward,
    with_mirror_image,
)


def _chamfered(width: float, height: float, inset: float, cut: float) -> list[Point]:
    left, top, right, bottom = inset, inset, width - inset, height - inset
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    return [*upper, (right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]


def _node(center: Point, radius: float = 1.6) -> Shape:
    return outline(arc(center, radius), 0.6, "white")


def _slashes(x: float, top: float, bottom: float, count: int) -> list[Shape]:
    lean = (bottom - top) * 0.55
    slash = [solid([(0, top), (1.6, top), (1.6 + lean, bottom), (lean, bottom)])]
    return [shape for place in range(count) for shape in placed(slash, x + 4 * place, 0)]


def _d20(center: Point, radius: float) -> list[Shape]:
    rim, face = polygon(center, radius, 6), polygon(center, radius * 0.6, 3)
    shapes = [outline(rim, 1, "white"), solid(face)]
    for at, corner in enumerate(face):
        shapes += [line(corner, rim[2 * at + step]) for step in (-1, 0, 1)]
        shapes += hatching(corner, rim[2 * at], rim[2 * at + 1], 4, 0.3)
    return shapes


class Instrument(Look):
    title_fonts = ("Century Gothic", "Avenir Next", "Futura", "URW Gothic", *SANS)
    title_weight = 600
    """Qt would smear a face whose heaviest cut is demibold, if it were asked for bold."""
    heading_inset = 5
    white_headings = True
    has_emblem = True
    portrait_width = portrait_height = 64

    def border(self, width: float, height: float) -> list[Shape]:
        corner = [
            solid([(22, 74), (22, 35), (35, 22), (74, 22), (77, 25), (36.2, 25), (25, 36.2), (25, 77)]),
            line((28.5, 110), (28.5, 37.6), (37.6, 28.5), (110, 28.5), weight=0.4),
            _node((28.5, 110), 1.3),
            _node((110, 28.5), 1.3),
            solid([(22, 22), (29, 22), (22, 29)]),
        ]
        marks = range(-20, 21)
        scale = [line((25, height / 2 + 4 * at), (27.5 if at % 5 else 30.5, height / 2 + 4 * at)) for at in marks]
        edge = outline(_chamfered(width, height, 25, 11.2), 0.6)
        return [edge, *in_four_corners(corner, width, height), *with_mirror_image(scale, width)]

    def divider(self, width: float, height: float) -> list[Shape]:
        high, low, bend = height * 0.3, height * 0.75, width * 0.62
        return [
            solid([(0, high - 1), (width * 0.3, high - 1), (width * 0.3 + 1.6, high + 2), (0, high + 2)]),
            *_slashes(width * 0.3 + 2.6, high - 1, high + 2, 5),
            line((width * 0.3 + 24, high), (bend, high), (bend + low - high, low), (width - 2, low), weight=0.7),
            line((bend + 9, high), (width * 0.8, high), weight=0.4),
            _node((width * 0.8, high), 1.2),
            _node((width - 2, low)),
        ]

    def heading(self, width: float, height: float, words_end: float) -> list[Shape]:
        end, lean = words_end + 3, min(height, 16) * 0.55
        tab = solid([(0, 0), (end, 0), (end + lean, height), (0, height)])
        return [tab, line((0, height), (width - 1.5, height), weight=0.7), _node((width - 1.5, height), 1.4)]

    def panel(self, width: float, height: float) -> list[Shape]:
        cut = 7
        edge = [(0, cut), (cut, 0), (width, 0), (width, height - cut), (width - cut, height), (0, height)]
        corner = [solid([(0, 0), (cut - 2.5, 0), (0, cut - 2.5)])]
        return [outline(edge, 0.8), *corner, *placed(corner, width, height, -1, -1)]

    def portrait_opening(self, width: float, height: float) -> list[Shape]:
        return [outline(_chamfered(width, height, 3, 13), 0.5)]

    def portrait_frame(self, width: float, height: float) -> list[Shape]:
        bracket = [line((0, 23), (0, 14.8), (14.8, 0), (23, 0), weight=1.6)]
        return [*self.portrait_opening(width, height), *in_four_corners(bracket, width, height)]

    def emblem(self, width: float, height: float, *, name: str) -> list[Shape]:
        """A d20, with broken rings and moons about it."""
        dice, center = Random(name), (width / 2, height / 2)
        shapes = []
        for radius, weight in ((0.29, 0.4), (0.34, 1.8), (0.4, 0.5)):
            turn, pieces = dice.uniform(0, 360), dice.randint(2, 4)
            for piece in range(pieces):
                start = turn + 360 * piece / pieces
                end = start + dice.uniform(0.5, 0.85) * 360 / pieces
                shapes.append(line(*arc(center, width * radius, start, end), weight=weight))
                if weight < 1:
                    shapes.append(_node(toward(center, end, width * radius), dice.uniform(0.9, 2)))
        return [*shapes, *_d20(center, width * 0.25)]

    def box(self, side: float) -> list[Shape]:
        return [outline(_chamfered(side, side, 0, side * 0.22), 0.55)]

    def badge(self, side: float) -> list[Shape]:
        return [outline(polygon((side / 2, side / 2), side * 0.52, 6), 0.7)]

    def dial(self, side: float, *, points: int, spent: int) -> list[Shape]:
        center = (side / 2, side / 2)
        rim = [line(*arc(center, side * 0.485, start, start + 50), weight=1.3) for start in range(20, 360, 90)]
        for quarter in range(0, 360, 90):
            angles = range(quarter - 12, quarter + 13, 6)
            rim += [line(toward(center, at, side * 0.47), toward(center, at, side * 0.5), weight=0.4) for at in angles]
        return [*rim, outline(arc(center, side * 0.28), 0.3), *super().dial(side, points=points, spent=spent)]
