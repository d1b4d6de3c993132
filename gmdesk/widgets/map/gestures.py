"""Carrying tokens, panning, and tracing a shape."""

from collections.abc import Callable, Sequence
from math import dist
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QApplication

from gmdesk.widgets.map.sprites import ACCENT
from gmdesk.widgets.map.view import CARRIED, LABELS, Gesture, MapView, line_pen
from rules.campaign.maps import points, tokens
from rules.core.maps import Point
from rules.views.seen_map import Token
from rules.words import dotted

HOLD_MS = 550
MOST_CORNERS = 300
Shape = Literal["rectangle", "freehand", "line"]


class Press(Gesture):
    """It is a click if the pointer stays where it is, and with `held` it may be a hold."""

    def __init__(
        self, view: MapView, start: QPointF, clicked: Callable[[], object], held: Callable[[], object] | None = None
    ) -> None:
        self.view, self.start = view, start
        self.is_drag = False
        self._clicked, self._held = clicked, held
        self._timer = QTimer(singleShot=True, interval=HOLD_MS)
        if held:
            self._timer.timeout.connect(self._hold)
            self._timer.start()

    def _hold(self) -> None:
        self.view.drop_gesture()
        if self._held:
            self._held()

    def move(self, to: QPointF) -> None:
        if not self.is_drag and (to - self.start).manhattanLength() >= QApplication.startDragDistance() / 2:
            self.is_drag = True
            self._timer.stop()
        if self.is_drag:
            self.drag(to)

    def drag(self, to: QPointF) -> None:
        """The pointer has left where it was pressed."""

    def dropped(self, at: QPointF) -> None:
        """The end of a drag."""

    def clear(self) -> None:
        self._timer.stop()

    def finish(self, at: QPointF) -> None:
        if self.is_drag:
            self.dropped(at)
        else:
            self._clicked()


class Pan(Press):
    _last: QPointF | None = None

    def drag(self, to: QPointF) -> None:
        by = (to - (self.start if self._last is None else self._last)).toPoint()
        self._last = to
        self.view.pan(-by.x(), -by.y())


class Carry(Press):
    """The first token is under the pointer. The others keep their places around it."""

    def __init__(
        self,
        view: MapView,
        start: QPointF,
        carried: Sequence[Token],
        clicked: Callable[[], object],
        put: Callable[[dict[int, Point]], object],
    ) -> None:
        super().__init__(view, start, clicked)
        self._carried, self._put = carried, put
        self._grabbed = view.point_under(start)
        (x, y), radius = carried[0].at, view.token_size / view.pixels_a_square / 4
        self._origin = view.canvas.addEllipse(x - radius, y - radius, 2 * radius, 2 * radius, QPen(ACCENT, radius / 3))
        self._label, self.words = view.add_sprite(LABELS), ""

    def _spots(self, position: QPointF) -> dict[int, Point]:
        at, (left, top, right, bottom) = self.view.point_under(position), self.view.extent
        across, down = at.x - self._grabbed.x, at.y - self._grabbed.y
        return {
            one.id: points.point(min(max(one.at.x + across, left), right), min(max(one.at.y + down, top), bottom))
            for one in self._carried
        }

    def drag(self, to: QPointF) -> None:
        view, spots = self.view, self._spots(to)
        for who, spot in spots.items():
            if item := view.token_items.get(who):
                item.setPos(*spot)
                item.setZValue(CARRIED)
        start, end = self._carried[0].at, spots[self._carried[0].id]
        self._label.setPos(*end)
        if (words := distance_in_words(view, dist(start, end))) != self.words:
            self.words = words
            view.write(self._label, words, view.token_size / 2 + 1.2 * view.text_pixels)

    def clear(self) -> None:
        super().clear()
        self.view.canvas.removeItem(self._origin)
        self.view.canvas.removeItem(self._label)
        for one in self._carried:
            self.view.put_back(one.id)

    def dropped(self, at: QPointF) -> None:
        spots = self._spots(at)
        if any(spots[one.id] != one.at for one in self._carried):
            self._put(spots)


def distance_in_words(view: MapView, squares: float) -> str:
    """'20 feet · short'."""
    within = next((ring.name for ring in view.rings if squares < ring.squares), "long" if view.rings else "")
    return dotted(tokens.length_in_words(view.feet, squares), within)


class Trace(Press):
    """It gives a rectangle's two corners, a line's two ends, or a freehand outline."""

    def __init__(
        self,
        view: MapView,
        start: QPointF,
        shape: Shape,
        traced: Callable[[list[Point]], object],
        clicked: Callable[[], object] = lambda: None,
        held: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(view, start, clicked, held)
        self._shape, self._traced = shape, traced
        self._points = [view.point_under(start)]
        self._item = view.canvas.addPath(QPainterPath(), line_pen(ACCENT, 2), QColor(240, 178, 74, 50))
        self._item.setZValue(LABELS)

    def drag(self, to: QPointF) -> None:
        at = self.view.point_under(to)
        if self._shape != "freehand":
            self._points[1:] = [at]
        elif dist(at, self._points[-1]) * self.view.pixels_a_square >= 6:
            self._points.append(at)
        corners, path = [QPointF(*one) for one in self._points], QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        if self._shape == "rectangle":
            path.addRect(QRectF(*corners).normalized())
        else:
            path.addPolygon(QPolygonF(corners))
        self._item.setPath(path)

    def clear(self) -> None:
        super().clear()
        self.view.canvas.removeItem(self._item)

    def dropped(self, at: QPointF) -> None:
        if len(self._points) > (2 if self._shape == "freehand" else 1):
            kept = self._points[:: len(self._points) // MOST_CORNERS + 1]
            self._traced([points.point(*one) for one in kept])
