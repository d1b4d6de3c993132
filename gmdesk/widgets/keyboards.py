"""Fitting the commands' keys to a Mac, and to a keyboard whose digits need Shift."""

import sys
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.parts import is_plain

DIGITS = "1234567890"
# On a Mac, Qt's Ctrl is Command and its Alt is Option.
_ON_A_MAC = {
    "Ctrl+H": "Ctrl+Shift+H",  # Command+H hides the program.
    "Ctrl+M": "Ctrl+Shift+M",  # Command+M minimises the window.
    # Option alone would type a character, such as # or [ on many keyboards.
    **{f"Alt+{key}": f"Ctrl+Alt+{key}" for key in (*DIGITS, "X")},
}
# Each system's numbers for the keys of the top row, which are the same in every layout.
_MAC_ROW = (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)
_WINDOWS_ROW = range(2, 12)
_LINUX_ROW = range(10, 20)
_CTRL_ALT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def usual_keys(declared: str) -> str:
    """A command's keys on this system, until the GM changes them."""
    return _ON_A_MAC.get(declared, declared) if sys.platform == "darwin" else declared


def _digit_on(key: QKeyEvent) -> str | None:
    if sys.platform == "darwin":
        return dict(zip(_MAC_ROW, DIGITS, strict=True)).get(key.nativeVirtualKey())
    row = _WINDOWS_ROW if sys.platform == "win32" else _LINUX_ROW
    return dict(zip(row, DIGITS, strict=True)).get(key.nativeScanCode())


class DigitRow(QObject):
    """On AZERTY, Qt takes Alt and the 1 key for Alt+&. This runs the command of Alt+1, as it would with Shift held."""

    def __init__(self, window: QWidget, commands: Mapping[str, QAction]) -> None:
        super().__init__(window)
        self._window, self._commands = window, commands

    def watch(self) -> None:
        """Call this once the window is shown. It hears the keys that are no shortcut, before a field can type them."""
        self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or is_plain(event):
            return False
        digit = _digit_on(event)
        # With AltGr, which Windows reports as Ctrl+Alt, the top row types characters such as @.
        is_alt_gr = sys.platform == "win32" and event.modifiers() == _CTRL_ALT
        if not digit or is_alt_gr:
            return False
        meant = QKeySequence(event.modifiers().value | ord(digit))
        for command in self._commands.values():
            if command.isEnabled() and meant in command.shortcuts():
                command.trigger()
                return True
        return False
