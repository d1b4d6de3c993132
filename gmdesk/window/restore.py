"""Choosing a backup to go back to."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from gmdesk.games.registry import open_campaign
from gmdesk.storage import backups, folders
from gmdesk.storage.backups import Backup
from gmdesk.widgets.parts import STRETCH, Elided, Notice, button, column, label, row
from gmdesk.widgets.theme import em
from rules.refusal import Refusal
from rules.shared import clock
from rules.words import dotted, plain, shortened

ABOUT = (
    "A backup is made at the first change of each game night, and when the window closes. "
    "Restoring one keeps the present file in this list, so it can be brought back too."
)


def when(backup: Backup) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(backup.at)), "ddd d MMM yyyy, HH:mm")


def _described(backup: Backup) -> str:
    try:
        with open_campaign(backup.path, write=False) as campaign:
            last = [plain(entry.line.text) for entry in campaign.log(1)]
            contents = dotted(clock.time_of_day(campaign.table.clock), *last)
    except Refusal:
        contents = "Damaged"
    heading = [when(backup)]
    if backup.is_dated_ahead:
        heading.append("dated ahead of the clock")
    if backup.revision == backups.REPLACED:
        heading.append("set aside when it was replaced")
    return f"{dotted(*heading)}\n{shortened(contents, 70)}"


class RestoreScreen(QDialog):
    def __init__(self, parent: QWidget, campaign: Path, restore: Callable[[Backup], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Restore a backup")
        self._backups, self._restore = backups.listed(campaign), restore
        self.list, self.notice = QListWidget(), Notice()
        self.list.setAccessibleName("Backups")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([_described(backup) for backup in self._backups])
        self.list.setCurrentRow(0)
        self.confirm = button("Restore", self._confirm, "primary")
        self.confirm.setEnabled(bool(self._backups))
        self.confirm.setDefault(True)
        about = label(ABOUT if self._backups else f"There is no backup yet. {ABOUT}", "muted", wrap=True)
        buttons = row(STRETCH, button("Cancel", self.close), self.confirm)
        column(Elided(folders.title_of(campaign), "title"), about, self.list, self.notice, buttons, on=self, margin=1)
        self.resize(QSize(em(36), em(30)).boundedTo(parent.size()))
        self.show()

    def _confirm(self) -> None:
        backup = self._backups[self.list.currentRow()]
        if backups.is_good(backup):
            self.close()
            self._restore(backup)
        else:
            self.notice.say("That backup is damaged; choose another.")
