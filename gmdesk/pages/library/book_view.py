"""An entry of the book, with the form that copies it into the campaign."""

from PySide6.QtWidgets import QTextBrowser, QWidget

from gmdesk.model.campaign import Change
from gmdesk.model.library_listing import BookEntry
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Notice, button, column, label
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors
from rules.core.action import Action
from rules.core.form import Form
from rules.core.log import Line
from rules.words import dotted, plain


def _told(line: Line) -> str:
    return f"{plain(line.text)} ({line.detail})" if line.detail else plain(line.text)


class BookView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._entry = desk, BookEntry(name="", kind="")
        self.text, self.notice, self.done = QTextBrowser(openLinks=False), Notice(), label("", "muted", wrap=True)
        self.text.setAccessibleName("Description")
        self.form, self.confirm = FormView(self._ask), button("Give", self._take, "primary")
        self.form.trailing = [self.confirm]
        column(self.form, self.notice, self.done, self.text, on=self).setStretch(3, 1)
        self.form.changed.connect(self._offer)
        self.form.submitted.connect(self._take)
        desk.changed.connect(self._saved)

    def show_entry(self, entry: BookEntry) -> None:
        self._entry, palette = entry, colors()
        self.done.hide()
        self.form.setVisible(bool(entry.form))
        self.form.reset(keep=("to", "unidentified"))
        self.confirm.setText(entry.button)
        page = f'<p style="color:{palette.muted}">{html(dotted(entry.kind, entry.figure, entry.facts))}</p>'
        if entry.warning:
            page += f'<p style="color:{palette.bad}">{html(entry.warning)}</p>'
        self.text.setHtml(page + "".join(f"<p>{html(paragraph)}</p>" for paragraph in entry.text.splitlines()))

    def _ask(self, form: Form) -> Action | None:
        return self._entry.form(form, self._desk.scene()) if self._entry.form else None

    def _offer(self) -> None:
        self.confirm.setEnabled(self.form.value is not None)
        self.notice.say(self.form.refusal)

    def _take(self) -> None:
        if self.form.value:
            self._desk.do(self.form.value, self.notice)

    def _saved(self, change: Change) -> None:
        self.form.refresh()
        self.notice.say()
        self.done.setText(" ".join(map(_told, change.lines[:2])))
        self.done.setVisible(bool(change.lines))
