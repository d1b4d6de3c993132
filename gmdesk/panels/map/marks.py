"""What only the GM sees on the map: pins, the names of rooms, the players' frame, and the room under the pointer."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from gmdesk.widgets.map.gestures import Press
from gmdesk.widgets.map.sprites import ACCENT
from gmdesk.widgets.map.view import LABELS, PINS, MapView, line_pen, rect_of
from rules.campaign.maps import pins, points
from rules.core.maps import Area, Box, Map, Pin, Point, Room
from rules.core.table import Encounter, Table
from rules.words import shortened

FRAME = QColor("#3f79d1")
"""It shows on light ground and on dark."""


def _sign(target: pins.Pinned) -> str:
    if isinstance(target, Encounter):
        return "▶"
    return "➜" if isinstance(target, Map) else "⚑"


def _path(area: Area) -> QPainterPath:
    path = QPainterPath()
    for outline in area.outlines:
        path.addPolygon(QPolygonF([QPointF(*at) for at in outline]))
        path.closeSubpath()
    return path


class Marks:
    def __init__(self, view: MapView) -> None:
        self._view = view
        self.pins: dict[Pin, QGraphicsPixmapItem] = {}
        self.lit: Room | None = None
        self._shown: object = None
        self._frame: QGraphicsItem | None = None
        self._light = view.canvas.addPath(QPainterPath(), line_pen(ACCENT), QColor(255, 226, 160, 70))
        self._name = view.add_sprite(LABELS)

    def show(self, table: Table, map_: Map, frame: Box | None) -> None:
        view = self._view
        labels = {pin: f"{_sign(target)} {shortened(target.name, 28)}" for pin, target in pins.on(table, map_)}
        if (labels, frame, view.text_pixels) == self._shown:
            return
        self._shown = labels, frame, view.text_pixels
        for item in filter(None, (*self.pins.values(), self._frame)):
            view.canvas.removeItem(item)
        self.pins = {pin: view.add_sprite(PINS) for pin in labels}
        for pin, item in self.pins.items():
            view.write(item, labels[pin])
            item.setPos(*pin.at)
        self._frame = view.canvas.addRect(rect_of(frame), line_pen(FRAME, 2, Qt.PenStyle.DashLine)) if frame else None

    def pin_under(self, position: QPointF) -> Pin | None:
        for pin, item in reversed(self.pins.items()):
            if item.boundingRect().contains(position - QPointF(self._view.position_of(pin.at))):
                return pin
        return None

    def light(self, room: Room | None, at: Point | None = None) -> None:
        if room is not self.lit:
            self.lit = room
            self._light.setPath(_path(room.ground) if room else QPainterPath())
            self._name.setVisible(bool(room and room.name))
            if room and room.name:
                self._view.write(self._name, shortened(room.name, 40), 1.6 * self._view.text_pixels)
        if at and self._name.isVisible():
            self._name.setPos(*at)


class CarryPin(Press):
    def __init__(
        self,
        view: MapView,
        start: QPointF,
        item: QGraphicsPixmapItem,
        clicked: Callable[[], object],
        put: Callable[[Point], object],
    ) -> None:
        super().__init__(view, start, clicked)
        self._item, self._home, self._put = item, item.pos(), put

    def _spot(self, position: QPointF) -> QPointF:
        return self._home + (position - self.start) / self.view.pixels_a_square

    def drag(self, to: QPointF) -> None:
        self._item.setPos(self._spot(to))

    def clear(self) -> None:
        super().clear()
        self._item.setPos(self._home)

    def dropped(self, at: QPointF) -> None:
        self._put(points.point(self._spot(at).x(), self._spot(at).y()))
