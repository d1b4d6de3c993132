"""Keeping the display awake. Nobody touches the computer while the players only watch."""

import os
import sys
from collections.abc import Callable

from PySide6.QtCore import QProcess
from PySide6.QtGui import QGuiApplication

REASON = "The player screen is open"
SCREEN_SAVER = "org.freedesktop.ScreenSaver"
ES_CONTINUOUS, ES_DISPLAY_REQUIRED = 0x80000000, 0x2


def begin() -> Callable[[], object]:
    """Returns what lets the display sleep again."""
    if QGuiApplication.platformName() == "offscreen":
        return lambda: None
    if sys.platform == "win32":
        import ctypes

        set_state = ctypes.windll.kernel32.SetThreadExecutionState
        set_state(ctypes.c_uint(ES_CONTINUOUS | ES_DISPLAY_REQUIRED))
        return lambda: set_state(ctypes.c_uint(ES_CONTINUOUS))
    elif sys.platform == "darwin":
        return _caffeinate()
    else:
        return _inhibit_screen_saver()


def _caffeinate() -> Callable[[], None]:
    process = QProcess()
    process.start("/usr/bin/caffeinate", ["-d", "-w", str(os.getpid())])

    def end() -> None:
        process.kill()
        process.waitForFinished()

    return end


def _inhibit_screen_saver() -> Callable[[], None]:
    """The desktop holds the request for as long as the connection that made it."""
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    message = QDBusMessage.createMethodCall(SCREEN_SAVER, "/org/freedesktop/ScreenSaver", SCREEN_SAVER, "Inhibit")
    message.setArguments(["gmdesk", REASON])
    QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, REASON).asyncCall(message)
    return lambda: QDBusConnection.disconnectFromBus(REASON)
