"""Bringing files into the notebook from the window, and exporting it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from gmdesk.importing.notebook import vault_export
from gmdesk.importing.notebook.vault_import import PAGE_SUFFIXES, TABLE_SUFFIXES, VaultImport
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.storage import folders
from gmdesk.widgets.banner import Banner
from rules.campaign import bestiary
from rules.campaign.notebook import gallery
from rules.refusal import Refusal

MOST_CAUSES = 4


class Transfer:
    def __init__(self, state: NotebookState, banner: Banner) -> None:
        self._state, self._campaign, self._banner = state, state.desk.campaign, banner

    def choose_vault(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self._banner, "Import a folder of notes", str(Path.home())):
            self.bring_in([Path(chosen)])

    def choose_files(self) -> None:
        self._choose("Pages, pictures and tables", (*PAGE_SUFFIXES, *gallery.SUFFIXES, *TABLE_SUFFIXES))

    def choose_pictures(self) -> None:
        self._choose("Pictures", gallery.SUFFIXES)

    def _choose(self, what: str, suffixes: Sequence[str]) -> None:
        kinds = f"{what} (*{' *'.join(suffixes)});;All files (*)"
        if chosen := QFileDialog.getOpenFileNames(self._banner, "Add to the notebook", str(Path.home()), kinds)[0]:
            self.bring_in(list(map(Path, chosen)))

    def bring_in(self, paths: Sequence[Path], replace: bool = False) -> None:
        self._saying_why_not(partial(self._bring_in, paths, replace))

    def _bring_in(self, paths: Sequence[Path], replace: bool) -> None:
        self._state.leaving.emit()
        before = self._campaign.table
        reading = VaultImport(before, paths, replace=replace)
        lines = [reading.carry_out(self._campaign), *reading.left_out[:MOST_CAUSES]]
        table = self._campaign.table
        remedies: dict[str, Callable[[], object]] = {}
        if reading.differing:
            remedies["Replace them instead"] = partial(self._replace_instead, paths, table)
        self._banner.say("\n".join(lines), remedies)
        for shelf in (table.pages, table.random_tables, table.pictures):
            if new := [record for number, record in shelf.items() if number >= before.next_id]:
                self._state.open(new[0])
                return

    def _replace_instead(self, paths: Sequence[Path], imported: object) -> None:
        self._state.leaving.emit()
        if self._campaign.table is not imported:
            self._banner.say("Something has been done since that import. Undo back to before it, and import again.")
        elif self._state.desk.attempt(self._campaign.undo):
            self.bring_in(paths, replace=True)

    def export(self) -> None:
        """Into a new folder inside the one that is chosen."""
        chosen = QFileDialog.getExistingDirectory(self._banner, "Export the notebook into", str(Path.home()))
        if not chosen:
            return
        self._state.leaving.emit()
        names = bestiary.renamings(folders.file_name(f"{self._campaign.title[:40]} notebook", ""))
        folder = next(Path(chosen, name) for name in names if not Path(chosen, name).exists())
        self._saying_why_not(lambda: self._banner.say(vault_export.export(self._campaign, folder)))

    def _saying_why_not(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Refusal as refusal:
            self._banner.say(str(refusal))
