"""The journal: what happened on each game night."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from gmdesk.model import journal
from gmdesk.panels.desk import Desk
from gmdesk.storage.writing import write_whole
from gmdesk.widgets.form_view import FormView
from gmdesk.widgets.parts import Box, Notice, button, column, label, row
from gmdesk.widgets.save_dialog import ask_where
from gmdesk.widgets.text import emphasised, html
from gmdesk.widgets.theme import colors, em, font
from rules.core.form import Form

MOST_SHOWN = 300_000
"""Characters. More would make the page slow to open."""


def _beginning(story: list[str]) -> Iterator[str]:
    room = MOST_SHOWN
    for paragraph in story:
        yield paragraph[:room]
        room -= len(paragraph)
        if room < 0:
            yield "… The night goes on: an export or a print has all of it."
            return


def _ask(form: Form) -> dict[str, bool]:
    return {
        "secrets": form.toggle("secrets", "With the GM's secrets"),
        "everything": form.toggle("everything", "Every roll"),
    }


class Journal(QWidget):
    def __init__(self, desk: Desk, print_night: Callable[[int], object]) -> None:
        super().__init__()
        self._desk = desk
        self._nights: list[journal.Night] = []
        self.list, self.text, self.notice = QListWidget(), QTextBrowser(openLinks=False), Notice()
        self.list.setAccessibleName("Game nights")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setAccessibleName("Journal")
        self.text.document().setDocumentMargin(em(0.8))
        self.options = FormView(_ask)
        self.options.trailing = [
            button("Export this night…", lambda: self._export(self._chosen()), hint="As Markdown"),
            button("Export all…", lambda: self._export(self._nights), hint="As Markdown"),
            button("Print…", lambda: print_night(max(len(self._nights) - self.list.currentRow(), 1))),
        ]
        self.options.refresh()
        nights, story = Box("panel", "Game nights"), Box("panel", "Journal")
        column(label("GAME NIGHTS", "caption"), self.list, on=nights, margin=0.7)
        column(self.options, self.notice, self.text, on=story, margin=0.7)
        box = row(nights, story, on=self)
        box.setStretch(0, 1)
        box.setStretch(1, 3)
        self.setFocusProxy(self.list)
        self.list.currentRowChanged.connect(self._show)
        self.options.changed.connect(self._show)
        desk.changed.connect(self._refresh)
        desk.restyled.connect(self._show)
        self._refresh()

    def _refresh(self) -> None:
        place = max(self.list.currentRow(), 0)
        self.list.clear()
        self._nights = journal.nights(self._desk.campaign)
        self.list.addItems([night.title for night in reversed(self._nights)])
        self.list.setCurrentRow(place)
        self._show()

    def _chosen(self) -> list[journal.Night]:
        return [self._nights[-1 - self.list.currentRow()]] if self.list.currentRow() >= 0 else []

    def _paragraphs(self, night: journal.Night) -> list[str]:
        return journal.paragraphs(self._desk.campaign, night, **self.options.value or {})

    def _show(self) -> None:
        size, page = f"font-size:{font(1.15).pointSizeF():.1f}pt; line-height:135%", ""
        for night in self._chosen():
            page += f'<h1>Last time…</h1><p style="color:{colors().muted}">{html(night.title)}</p>'
            story = [emphasised(paragraph, colors()) for paragraph in _beginning(self._paragraphs(night))]
            story = story or ["Nothing of note happened."]
            page += "".join(f'<p style="{size}">{paragraph}</p>' for paragraph in story)
        self.text.setHtml(page or "Fights, rests, goals and notes are retold here, once there are some.")

    def _export(self, nights: list[journal.Night]) -> None:
        title = self._desk.campaign.title
        if path := ask_where(self, "Export the journal", f"{title[:30]} journal", "Markdown", ".md"):
            text = journal.markdown(title, ((night, self._paragraphs(night)) for night in nights))
            self.notice.say()
            self._desk.attempt(lambda: write_whole(path, text.encode()), self.notice)
