"""The second half of a double click goes to the control that had the first, or nowhere."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QWidget


def _identity(widget: QWidget | None) -> list[str]:
    """By names, as a page makes its buttons anew after each action. An object name stands in for a changing label."""
    names = []
    while widget:
        text = widget.text() if isinstance(widget, QAbstractButton) else ""
        names += [type(widget).__name__, widget.objectName() or widget.accessibleName() or text]
        widget = widget.parentWidget()
    return names


class DoubleClickGuard(QObject):
    """A click may close a card or a form, which leaves another control under the pointer."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._first: list[str] = []
        self._second: list[str] = []

    def watch(self) -> None:
        """Call this once the window is shown."""
        self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The window hears both presses and then the double click. Widgets are not given the second press.
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._first, self._second = self._second, _identity(self._window.childAt(event.position().toPoint()))
        return event.type() == QEvent.Type.MouseButtonDblClick and self._first != self._second
