"""Waiting until a window that was just shown is on the screen."""

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QWidget

LONGEST_MS = 1000
"""A window that opens minimised or on a locked screen is not painted at all."""


class _UntilPainted(QEventLoop):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, self, self.quit)
        return False


def wait_for_paint(window: QWidget) -> None:
    """Keys and clicks stay in the queue meanwhile, and are delivered in order once the main loop runs."""
    loop = _UntilPainted()
    window.installEventFilter(loop)
    QTimer.singleShot(LONGEST_MS, loop, loop.quit)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    window.removeEventFilter(loop)
