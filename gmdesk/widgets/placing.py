"""Layouts whose height follows from their width."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

UNLIMITED = 10_000
"""A width at which nothing wraps."""
Places = list[tuple[QWidget, QRect]]
MOST_LEVELS = 12


def finish_layout() -> None:
    """Qt passes a change of size up by one level in each round of events, and would paint the steps between."""
    for _ in range(MOST_LEVELS):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def height_at(widget: QWidget, width: int) -> int:
    return widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()


class WidthLayout(QLayout):
    """A subclass says where its parts go at a given width. That never depends on the size that anything has now."""

    def __init__(self, on: QWidget) -> None:
        super().__init__(on)
        self.parts: Sequence[QWidget | None] = ()
        self._known: dict[int, tuple[Places, int]] = {}
        self.setContentsMargins(0, 0, 0, 0)

    def places(self, width: int) -> Places:
        raise NotImplementedError

    def _placed(self, width: int) -> tuple[Places, int]:
        if width not in self._known:
            if len(self._known) > 20:
                self._known = {}
            places = self.places(width)
            self._known[width] = places, max((place.bottom() + 1 for _, place in places), default=0)
        return self._known[width]

    def invalidate(self) -> None:
        self._known = {}
        super().invalidate()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._placed(width)[1]

    def minimumSize(self) -> QSize:
        return QSize(0, self.heightForWidth(UNLIMITED))

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for part, place in self._placed(rect.width())[0]:
            part.setGeometry(place)

    # The parts are not wrapped in layout items, which Qt would fetch from Python one by one at every change.
    def count(self) -> int:
        return 0

    def itemAt(self, index: int) -> QLayoutItem | None:
        return None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return None
