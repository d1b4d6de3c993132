"""The map on the shared screen. It is given only what is uncovered, and a player drags a token or taps a foe."""

from collections.abc import Callable
from functools import partial
from math import hypot

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import Brush, Region
from gmdesk.widgets.map.gestures import Carry, Press
from gmdesk.widgets.map.view import LABELS, Gesture, Ground, MapView, box_of, rect_of
from rules.core.maps import Point
from rules.views.players import View
from rules.views.seen_map import Pointing, SeenMap

MARGIN = 0.6
"""Squares around what is uncovered, so that a token at its edge is whole."""
LARGEST_SQUARE, TEXT = 110, 16
REFUSAL_MS = 2500


class TouchedMap(MapView):
    tapped = Signal(int)
    resized = Signal()

    def __init__(
        self, portrait: Callable[[str], QImage | None], move_token: Callable[[int, Point], str], parent: QWidget
    ) -> None:
        super().__init__(portrait, parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.is_locked = False
        self._move_token = move_token
        self._refusal = self.add_sprite(LABELS)
        self._fade = QTimer(self, singleShot=True, interval=REFUSAL_MS)
        self._fade.timeout.connect(self._forget_refusal)

    def begin(self, event: QMouseEvent) -> Gesture | None:
        token = self.token_under(event.position())
        if not token or self.is_locked:
            return None
        tap = partial(self.tapped.emit, token.id)
        if token.side == "foe":
            return Press(self, event.position(), tap)
        return Carry(self, event.position(), [token], tap, self._put)

    def _put(self, spots: dict[int, Point]) -> None:
        ((who, at),) = spots.items()
        if refusal := self._move_token(who, at):
            self.write(self._refusal, refusal)
            self._refusal.setPos(*self.point_under(QPointF(self.width() / 2, 2 * self.text_pixels)))
            self._refusal.show()
            self._fade.start()

    def _forget_refusal(self) -> None:
        self._refusal.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Only the GM frames it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


class MapRegion(Region):
    def __init__(
        self, parent: QWidget, portrait: Callable[[str], QImage | None], move_token: Callable[[int, Point], str]
    ) -> None:
        super().__init__(parent, "The map")
        self.view = TouchedMap(portrait, move_token, self)
        self.view.resized.connect(self._frame)
        self._seen: SeenMap | None = None
        self._framed_for: object = None
        self._pointed: Pointing | None = None
        self._is_new = True

    def show_view(self, view: View, ground: Ground | None, actor: int, target: int) -> None:
        """After it has been placed."""
        shown = self.view
        if view.map and view.showing.pointed and view.showing.pointed != self._pointed and not self._is_new:
            shown.point_out(view.showing.pointed.at)
        if not view.showing.blank:
            self._pointed, self._is_new = view.showing.pointed, False
        if not view.map:
            shown.drop_gesture()
            shown.show_ground(None)
            return
        shown.is_locked, shown.feet, shown.rings = view.showing.locked, view.map.feet, view.map.rings
        shown.text_pixels = TEXT * self.scale
        self._seen = view.map
        shown.resize(self.size())
        self._frame()
        shown.show_ground(ground)
        shown.show_tokens(view.map.tokens, [actor], target)
        up = shown.tokens.get(view.turn or 0)
        shown.ring(up.at if up and up.side != "foe" else None)
        self.setAccessibleDescription(", ".join(token.name for token in view.map.tokens))

    def _frame(self) -> None:
        if not (seen := self._seen):
            return
        wanted = seen.uncovered, seen.frame, seen.tv, self.geometry(), self.view.viewport().size(), self.scale
        if wanted == self._framed_for:
            return
        self._framed_for, shown = wanted, self.view
        around = rect_of(seen.uncovered).adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
        shown.extent = box_of(around)
        if seen.tv and seen.frame:
            # Anchored to the window, so that the order growing beside it slides nothing under the miniatures.
            display = self.screen().size()
            an_inch = hypot(display.width(), display.height()) / seen.tv
            offset = QRectF(self.geometry()).center() - QRectF(self.window().rect()).center()
            middle = rect_of(seen.frame).center() + offset / an_inch
            shown.look_at(Point(middle.x(), middle.y()), an_inch)
        elif seen.frame:
            shown.fit(seen.frame, 4 * LARGEST_SQUARE * self.scale)
        else:
            shown.fit(shown.extent, LARGEST_SQUARE * self.scale)

    def draw(self, brush: Brush) -> None:
        """Its view lies over all of it."""
