"""Enter that is held down presses a button once."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gmdesk.widgets.parts import ENTER


class HeldEnterGuard(QObject):
    """Each repeat would roll again, spend more XP or pass another turn."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def watch(self) -> None:
        """Call this once the window is shown."""
        self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_repeat = isinstance(event, QKeyEvent) and event.isAutoRepeat() and event.key() in ENTER
        return is_repeat and isinstance(self._window.focusWidget(), QAbstractButton)
