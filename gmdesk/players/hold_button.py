"""A button that a stray click cannot press."""

from PySide6.QtCore import QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gmdesk.players.region import CENTRE, Brush, width_of
from gmdesk.widgets.theme import colors

HOLD_MS = 1500
TEXT = 13


class HoldButton(QAbstractButton):
    """It fills while it is held down, and letting go early does nothing."""

    held = Signal()

    def __init__(self, text: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setText(text)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.filling = QVariantAnimation(self, duration=HOLD_MS)
        self.filling.setStartValue(0.0)
        self.filling.setEndValue(1.0)
        self.filling.valueChanged.connect(self._fill)
        self.filling.finished.connect(self.held)
        self.pressed.connect(self.filling.start)
        self.released.connect(self.filling.stop)

    def _fill(self) -> None:
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(round(width_of(self.text(), TEXT)) + 24, 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with QPainter(self) as painter:
            brush = Brush(painter, 1)
            if self.isDown():
                brush.plate(QRectF(0, 0, box.width() * self.filling.currentValue(), box.height()), colors().hover, 5)
            brush.text(box, self.text(), TEXT, colors().muted, CENTRE)
