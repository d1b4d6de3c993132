"""Copies and backups in the table window, and the way out when its file cannot be written."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog

from gmdesk.storage import folders
from gmdesk.storage.failures import FileTrouble
from gmdesk.window.table_window import TableWindow
from rules.refusal import Refusal

CHECK_AFTER_MS = 400


def install(window: TableWindow) -> None:
    desk, file = window.desk, window.desk.campaign.file
    played = troubled = False

    def offer_a_way_out(sentence: str) -> None:
        nonlocal troubled
        troubled = True
        remedies = {
            "Go on in a copy…": partial(_save_copy, window, True),
            "Restore a backup…": partial(_show_backups, window),
        }
        window.banner.say(f"{sentence} Nothing more can be saved there for now.", remedies)

    def saved() -> None:
        nonlocal played, troubled
        if troubled or file.warning:
            window.banner.say(file.warning)
        played, troubled, file.warning = True, False, ""

    def check() -> None:
        try:
            file.check()
        except FileTrouble as trouble:
            offer_a_way_out(str(trouble))

    def back_up() -> None:
        checker.stop()
        with suppress(FileTrouble):
            if played:
                file.back_up()

    window.command("save-copy", "File", "&Save a copy…", partial(_save_copy, window, False), "Ctrl+Shift+S")
    window.command("restore", "File", "&Restore a backup…", partial(_show_backups, window))
    window.menus["File"].addSeparator()
    desk.troubled.connect(offer_a_way_out)
    desk.changed.connect(saved)
    window.closing.connect(back_up)
    # Reading a long campaign through takes a moment, so it is done once the window is up, not before the first roll.
    checker = QTimer(window, singleShot=True)
    checker.timeout.connect(check)
    checker.start(CHECK_AFTER_MS)


def _show_backups(window: TableWindow) -> None:
    from gmdesk.window.restore import RestoreScreen

    path = window.desk.campaign.path
    RestoreScreen(window, path, partial(window.restore_wanted.emit, path))


def _save_copy(window: TableWindow, go_on_there: bool) -> None:
    campaign = window.desk.campaign
    suggested = Path.home() / folders.file_name(f"{campaign.title[:40]} copy")
    # A copy never replaces a file, so the dialog should not offer to.
    options = QFileDialog.Option.DontConfirmOverwrite
    chosen, _ = QFileDialog.getSaveFileName(
        window, "Save a copy", str(suggested), f"Campaigns (*{folders.SUFFIX})", options=options
    )
    if not chosen:
        return
    path = Path(chosen if chosen.lower().endswith(folders.SUFFIX) else chosen + folders.SUFFIX)
    try:
        campaign.save_copy(path)
    except Refusal as refusal:
        window.banner.say(str(refusal), {"Choose another place…": partial(_save_copy, window, go_on_there)})
        return
    if go_on_there:
        window.chosen.emit(path)
    else:
        window.banner.say(f"A copy is saved as {path}.")
