"""Tags as badges that wrap, so that none is ever cut."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF

from gmdesk.players.region import CENTRE, WRAP, Brush, face, width_of
from gmdesk.widgets.theme import colors
from rules.core.summary import Tag

GAP = 4


class Badges:
    """Tags laid out in rows of a width, from the top left."""

    def __init__(self, tags: Iterable[Tag], width: float, size: float) -> None:
        self.size, self.height = size, 0.0
        self.placed: list[tuple[Tag, QRectF]] = []
        left = top = 0.0
        padding = size * 0.7
        for tag in tags:
            wide = min(width_of(tag.text, size) + padding, width)
            tall = face(size)[1].boundingRect(QRectF(0, 0, wide - padding, 0), WRAP, tag.text).height() + 3
            if left and left + wide > width:
                left, top = 0, self.height + GAP
            self.placed.append((tag, QRectF(left, top, wide, tall)))
            left, self.height = left + wide + GAP, max(self.height, top + tall)

    def draw(self, brush: Brush, corner: QPointF) -> None:
        for tag, box in self.placed:
            ink, fill = colors().badge(tag.tone)
            badge, padding = box.translated(corner), self.size * 0.35
            brush.plate(badge, fill, 6)
            brush.wrapped(badge.adjusted(padding, 0, -padding, 0), tag.text, self.size, ink, CENTRE)
