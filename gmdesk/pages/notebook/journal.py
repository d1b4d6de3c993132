"""The journal: what happened on each game night."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTextBrowser, QWidget

from gmdesk.model import journal
from gmdesk.panels.desk import Desk
from gmdesk.storage.writing import write_whole
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.file_dialogs import ask_where
from gmdesk.widgets.parts import Notice, button, column, menu_button
from gmdesk.widgets.text import emphasised, html
from gmdesk.widgets.theme import colors, em, font
from rules.campaign.notebook.recaps import WriteRecap
from rules.core.form import Form
from rules.core.notebook import Page
from rules.views.recap.chapters import Paragraph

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


class JournalView(QWidget):
    print_wanted = Signal(int)
    """With the night's place among them all."""
    page_made = Signal(Page)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._night = desk, journal.Night(0, 0, 0, 0, 0)
        self.text, self.notice = QTextBrowser(openLinks=False), Notice()
        self.text.setAccessibleName("Journal")
        self.text.document().setDocumentMargin(em(0.3))
        self.options = FormView(_ask)
        self._edit = button("Edit as a page", self._make_page, hint="Copy this recap to a page, which can be shown")
        more: dict[str, Callable[[], object]] = {
            "Print…": lambda: self.print_wanted.emit(self._night.number),
            "Export this night as Markdown…": lambda: self._export([self._night]),
            "Export every night as Markdown…": lambda: self._export(journal.nights(desk.campaign)),
        }
        self.options.trailing = [self._edit, menu_button("⋯", more, hint="More for this night")]
        self.options.refresh()
        column(self.options, self.notice, self.text, on=self)
        self.setFocusProxy(self.text)
        self.options.changed.connect(self._show)

    def show_night(self, number: int) -> None:
        self._night = next((one for one in journal.nights(self._desk.campaign) if one.number == number), self._night)
        self._show()

    def _paragraphs(self, night: journal.Night) -> list[Paragraph]:
        return journal.recap(self._desk.campaign, night, **self.options.value or {})

    def _show(self) -> None:
        self._edit.setEnabled(bool(self._night.played))
        story = self._paragraphs(self._night) or [Paragraph("Nothing of note happened.")]
        self.text.setHtml("".join(map(_as_html, _beginning(story))))

    def _make_page(self) -> None:
        secrets = bool(self.options.value and self.options.value["secrets"])
        if self._desk.do(WriteRecap(night=self._night.played, secrets=secrets), self.notice):
            pages = self._desk.table.pages
            self.page_made.emit(pages[max(pages)])

    def _export(self, nights: list[journal.Night]) -> None:
        title = self._desk.campaign.title
        if path := ask_where(self, "Export the journal", f"{title[:30]} journal", "Markdown", ".md"):
            text = journal.markdown(title, ((night, self._paragraphs(night)) for night in nights))
            self.notice.say()
            self._desk.attempt(lambda: write_whole(path, text.encode()), self.notice)
