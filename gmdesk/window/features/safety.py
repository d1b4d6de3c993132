"""Copies and backups in the table window, and the way out when its file cannot be written."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from gmdesk.storage import folders, neighbours
from gmdesk.storage.failures import FileTrouble, Replaced
from gmdesk.widgets import file_dialogs
from gmdesk.window.table_window import TableWindow
from rules.refusal import Refusal

CHECK_AFTER_MS = 400
CHECK_EVERY_MS = 2000
MOST_NOTICES = 3


def install(window: TableWindow) -> None:
    window.command("save-copy", "File", "&Save a copy…", partial(_save_copy, window, False), "Ctrl+Shift+S")
    window.command("restore", "File", "&Restore a backup…", partial(_show_backups, window))
    FileWatch(window)


class FileWatch(QObject):
    """Says when the file is in trouble, without waiting for an action to fail, and backs it up on closing."""

    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self._window, self._campaign = window, window.desk.campaign
        self._played = self._troubled = self._set_aside = False
        self._last_trouble = ""
        self._notices_shown: list[str] = []
        window.desk.troubled.connect(self._action_failed)
        window.desk.changed.connect(self._saved)
        window.closing.connect(self._back_up)
        # Reading a long campaign through takes a moment, so it is done once the window is up, not at the first roll.
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        self._timer.start(CHECK_AFTER_MS)

    def _trouble(self) -> FileTrouble | None:
        try:
            self._campaign.file.check()
        except FileTrouble as trouble:
            return trouble
        return None

    def _look(self) -> None:
        """Each thing is said once, so that a notice which the GM has closed stays closed."""
        self._timer.setInterval(CHECK_EVERY_MS)
        trouble = self._trouble()
        if trouble:
            if str(trouble) != self._last_trouble:
                self._offer_a_way_out(str(trouble), trouble)
            return
        if self._last_trouble:
            self._last_trouble = ""
            self._window.banner.say()
        notices = neighbours.notices(self._campaign.path)
        news = [notice for notice in notices if notice not in self._notices_shown]
        if news and not self._window.banner.isVisible():
            self._notices_shown += news[:MOST_NOTICES]
            self._window.banner.say("\n".join(news[:MOST_NOTICES]))

    def _action_failed(self, sentence: str) -> None:
        self._offer_a_way_out(sentence, self._trouble())

    def _offer_a_way_out(self, sentence: str, trouble: FileTrouble | None) -> None:
        self._troubled = True
        self._last_trouble = str(trouble or "")
        remedies: dict[str, Callable[[], object]] = {}
        if isinstance(trouble, Replaced):
            remedies["Open the new file"] = self._open_new_file
        remedies["Go on in a copy…"] = partial(_save_copy, self._window, True)
        remedies["Restore a backup…"] = partial(_show_backups, self._window)
        self._window.banner.say(f"{sentence} Nothing more can be saved there for now.", remedies)

    def _open_new_file(self) -> None:
        try:
            self._campaign.set_aside()
        except FileTrouble as trouble:
            self._action_failed(f"This table could not be kept among the backups, so it is still open. {trouble}")
            return
        self._set_aside = True
        self._window.chosen.emit(self._campaign.path)

    def _saved(self) -> None:
        file = self._campaign.file
        if self._troubled or file.warning:
            self._window.banner.say(file.warning)
        self._played, self._troubled, self._last_trouble, file.warning = True, False, "", ""

    def _back_up(self) -> None:
        self._timer.stop()
        if self._set_aside or not (self._played or self._troubled):
            return
        with suppress(FileTrouble):
            if self._trouble():
                self._campaign.set_aside()
            else:
                self._campaign.file.back_up()


def _show_backups(window: TableWindow) -> None:
    from gmdesk.window.restore import RestoreScreen

    path = window.desk.campaign.path
    RestoreScreen(window, path, partial(window.restore_wanted.emit, path))


def _save_copy(window: TableWindow, go_on_there: bool) -> None:
    campaign = window.desk.campaign
    suggested = file_dialogs.last_folder() / folders.file_name(f"{campaign.title[:40]} copy")
    # A copy never replaces a file, so the dialog should not offer to.
    options = QFileDialog.Option.DontConfirmOverwrite
    chosen, _ = QFileDialog.getSaveFileName(
        window, "Save a copy", str(suggested), f"Campaigns (*{folders.SUFFIX})", options=options
    )
    if not chosen:
        return
    path = file_dialogs.remembered(chosen if chosen.lower().endswith(folders.SUFFIX) else chosen + folders.SUFFIX)
    try:
        campaign.save_copy(path)
    except Refusal as refusal:
        window.banner.say(str(refusal), {"Choose another place…": partial(_save_copy, window, go_on_there)})
        return
    if go_on_there:
        window.chosen.emit(path)
    else:
        window.banner.say(f"A copy is saved as {path}.")
