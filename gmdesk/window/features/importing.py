"""Importing and exporting from the window: by menu, and by dropping files on it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QFileDialog

from gmdesk.games.registry import plugin_of
from gmdesk.importing import SHELVES
from gmdesk.storage import folders
from gmdesk.widgets.save_dialog import ask_where
from gmdesk.window.table_window import TableWindow
from rules.core.table import Character

if TYPE_CHECKING:
    from gmdesk.importing.files import Source

_EXPORTS = {
    "export": ("Export &everything as JSON…", SHELVES, "JSON"),
    "export-party": ("Export the &party as JSON…", ("characters",), "JSON"),
    "export-bestiary": ("Export the &bestiary and encounters as JSON…", ("bestiary", "encounters"), "JSON"),
    "export-csv": ("Export the bestiary as &CSV…", ("bestiary",), "CSV"),
}


def install(window: TableWindow) -> None:
    window.command("import", "File", "&Import…", partial(_choose, window, False), "Ctrl+I")
    window.command("import-folder", "File", "Import a &folder of creature notes…", partial(_choose_folder, window))
    window.command("import-paste", "File", "Paste s&tat blocks", partial(_paste, window))
    window.command("import-campaign", "File", "Take another campaign's &bestiary…", partial(_choose, window, True))
    for name, (text, shelves, kind) in _EXPORTS.items():
        window.command(name, "File", text, partial(_export, window, shelves, kind))
    window.setAcceptDrops(True)
    window.dropped.connect(partial(review, window))


def review(window: TableWindow, paths: "Sequence[Source]") -> None:
    from gmdesk.pages.import_review import ImportReview

    back = window.pages.name if window.pages.name in window.pages.tabs.buttons else "table"

    def leave(imported: Sequence[object]) -> None:
        page = back
        if any(isinstance(record, Character) for record in imported):
            page = "table"
        elif imported:
            page = "bestiary"
        window.commands[page].trigger()

    window.pages.leave()
    window.pages.turn("import", lambda: ImportReview(window.desk, paths, leave))


def _choose(window: TableWindow, campaign: bool) -> None:
    from gmdesk.importing.files import SUFFIXES

    start, suffixes = (folders.data_folder(), (folders.SUFFIX,)) if campaign else (Path.home(), SUFFIXES)
    kinds = f"{'Campaigns' if campaign else 'Characters and foes'} (*{' *'.join(suffixes)});;All files (*)"
    if chosen := QFileDialog.getOpenFileNames(window, "Import", str(start), kinds)[0]:
        review(window, list(map(Path, chosen)))


def _choose_folder(window: TableWindow) -> None:
    if chosen := QFileDialog.getExistingDirectory(window, "Import a folder of notes", str(Path.home())):
        review(window, [Path(chosen)])


def _paste(window: TableWindow) -> None:
    """Text, or files that were copied in a file manager."""
    from gmdesk.importing.files import Pasted

    held = QApplication.clipboard().mimeData()
    if held and (paths := [Path(url.toLocalFile()) for url in held.urls() if url.isLocalFile()]):
        review(window, paths)
    elif held and held.text().strip():
        review(window, [Pasted(held.text())])
    else:
        window.banner.say("There is nothing to paste: copy a stat block first.")


def _export(window: TableWindow, shelves: tuple[str, ...], kind: str) -> None:
    from gmdesk.importing.export import export

    campaign = window.desk.campaign
    game_format = plugin_of(campaign.game).import_format(campaign.game)
    if path := ask_where(window, "Export", campaign.title, kind, f".{kind.lower()}"):
        window.desk.attempt(lambda: window.banner.say(export(campaign, game_format, path, shelves)))
