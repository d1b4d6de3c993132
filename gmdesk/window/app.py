"""The program with its windows: the welcome screen, or one open campaign."""

import gc
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from gmdesk.games.registry import open_campaign
from gmdesk.storage import folders
from gmdesk.storage.failures import FileTrouble
from gmdesk.storage.savefile import SaveFile
from gmdesk.widgets import theme
from gmdesk.window.application import Application
from gmdesk.window.first_paint import wait_for_paint
from gmdesk.window.presence import Presence, examined
from gmdesk.window.settings import Settings
from gmdesk.window.table_window import TableWindow
from rules.refusal import Refusal

if TYPE_CHECKING:
    from gmdesk.storage.backups import Backup
    from gmdesk.window.welcome import Welcome


class Shell(QObject):
    """Keeps exactly one main window on screen."""

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self.window: Welcome | TableWindow | None = None
        self.restyle()
        QApplication.styleHints().colorSchemeChanged.connect(self.restyle)

    def restyle(self) -> None:
        text_percent = min(max(self.settings.number("text", 100), 100), 200)
        self._sheet = theme.apply(self.settings.choice("theme", theme.THEMES, "system"), text_percent)
        if self.window:
            self._dress()
        if isinstance(self.window, TableWindow):
            self.window.desk.restyled.emit()

    def _dress(self) -> None:
        """The first window is built before the style sheet is set, as every widget added under one is styled anew."""
        app = QApplication.instance()
        if isinstance(app, QApplication) and app.styleSheet() != self._sheet:
            app.setStyleSheet(self._sheet)

    def start(self, path: Path | None) -> None:
        """Open that campaign, else the last one, else the welcome screen."""
        if path:
            self.open(path, table_first=True)
            return
        for recent, presence in examined(self.settings.recent()):
            if presence is Presence.THERE:
                self.open(recent, table_first=True)
                return
            if presence is Presence.SILENT:
                again = {"Try again": partial(self.start, None)}
                self.welcome().banner.say(f"The drive that holds {recent.name} is not answering.", again)
                return
        self.welcome()

    def welcome(self) -> "Welcome":
        from gmdesk.window.welcome import Welcome

        _remember_folders(self.settings)
        window = Welcome(self.settings)
        window.chosen.connect(self.open)
        window.restore_wanted.connect(self.restore)
        self._show(window)
        return window

    def open(self, path: Path, *, table_first: bool = False) -> None:
        """At launch the table is painted first, and the menus, keys and other pages are added behind it."""
        if not self._may_leave(partial(self.open, path)):
            return
        if window := self._window_on(path):
            window.release()
        try:
            with ExitStack() as unless_shown:
                window = TableWindow(unless_shown.enter_context(open_campaign(path)), self.settings)
                if table_first:
                    self._show(window)
                    wait_for_paint(window)
                _add_features(window)
                unless_shown.pop_all()
        except Refusal as refusal:
            self.welcome().cannot_open(path, refusal)
            return
        self.settings.remember(path)
        window.left.connect(self._leave)
        window.chosen.connect(self.open)
        window.restore_wanted.connect(self.restore)
        window.restyle_wanted.connect(self.restyle)
        if not table_first:
            self._show(window)

    def _may_leave(self, anyway: Callable[[], object]) -> bool:
        return not isinstance(self.window, TableWindow) or self.window.may_close(anyway)

    def _leave(self) -> None:
        if self._may_leave(self.welcome):
            self.welcome()

    def bring_up(self, path: Path) -> None:
        """Open a campaign that the desktop has sent, unless it is open already."""
        if not self._window_on(path):
            self.open(path)

    def _window_on(self, path: Path) -> TableWindow | None:
        if isinstance(self.window, TableWindow) and self.window.desk.campaign.path.resolve() == path.resolve():
            return self.window
        return None

    def restore(self, path: Path, backup: "Backup") -> None:
        from gmdesk.storage import backups

        if not self._may_leave(partial(self.restore, path, backup)):
            return
        if isinstance(self.window, TableWindow):
            self.window.release()
        try:
            backups.restore(path, backup)
        except Refusal as refusal:
            self.welcome().banner.say(str(refusal))
        else:
            self.open(path)

    def report_fault(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For sys.excepthook. The table is only ever what the file holds, so play can go on."""
        from gmdesk import faults

        if isinstance(error, FileTrouble) and isinstance(self.window, TableWindow):
            self.window.desk.troubled.emit(str(error))
            return
        sentence = str(error) if isinstance(error, Refusal) else faults.record(error)
        if self.window:
            self.window.banner.say(sentence)

    def _show(self, window: "Welcome | TableWindow") -> None:
        old, self.window = self.window, window
        if not window.restoreGeometry(old.saveGeometry() if old else self.settings.geometry()):
            room = window.screen().availableGeometry()
            window.resize(min(room.width(), 1366), min(room.height(), 768))
            if room.height() <= 800:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        self._dress()
        window.show()
        if old:
            old.close()
            old.deleteLater()


def _add_features(window: TableWindow) -> None:
    from gmdesk.window.features import FEATURES

    _remember_folders(window.settings)
    for install in FEATURES:
        install(window)


def _remember_folders(settings: Settings) -> None:
    from gmdesk.widgets import file_dialogs

    file_dialogs.remember_in(settings)


def _refuse_if_beyond_help(path: Path) -> None:
    """With no backup to offer, whoever names a campaign on the command line is told there why it cannot be opened."""
    try:
        SaveFile(path, write=True).close()
    except Refusal:
        from gmdesk.storage import backups

        if not backups.listed(path):
            raise


def _end_on_interrupt() -> None:
    """Everything is already saved, so Ctrl+C in the terminal may simply end the program."""
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)


def run(campaign: str | None) -> None:
    path = folders.locate(campaign) if campaign else None
    # On Windows, gmdesk-window has no standard error, and leaves a refusal to the welcome screen.
    if path and sys.stderr:
        _refuse_if_beyond_help(path)
    app = Application()
    app.setApplicationName("gmdesk")
    app.setDesktopFileName("gmdesk")
    shell = Shell()
    sys.excepthook = shell.report_fault
    shell.start(path)
    app.load_icon()
    _end_on_interrupt()
    app.send_campaigns_to(shell.bring_up)
    gc.freeze()
    gc.enable()
    app.exec()
