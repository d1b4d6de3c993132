"""The view of a map. Its scene is measured in squares, and what stands on it keeps its size in pixels."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import isqrt
from typing import Protocol

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene, QGraphicsView, QWidget

from gmdesk.widgets.map import sprites
from gmdesk.widgets.map.sprites import ACCENT, Look
from gmdesk.widgets.text import tip
from rules.core.maps import Box, Point
from rules.views.seen_map import Ring, Token
from rules.words import dotted

POINTING_MS = 2400
GROUND, PINS, TOKENS, CARRIED, LABELS = -1, 1, 2, 3, 4
"""What lies over what."""


class Ground(Protocol):
    edition: int

    def tiles(self, box: Box, pixels_a_square: float) -> list[tuple[Box, bytes]]: ...


class Gesture:
    """What the pointer does from a press to its release."""

    def move(self, to: QPointF) -> None:
        """`to` is in the viewport's pixels."""

    def finish(self, at: QPointF) -> None:
        """It is always cleared away first."""

    def clear(self) -> None:
        """Take away whatever it has drawn."""


def rect_of(box: Box) -> QRectF:
    return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))


def box_of(rect: QRectF) -> Box:
    return Box(rect.left(), rect.top(), rect.right(), rect.bottom())


def line_pen(color: QColor, width: float = 2, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """As wide at any zoom."""
    pen = QPen(color, width, style)
    pen.setCosmetic(True)
    return pen


class MapView(QGraphicsView):
    def __init__(self, portrait: Callable[[str], QImage | None], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.canvas = QGraphicsScene(self)
        self.canvas.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self.canvas)
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setBackgroundBrush(QColor("black"))
        self.text_pixels = 13.0
        """The size of labels. A token is always large enough for two such letters."""
        self.extent = Box(0, 0, 1, 1)
        """Nothing is drawn beyond it."""
        self.feet: float | None = None
        self.rings: tuple[Ring, ...] = ()
        self.tokens: dict[int, Token] = {}
        self.token_items: dict[int, QGraphicsPixmapItem] = {}
        self.gesture: Gesture | None = None
        self._portrait, self._label = portrait, lru_cache(256)(sprites.label)
        self._ground: Ground | None = None
        self._edition = 0
        self._ringed: tuple[Point | None, tuple[Ring, ...]] = None, ()
        self._drawn: dict[int, tuple[Token, Look]] = {}
        self._sheet = self.add_sprite(GROUND)
        """The ground and the rings, as large as they are on the screen. Dragging and panning only copy from it."""
        self._pointing = QVariantAnimation(self, startValue=0.0, endValue=3.0, duration=POINTING_MS)
        self._pointer = self.canvas.addEllipse(QRectF())
        self._pointer.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self._pointer.setZValue(LABELS)
        self._pointer.hide()
        self._pointing.valueChanged.connect(self._pulse)
        self._pointing.finished.connect(self._stop_pointing)

    # The camera

    @property
    def pixels_a_square(self) -> float:
        return self.transform().m11()

    def point_under(self, position: QPointF) -> Point:
        at = self.viewportTransform().inverted()[0].map(position)
        return Point(at.x(), at.y())

    def position_of(self, at: Point) -> QPoint:
        return self.mapFromScene(QPointF(*at))

    def look_at(self, middle: Point, pixels_a_square: float) -> None:
        rescaled = pixels_a_square != self.pixels_a_square
        self.setTransform(QTransform.fromScale(pixels_a_square, pixels_a_square))
        # With this much room around it, any point of the map can be brought to the middle, and none further.
        across, down = self.width() / pixels_a_square / 2, self.height() / pixels_a_square / 2
        reach = rect_of(self.extent).united(QRectF(middle.x, middle.y, 0.01, 0.01))
        self.setSceneRect(reach.adjusted(-across, -down, across, down))
        self.centerOn(*middle)
        self.redraw_ground()
        if rescaled:
            for token, look in list(self._drawn.values()):
                self._draw_token(token, look._replace(size=self.token_size))

    def fit(self, box: Box, most_pixels_a_square: float) -> None:
        rect = rect_of(box)
        fitting = min(self.width() / rect.width(), self.height() / rect.height(), most_pixels_a_square)
        self.look_at(Point(rect.center().x(), rect.center().y()), max(fitting, 0.01))

    def pan(self, across: int, down: int) -> None:
        """By pixels."""
        for bar, by in ((self.horizontalScrollBar(), across), (self.verticalScrollBar(), down)):
            bar.setValue(bar.value() + by)
        drawn = self._sheet.boundingRect().translated(self.mapFromScene(self._sheet.pos()))
        if not drawn.contains(self.rect()):
            self.redraw_ground(margin=max(self.width(), self.height()) // 3)

    # The ground

    def show_ground(self, ground: Ground | None) -> None:
        edition = ground.edition if ground else 0
        if (ground, edition) != (self._ground, self._edition):
            self._ground, self._edition = ground, edition
            self.redraw_ground()

    def redraw_ground(self, margin: int = 0) -> None:
        """What is in view, and so many pixels around it."""
        ratio, area = self.devicePixelRatioF(), QRectF(self.rect().adjusted(-margin, -margin, margin, margin))
        in_squares = self.viewportTransform().inverted()[0].mapRect(area)
        sheet = QPixmap((area.size() * ratio).toSize())
        sheet.setDevicePixelRatio(ratio)
        sheet.fill(self.backgroundBrush().color())
        part = in_squares.intersected(rect_of(self.extent))
        if self._ground and not (part.isEmpty() or sheet.isNull()):
            with QPainter(sheet) as painter:
                painter.scale(self.pixels_a_square, self.pixels_a_square)
                painter.translate(-in_squares.topLeft())
                painter.setClipRect(part)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                for box, pixels in self._ground.tiles(box_of(part), self.pixels_a_square * ratio):
                    side = isqrt(len(pixels) // 4)
                    painter.drawImage(rect_of(box), QImage(pixels, side, side, QImage.Format.Format_RGB32))
                self._draw_rings(painter)
        self._sheet.setPixmap(sheet)
        self._sheet.setPos(in_squares.topLeft())

    def ring(self, middle: Point | None) -> None:
        """Show the ranges around a point, or around none."""
        ringed = (middle, self.rings) if middle and self.rings else (None, ())
        if ringed != self._ringed:
            self._ringed = ringed
            self.redraw_ground()

    def _draw_rings(self, painter: QPainter) -> None:
        middle, rings = self._ringed
        if not middle:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipping(False)
        for ring in rings:
            is_nearest = ring is rings[0]
            width = self.text_pixels / (7 if is_nearest else 11)
            # Gold dashes on a dark line show on snow and on night alike.
            painter.setPen(line_pen(QColor(0, 0, 0, 110), width + 1.5))
            painter.setBrush(QColor(240, 178, 74, 26) if is_nearest else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(*middle), ring.squares, ring.squares)
            painter.setPen(line_pen(ACCENT, width, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(*middle), ring.squares, ring.squares)
        to_pixels = painter.transform()
        painter.resetTransform()
        # On the side where there is more map.
        side = 1 if middle.x < (self.extent.left + self.extent.right) / 2 else -1
        for ring in rings:
            if ring.squares * self.pixels_a_square > 5 * self.text_pixels:
                name = self._label(ring.name, 0.8 * self.text_pixels, self.devicePixelRatioF())
                size, on_ring = (
                    name.deviceIndependentSize(),
                    QPointF(*middle) + QPointF(0.8 * side, -0.6) * ring.squares,
                )
                painter.drawPixmap((to_pixels.map(on_ring) - QPointF(size.width(), size.height()) / 2).toPoint(), name)

    # What stands on it

    @property
    def token_size(self) -> int:
        return round(max(self.pixels_a_square * 0.86, 1.6 * self.text_pixels))

    def add_sprite(self, layer: int) -> QGraphicsPixmapItem:
        item = self.canvas.addPixmap(QPixmap())
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setZValue(layer)
        return item

    def write(self, item: QGraphicsPixmapItem, words: str, above: float = 0) -> None:
        """Make a sprite a label, so many pixels above its point."""
        pixmap = self._label(words, self.text_pixels, self.devicePixelRatioF())
        size = pixmap.deviceIndependentSize()
        item.setPixmap(pixmap)
        item.setOffset(-round(size.width() / 2), -round(size.height() / 2 + above))

    def show_tokens(
        self,
        tokens: Sequence[Token],
        selected: Collection[int] = (),
        target: int | None = None,
        unseen: Collection[int] = (),
    ) -> None:
        self.tokens = {token.id: token for token in tokens}
        for who in self.token_items.keys() - self.tokens.keys():
            self.canvas.removeItem(self.token_items.pop(who))
            del self._drawn[who]
        size = self.token_size
        for token in tokens:
            self._draw_token(token, Look(size, token.id in selected, token.id == target, token.id in unseen))

    def _draw_token(self, token: Token, look: Look) -> None:
        if self._drawn.get(token.id) == (token, look):
            return
        self._drawn[token.id] = token, look
        if token.id not in self.token_items:
            self.token_items[token.id] = self.add_sprite(TOKENS)
        item = self.token_items[token.id]
        portrait = self._portrait(token.portrait) if token.portrait else None
        pixmap = sprites.token(token, look, portrait, self.devicePixelRatioF())
        size = pixmap.deviceIndependentSize()
        item.setPixmap(pixmap)
        item.setOffset(-round(size.width() / 2), -round(size.height() / 2))
        item.setToolTip(
            tip(
                dotted(
                    token.name,
                    "hidden" if token.hidden else "",
                    "players do not see it here" if look.unseen else "",
                    *token.conditions,
                )
            )
        )
        self.put_back(token.id)

    def put_back(self, who: int) -> None:
        """Where the table has it. The fallen lie beneath, and then the upper ones, whatever order they came in."""
        if who in self.token_items:
            token = self._drawn[who][0]
            self.token_items[who].setPos(*token.at)
            self.token_items[who].setZValue(TOKENS + (0 if token.is_out else 0.5) - token.at.y / 1e6)

    def token_under(self, position: QPointF) -> Token | None:
        """The nearest that the pointer is on, and one who stands before one who has fallen."""
        at, reach = self.point_under(position), 0.55 * self.token_size / self.pixels_a_square

        def away(token: Token) -> float:
            return max(abs(token.at.x - at.x), abs(token.at.y - at.y))

        under = (token for token in self.tokens.values() if away(token) <= reach)
        return min(under, key=lambda token: (token.is_out, away(token)), default=None)

    def point_out(self, at: Point) -> None:
        self._pointer.setPos(*at)
        self._pointing.stop()
        self._pointing.start()
        self._pulse(0.0)
        self._pointer.show()

    def _pulse(self, pulses: float) -> None:
        radius = self.text_pixels * (3.6 - 3 * (pulses % 1))
        self._pointer.setRect(-radius, -radius, 2 * radius, 2 * radius)
        self._pointer.setPen(QPen(ACCENT, self.text_pixels / 3))
        self._pointer.setBrush(QColor(240, 178, 74, 70))

    def _stop_pointing(self) -> None:
        self._pointer.hide()

    # The pointer

    def begin(self, event: QMouseEvent) -> Gesture | None:
        """What a press starts."""
        return None

    def drop_gesture(self) -> Gesture | None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            gesture.clear()
        return gesture

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A second button gives up what the first began."""
        if not self.drop_gesture():
            self.gesture = self.begin(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.gesture.move(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if gesture := self.drop_gesture():
            gesture.finish(event.position())
