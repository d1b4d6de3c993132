"""The typefaces and ornaments of a game's pages."""

from gmdesk.printing.shapes import Point, Shape, arc, line, outline, rounded

SANS = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Liberation Sans", "Nimbus Sans", "DejaVu Sans")
SERIF = ("Noto Serif", "Georgia", "Liberation Serif", "DejaVu Serif")


class Look:
    """A plain one, of which a game overrides what it likes.

    Each ornament fills a box of the given size in points, from its top left corner.
    """

    text_fonts: tuple[str, ...] = SANS
    title_fonts: tuple[str, ...] = SERIF
    """Of each list, the first that is installed is used."""
    title_weight = 700
    heading_inset: float = 0
    """The room that a heading's ornament needs before its words."""
    white_headings = False
    """Whether the ornament is black behind those words."""
    has_emblem = False
    portrait_at_left = False
    portrait_width: float = 64
    portrait_height: float = 64
    badge_center = 0.5
    """How far down a badge its figure stands."""

    def border(self, width: float, height: float) -> list[Shape]:
        """Round the whole paper. It may use what lies between 20 and 36 points from the edge."""
        return []

    def divider(self, width: float, height: float) -> list[Shape]:
        """Beneath a page's title."""
        return [line((0, height / 2), (width, height / 2), weight=1.3)]

    def heading(self, width: float, height: float, words_end: float) -> list[Shape]:
        return [line((0, height), (width, height), weight=0.6)]

    def panel(self, width: float, height: float) -> list[Shape]:
        return [outline(rounded(width, height, 5), 0.7)]

    def portrait_opening(self, width: float, height: float) -> list[Shape]:
        """One outline, to which the portrait or the emblem is trimmed."""
        return [outline(rounded(width, height, 5))]

    def portrait_frame(self, width: float, height: float) -> list[Shape]:
        return self.portrait_opening(width, height)

    def emblem(self, width: float, height: float, *, name: str) -> list[Shape]:
        """Stands in for a portrait. The same name always gives the same picture."""
        return []

    def box(self, side: float) -> list[Shape]:
        """For a pencil to cross."""
        return [outline(rounded(side, side, side / 6))]

    def health_box(self, side: float) -> list[Shape]:
        return self.box(side)

    def badge(self, side: float) -> list[Shape]:
        """Round a stat, or a face of a die."""
        return [outline(arc((side / 2, side / 2), side / 2), 0.7)]

    def ribbon(self, width: float, height: float) -> list[Shape]:
        """Behind the name of a stat."""
        return []

    def dial(self, side: float, *, points: int, spent: int) -> list[Shape]:
        """A ring with a cell for each point, in fives. The last ones are the spent ones."""
        center: Point = (side / 2, side / 2)
        if not points:
            return [outline(arc(center, side * 0.44), 0.7)]
        gap = 4
        cell = (360 - gap * len(range(0, points, 5))) / points
        cells = []
        for place in range(points):
            start = gap / 2 + place * cell + place // 5 * gap
            edge = arc(center, side * 0.44, start, start + cell) + arc(center, side * 0.31, start + cell, start)
            cells.append(outline(edge, 0.55, "black" if place >= points - spent else "none"))
        return cells


PLAIN = Look()
