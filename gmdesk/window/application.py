"""Where the program meets the desktop: starting Qt, and files that the desktop sends."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gmdesk.bundled import resource
from gmdesk.storage import folders


class Application(QApplication):
    def __init__(self) -> None:
        self._early: list[Path] = []
        self._open: Callable[[Path], None] = self._early.append
        qInstallMessageHandler(_report_start)
        # Named here, the style is the only one that Qt loads.
        super().__init__([*sys.argv[:1], "-style", "Fusion"])
        qInstallMessageHandler(None)

    def load_icon(self) -> None:
        """Drawing it in every size is slow, so this waits until the first window is up."""
        from PySide6.QtGui import QIcon

        self.setWindowIcon(QIcon(str(resource("icons", "gmdesk.svg"))))

    def send_campaigns_to(self, open_campaign: Callable[[Path], None]) -> None:
        """A campaign opened from Finder arrives as an event, perhaps while the first window is still being built."""
        self._open = open_campaign
        if self._early:
            open_campaign(self._early[-1])

    def event(self, event: QEvent) -> bool:
        # macOS also sends the words of the command line, which need not be files.
        if isinstance(event, QFileOpenEvent) and event.file().lower().endswith(folders.SUFFIX):
            self._open(Path(event.file()))
            return True
        return super().event(event)


def _report_start(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt aborts after a fatal message, whose own advice is to install the program again."""
    if kind != QtMsgType.QtFatalMsg:
        print(message, file=sys.stderr)
        return
    from gmdesk import system_libraries

    advice = system_libraries.advice(system_libraries.X11)
    print(advice or "The window cannot be opened; the cause is above.", file=sys.stderr, flush=True)
    os._exit(1)
