"""Zoom and pan, by mouse, touchpad and keys."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QImage, QInputDevice, QKeyEvent, QNativeGestureEvent, QResizeEvent, QWheelEvent

from gmdesk.widgets.map.view import MapView, box_of, rect_of
from gmdesk.widgets.parts import is_plain
from gmdesk.widgets.theme import em
from rules.core.maps import Box, Point

MOST_PIXELS_A_SQUARE = 300
ZOOM_STEP = 1.25
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOMS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}


class MovableView(MapView):
    def __init__(self, portrait: Callable[[str], QImage | None]) -> None:
        super().__init__(portrait)
        self._fitted_to: QSize | None = QSize()
        """The size at which the whole map was brought into view. None once the GM has zoomed or panned."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def in_view(self) -> Box:
        return box_of(self.mapToScene(self.viewport().rect()).boundingRect())

    def fit_whole(self) -> None:
        self._fitted_to = self.size()
        self.fit(self.extent, MOST_PIXELS_A_SQUARE)

    def pan(self, across: int, down: int) -> None:
        self._fitted_to = None
        super().pan(across, down)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """The point under `about` stays there."""
        whole, middle = rect_of(self.extent), QPointF(self.width() / 2, self.height() / 2)
        least = min(self.width() / whole.width(), self.height() / whole.height(), MOST_PIXELS_A_SQUARE)
        scale = min(self.pixels_a_square * factor, MOST_PIXELS_A_SQUARE)
        if scale <= least:
            self.fit_whole()
            return
        about = middle if about is None else about
        fixed, offset = self.point_under(about), (middle - about) / scale
        self._fitted_to = None
        self.look_at(Point(fixed.x + offset.x(), fixed.y + offset.y()), scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Cards and advice come and go beneath it. Its top left stays put, so that nothing shifts under the pointer."""
        corner, scale = self.point_under(QPointF()), self.pixels_a_square
        super().resizeEvent(event)
        fitted, lowest = self._fitted_to, max((token.at.y for token in self.tokens.values()), default=0)
        hides_someone = lowest > corner.y + self.height() / scale
        if fitted is not None and (self.width() != fitted.width() or self.height() > fitted.height() or hides_someone):
            self.fit_whole()
        else:
            self.look_at(Point(corner.x + self.width() / scale / 2, corner.y + self.height() / scale / 2), scale)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl, which is how Windows sends a pinch."""
        is_touchpad = (
            event.deviceType() == QInputDevice.DeviceType.TouchPad or event.phase() != Qt.ScrollPhase.NoScrollPhase
        )
        if is_touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            by = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.pan(-by.x(), -by.y())
        elif event.angleDelta().y():
            self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())
        else:
            self.pan(-event.angleDelta().x() // 2, 0)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), self.mapFromGlobal(event.globalPosition()))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Other keys go on to the window, so digits and Enter still roll."""
        key = Qt.Key(event.key())
        if not is_plain(event):
            event.ignore()
        elif key in ARROWS:
            self.pan(*(step * em(4) for step in ARROWS[key]))
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key == Qt.Key.Key_Home:
            self.fit_whole()
        else:
            event.ignore()
