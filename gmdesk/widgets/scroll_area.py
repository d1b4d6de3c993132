"""Areas that scroll up and down."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

ON, OFF = Qt.ScrollBarPolicy.ScrollBarAlwaysOn, Qt.ScrollBarPolicy.ScrollBarAlwaysOff


class ScrollArea(QScrollArea):
    """It has a bar if its content is too tall at the full width, so the bar cannot change what decides it."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(OFF)
        self.setVerticalScrollBarPolicy(OFF)

    def height_needed(self, width: int) -> int:
        content, frame = self.widget(), 2 * self.frameWidth()
        if content is None:
            return 0
        if content.hasHeightForWidth():
            return content.heightForWidth(width - frame) + frame
        return content.minimumSizeHint().height() + frame

    def choose_bar(self) -> None:
        wanted = ON if self.height_needed(self.width()) > self.height() else OFF
        if wanted != self.verticalScrollBarPolicy():
            self.setVerticalScrollBarPolicy(wanted)

    def sizeHint(self) -> QSize:
        """Qt would ask for more width while there is a bar."""
        bar = self.verticalScrollBar().sizeHint().width() if self.verticalScrollBarPolicy() == ON else 0
        return super().sizeHint() - QSize(bar, 0)

    def content_changed(self) -> None:
        self.choose_bar()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize:
            self.choose_bar()
        elif kind in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.content_changed()
        return super().event(event)


class FittedArea(ScrollArea):
    """As tall as its content, up to `most`. Its owner calls `updateGeometry` when that changes."""

    def __init__(self, content: QWidget, most: Callable[[], int]) -> None:
        super().__init__()
        self._most = most
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(1)
        self.setWidget(content)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return min(self.height_needed(width), self._most())

    def content_changed(self) -> None:
        self.updateGeometry()
        # Its layout usually makes room first, and a bar would only come and go.
        QTimer.singleShot(0, self, self.choose_bar)
