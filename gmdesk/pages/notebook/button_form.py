"""The editor's small form, which writes a typed line into the page as a button."""

from PySide6.QtCore import Signal

from gmdesk.commands import lines, written
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Box, Elided, button, column, row
from rules.core.form import Choice, Form
from rules.refusal import Refusal
from rules.views import notebook_forms

ANY_LINE = "Any typed line"


class ButtonForm(Box):
    written = Signal(str)
    """What goes into the page."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("card", "A button for the page")
        self._desk = desk
        self.form, self.reads = FormView(self._ask), Elided("", "muted")
        self.insert = button("Insert", self._insert, "primary")
        buttons = row(self.reads, button("Cancel", self.hide), self.insert)
        buttons.setStretch(0, 1)
        column(self.form, buttons, on=self, margin=0.6)
        self.form.changed.connect(self._tell)
        self.form.submitted.connect(self._insert)
        self.hide()

    def open(self) -> None:
        self.show()
        self.form.refresh()

    def _ask(self, form: Form) -> str:
        scene = self._desk.scene()
        forms = notebook_forms.page_buttons(self._desk.game, scene)
        kind = form.choose("kind", "The button will", [Choice(one, one) for one in (*forms, ANY_LINE)], menu=True)
        form.new_row()
        if kind == ANY_LINE:
            line = form.text("line", "Line", hint="wait 30").removeprefix("/")
            lines.parse(self._desk.game, scene.table, line)
        else:
            line = written.as_line(forms[kind](form, scene), scene.table)
        if "`" in line:
            raise Refusal("A button's line cannot hold a backtick.")
        return line

    def _tell(self) -> None:
        line = self.form.value
        self.reads.setText(f"It will read: {written.button_text(line)}" if line else self.form.refusal)
        self.insert.setEnabled(bool(line))

    def _insert(self) -> None:
        if self.form.value:
            self.hide()
            self.written.emit(f"`/{self.form.value}`")
