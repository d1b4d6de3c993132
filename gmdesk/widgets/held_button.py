"""A button that does what it said when it was read (T29)."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from gmdesk.widgets.text import caption, tip
from rules.views import seat

LONGEST_LABEL, END = 52, 14


class HeldButton(QPushButton):
    """While it is held it is dimmed, and takes no press. It is not disabled, which would lose the keyboard."""

    def __init__(self, on_press: Callable[[], object], role: str = "") -> None:
        super().__init__()
        self._on_press = on_press
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.release)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.clicked.connect(self.press)

    @property
    def is_held(self) -> bool:
        return self._timer.isActive()

    def set_label(self, text: str) -> None:
        """One that is too long loses its middle, as a cost stands at its end."""
        fits = len(text) <= LONGEST_LABEL
        self.setText(caption(text if fits else f"{text[: LONGEST_LABEL - END - 1]}…{text[-END:]}"))
        self.setToolTip("" if fits else tip(text))
        self.setAccessibleName(text)

    def press(self) -> None:
        if not self.is_held:
            self._on_press()

    def hold(self) -> None:
        if seat.HOLD_SECONDS:
            self._timer.start(round(seat.HOLD_SECONDS * 1000))
            self.update()

    def release(self) -> None:
        self._timer.stop()
        self.update()

    # Qt's own handlers stop to paint the button as it goes down and up, though our style draws both alike.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setDown(event.button() == Qt.MouseButton.LeftButton)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = self.isDown() and self.rect().contains(event.position().toPoint())
        self.setDown(False)
        if is_click:
            self.press()

    def paintEvent(self, event: QPaintEvent) -> None:
        too_wide_by = self.sizeHint().width() - self.width()
        if not self.is_held and too_wide_by <= 0:
            super().paintEvent(event)
            return
        # Not at the top, as a launch needs none of them, and they are slow to load.
        from PySide6.QtWidgets import QStyle, QStyleOptionButton

        option = QStyleOptionButton()
        self.initStyleOption(option)
        if self.is_held:
            option.state &= ~QStyle.StateFlag.State_Enabled
        if too_wide_by > 0:
            metrics = self.fontMetrics()
            room = metrics.horizontalAdvance(option.text) - too_wide_by
            option.text = metrics.elidedText(option.text, Qt.TextElideMode.ElideMiddle, room)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)
