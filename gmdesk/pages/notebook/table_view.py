"""One random table: drawing from it, and typing or pasting its rows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QStackedWidget, QTextBrowser, QWidget

from gmdesk.pages.notebook.state import NotebookState, is_same
from gmdesk.pages.table_html import rows_html
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, FacesEdit, LineEdit, Notice, button, column, label, row
from gmdesk.widgets.text import key_names
from gmdesk.widgets.theme import colors, em
from rules.campaign.notebook import random_tables, shelves, table_rows
from rules.campaign.notebook.random_tables import WriteTable
from rules.campaign.notebook.table_reading import text
from rules.core.notebook import RandomTable
from rules.refusal import Refusal
from rules.views import notebook_forms
from rules.words import counted, dotted

HINT = (
    "A row on each line, with or without its range:\n\n1-3 Rain\n4-5 Fog for {1d4} hours\n6 [[Another table]]\n\n"
    "Or paste a list, cells of a spreadsheet, a table from a PDF, or a Markdown table."
)
NEW = RandomTable(name="", die="", rows=())


class TableView(QStackedWidget):
    def __init__(self, state: NotebookState) -> None:
        super().__init__()
        self._state, self._desk = state, state.desk
        self._table, self._is_editing = NEW, False
        self._drawn: tuple[object, ...] = ()
        self.addWidget(self._reading_part())
        self.addWidget(self._editing_part())
        state.leaving.connect(self._leave)
        state.staying.connect(self._edit_again)

    def _reading_part(self) -> QWidget:
        self.facts, self.notice, self.rows = label("", "small"), Notice(), QTextBrowser(openLinks=False)
        self.rows.setAccessibleName("Rows")
        self.faces = FacesEdit()
        self.faces.setPlaceholderText("or type your dice")
        self.faces.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.faces.returnPressed.connect(self.draw)
        self.options = FormView(lambda form: notebook_forms.draw_from(form, self._table.name))
        self._remove = button("Remove", self._remove_table)
        draw = button("Draw", self.draw, "primary")
        self.options.leading = [draw, self.faces]
        self.options.trailing = [button("Edit", self.start_editing), self._remove]
        self.options.refresh()
        self.setFocusProxy(draw)
        part = QWidget()
        column(self.facts, self.options, self.notice, self.rows, on=part).setStretch(3, 1)
        return part

    def _editing_part(self) -> QWidget:
        self.name, self.die = LineEdit("Name"), LineEdit("Dice", "Dice, such as 2d6, or none")
        self.typed = QPlainTextEdit(placeholderText=HINT, tabChangesFocus=True)
        self.typed.setAccessibleName("Rows to type or paste")
        self.preview = QTextBrowser(openLinks=False)
        self.preview.setPlaceholderText("Each row's chance is shown here.")
        self.preview.setAccessibleName("The rows as they are read")
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verdict, self.refusal = label("", "muted", wrap=True), Notice()
        self.typed.textChanged.connect(self._check)
        self.die.textChanged.connect(self._check)
        self.name.returnPressed.connect(self.typed.setFocus)
        save = button("Save", self._save, "primary", key_names("Ctrl+Enter"))
        buttons = row(STRETCH, button("Cancel", self._stop_editing), save)
        part = QWidget()
        rows = row(self.typed, self.preview)
        column(row(self.name, self.die), rows, self.verdict, self.refusal, buttons, on=part).setStretch(1, 1)
        return part

    def show_table(self, table: RandomTable) -> None:
        if not is_same(table, self._table):
            self._leave()
            self.notice.say()
        self._table = table
        stock = "" if table.id else "comes with gmdesk; editing it makes your own"
        self.facts.setText(dotted(table.die, counted(len(table.rows), "row"), stock))
        self._remove.setVisible(bool(table.id))
        if (table, colors(), em()) != self._drawn:
            self._drawn = table, colors(), em()
            self.rows.setHtml(rows_html(table, 1.1))

    def draw(self) -> None:
        self.notice.say()
        self.options.refresh()
        if self.options.value and self._desk.do(self.options.value, self.notice, self.faces.text()):
            self.faces.clear()
        else:
            self.faces.mark_refused()

    def _remove_table(self) -> None:
        self._desk.do(WriteTable(table=self._table.name, remove=True), self.notice)

    def _as_stored(self) -> tuple[str, str, str]:
        """The usual dice are left out, so that they follow the rows as those are added."""
        table = self._table
        if text.is_plain_list(table):
            return table.name, "", "\n".join(row.text for row in table.rows)
        is_usual = not table.rows or table.die.removeprefix("1") == f"d{table.rows[-1].high}"
        return table.name, "" if is_usual else table.die, table_rows.written(table.rows)

    def _as_typed(self) -> tuple[str, str, str]:
        return self.name.text(), self.die.text(), self.typed.toPlainText()

    def start_editing(self) -> None:
        name, die, rows = self._state.unsaved_tables.pop(self._table.name, self._as_stored())
        self.name.setText(name)
        self.die.setText(die)
        self.typed.setPlainText(rows)
        self._is_editing = True
        self.setCurrentIndex(1)
        if name:
            self.typed.setFocus()
        else:
            self.name.setFocus()

    def _edit_again(self) -> None:
        if self.isVisible() and self._table.name in self._state.unsaved_tables:
            self.start_editing()
            self._check()

    def toggle_editing(self) -> None:
        if self._is_editing:
            self._save()
        else:
            self.start_editing()

    def _check(self) -> None:
        _, die, rows = self._as_typed()
        self.verdict.setText("")
        self.refusal.say()
        place = self.preview.verticalScrollBar().value()
        self.preview.clear()
        try:
            if rows.strip():
                read = text.read(rows, die)
                self.verdict.setText(
                    " ".join([f"Read as {counted(len(read.rows), 'row')} on {read.die}.", *read.doubts])
                )
                self.preview.setHtml(rows_html(RandomTable(name="", die=read.die, rows=read.rows)))
                self.preview.verticalScrollBar().setValue(place)
        except Refusal as refusal:
            self.refusal.say(str(refusal))

    def _write(self) -> bool:
        name, die, rows = self._as_typed()
        taken = shelves.exactly(self._desk.table.random_tables.values(), name)
        if taken and not is_same(taken, self._table):
            self.refusal.say(f"There is already a table called {taken.name}.")
            return False
        # While it is being saved, the change must not be taken for leaving the editor.
        self._is_editing = False
        action = WriteTable(table=self._table.name or name, name=name, die=die, rows=rows)
        self._is_editing = not self._desk.do(action, self.refusal)
        return not self._is_editing

    def _save(self) -> None:
        if self._as_typed() == self._as_stored() and self._table is not NEW:
            self._stop_editing()
        elif self._write():
            self.setCurrentIndex(0)
            self._state.turn_to(random_tables.named(self._desk.game, self._desk.table, self.name.text()))
            self.setFocus()

    def _stop_editing(self) -> None:
        self._is_editing = False
        self.setCurrentIndex(0)
        self.setFocus()
        self._state.turned.emit()

    def _leave(self) -> None:
        """What was typed is saved, or if it would be refused, kept for when the table is next edited."""
        if self._is_editing and not self._state.is_closed and self._as_typed() != self._as_stored():
            edited = self._table.name
            if not self._write():
                self._state.unsaved_tables[edited] = self._as_typed()
        self._is_editing = False
        self.setCurrentIndex(0)

    @property
    def is_writing_new(self) -> bool:
        return self._is_editing and self._table is NEW

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._is_editing:
            self._leave()
            self._stop_editing()
        else:
            event.ignore()
