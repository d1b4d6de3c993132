"""The journal: what happened on each game night."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from gmdesk.model import journal
from gmdesk.panels.desk import Desk
from gmdesk.storage.writing import write_whole
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Box, Notice, button, column, label, row
from gmdesk.widgets.save_dialog import ask_where
from gmdesk.widgets.text import emphasised, html
from gmdesk.widgets.theme import colors, em, font
from rules.campaign.notebook.recaps import WriteRecap
from rules.core.form import Form
from rules.core.notebook import Page
from rules.views.recap.telling import Paragraph

MOST_SHOWN = 300_000
"""Characters. More would make the page slow to open."""


def _beginning(story: list[Paragraph]) -> Iterator[Paragraph]:
    room = MOST_SHOWN
    for paragraph in story:
        yield replace(paragraph, text=paragraph.text[:room])
        room -= len(paragraph.text)
        if room < 0:
            yield Paragraph("… The night goes on: an export or a print has all of it.")
            return


def _as_html(paragraph: Paragraph) -> str:
    if paragraph.heading:
        return f"<h2>{html(paragraph.text)}</h2>"
    style = f"font-size:{font(1.15).pointSizeF():.1f}pt; line-height:135%"
    if paragraph.secret:
        style += f"; color:{colors().muted}"
    return f'<p style="{style}">{emphasised(journal.marked(paragraph), colors())}</p>'


def _ask(form: Form) -> dict[str, bool]:
    return {
        "secrets": form.toggle("secrets", "With the GM's secrets"),
        "everything": form.toggle("everything", "Every roll"),
    }


class Journal(QWidget):
    def __init__(self, desk: Desk, print_night: Callable[[int], object], open_page: Callable[[Page], object]) -> None:
        super().__init__()
        self._desk, self._open_page = desk, open_page
        self._nights: list[journal.Night] = []
        self.list, self.text, self.notice = QListWidget(), QTextBrowser(openLinks=False), Notice()
        self.list.setAccessibleName("Game nights")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setAccessibleName("Journal")
        self.text.document().setDocumentMargin(em(0.8))
        self.options = FormView(_ask)
        self._edit = button("Edit as a page", self._make_page, hint="Copy this recap into the notebook")
        self.options.trailing = [
            self._edit,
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

    def _paragraphs(self, night: journal.Night) -> list[Paragraph]:
        return journal.recap(self._desk.campaign, night, **self.options.value or {})

    def _show(self) -> None:
        page = ""
        self._edit.setEnabled(any(night.played for night in self._chosen()))
        for night in self._chosen():
            page += f'<h1>Last time…</h1><p style="color:{colors().muted}">{html(night.title)}</p>'
            story = self._paragraphs(night) or [Paragraph("Nothing of note happened.")]
            page += "".join(map(_as_html, _beginning(story)))
        self.text.setHtml(page or "Fights, rests, goals and notes are retold here, once there are some.")

    def _make_page(self) -> None:
        (night,) = self._chosen()
        secrets = bool(self.options.value and self.options.value["secrets"])
        if self._desk.do(WriteRecap(night=night.played, secrets=secrets), self.notice):
            pages = self._desk.table.pages
            self._open_page(pages[max(pages)])

    def _export(self, nights: list[journal.Night]) -> None:
        title = self._desk.campaign.title
        if path := ask_where(self, "Export the journal", f"{title[:30]} journal", "Markdown", ".md"):
            text = journal.markdown(title, ((night, self._paragraphs(night)) for night in nights))
            self.notice.say()
            self._desk.attempt(lambda: write_whole(path, text.encode()), self.notice)
