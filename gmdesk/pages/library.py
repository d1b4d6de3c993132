"""The GM's library: find an entry, read it, and copy it into the campaign."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTextBrowser, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.model.campaign import Change
from gmdesk.model.library_listing import LibraryEntry
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Elided, LineEdit, Notice, button, column, label, row
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, em
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.log import Line
from rules.words import counted, dotted, plain

Index = QModelIndex | QPersistentModelIndex
INVITATION = (
    "The library holds the abilities, cyphers, artifacts, equipment, descriptors, foci and tables of your own copy of "
    "CSRD.json. Import that file once, and every campaign on this computer can take from it."
)


class _Rows(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.entries: list[LibraryEntry] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.entries[index.row()].name if role == Qt.ItemDataRole.DisplayRole else None


class _Row(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, em(1.85) + 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, drawn = self._rows.entries[index.row()], RowPainter(painter)
        rect, selected = option.rect.adjusted(0, 0, 0, -3), bool(option.state & QStyle.StateFlag.State_Selected)
        drawn.card(rect, active=False, selected=selected, faded=False)
        line = rect.adjusted(em(0.6), 0, -em(0.6), 0)
        line.setLeft(drawn.text(line, entry.name, drawn.bold, drawn.colors.text).right() + em(0.5))
        ink = drawn.colors.bad if entry.warning else drawn.colors.muted
        drawn.text(line, dotted(entry.figure, entry.kind.lower()), drawn.small, ink, right=True)


class LibraryPage(QWidget):
    def __init__(self, desk: Desk, import_file: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._listing = desk, plugin_of(desk.game).library(desk.game)
        self.search, self.count = LineEdit("Search the library"), label("", "small")
        self.search.setClearButtonEnabled(True)
        self.kinds = FormView(self._ask_kind)
        self.rows, self.list = _Rows(self), QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Library")
        self.list.setModel(self.rows)
        self.list.setItemDelegate(_Row(self.rows))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        shelf = Box("panel", "Entries")
        role = "" if self._listing.entries else "primary"
        heading = row(Elided("LIBRARY", "caption"), STRETCH, button("Import CSRD.json…", import_file, role))
        column(heading, self.search, self.kinds, self.list, self.count, on=shelf, margin=0.7).setStretch(3, 1)

        self.name, self.text, self.notice = Elided("", "figure"), QTextBrowser(openLinks=False), Notice()
        self.text.setAccessibleName("Description")
        self.done = label("", "muted", wrap=True)
        self.form = FormView(self._ask)
        self.confirm = button("Give", self._take, "primary")
        self.form.trailing = [self.confirm]
        entry = Box("panel", "Entry")
        column(self.name, self.form, self.notice, self.done, self.text, on=entry, margin=0.7).setStretch(4, 1)

        box = row(shelf, entry, on=self)
        box.setStretch(0, 2)
        box.setStretch(1, 3)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._filter)
        self.kinds.changed.connect(self._filter)
        self.list.selectionModel().currentChanged.connect(self._show)
        self.form.changed.connect(self._offer)
        self.form.submitted.connect(self._take)
        desk.changed.connect(self._saved)
        desk.restyled.connect(self.list.doItemsLayout)
        desk.restyled.connect(self._show)
        self.kinds.refresh()

    @property
    def current(self) -> LibraryEntry | None:
        index = self.list.currentIndex()
        return self.rows.entries[index.row()] if index.isValid() else None

    def _ask_kind(self, form: Form) -> str:
        if not self._listing.kinds:
            return ""
        return form.choose("kind", "", [Choice("", "All"), *(Choice(kind, kind) for kind in self._listing.kinds)])

    def _ask(self, form: Form) -> Action | None:
        entry = self.current
        return entry.form(form, self._desk.scene()) if entry and entry.form else None

    def _filter(self) -> None:
        self.rows.beginResetModel()
        self.rows.entries = self._listing.search(self.search.text(), self.kinds.value or "")
        self.rows.endResetModel()
        shown, every = len(self.rows.entries), len(self._listing.entries)
        total = counted(every, "entry", "entries")
        self.count.setText(total if shown == every else f"{shown:,} of {total}")
        if shown:
            self.list.setCurrentIndex(self.rows.index(0))
        else:
            self._show()

    def _show(self) -> None:
        entry = self.current
        self.done.hide()
        self.form.setVisible(bool(entry and entry.form))
        self.form.reset(keep=("to", "unidentified"))
        if entry:
            self.name.setText(entry.name)
            self.confirm.setText(entry.button)
            self.text.setHtml(_described(entry))
        elif self._listing.entries:
            self.name.setText("")
            self.text.setPlainText("No entry has all of those words.")
        else:
            self.name.setText("There is no library yet")
            self.text.setPlainText(self._listing.problem or INVITATION)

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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows move through the list while the search is being typed."""
        step = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}.get(event.key())
        if not (step and self.search.hasFocus()):
            event.ignore()
        elif (index := self.rows.index(self.list.currentIndex().row() + step)).isValid():
            self.list.setCurrentIndex(index)


def _told(line: Line) -> str:
    return f"{plain(line.text)} ({line.detail})" if line.detail else plain(line.text)


def _described(entry: LibraryEntry) -> str:
    palette = colors()
    page = f'<p style="color:{palette.muted}">{html(dotted(entry.kind, entry.figure, entry.facts))}</p>'
    if entry.warning:
        page += f'<p style="color:{palette.bad}">{html(entry.warning)}</p>'
    return page + "".join(f"<p>{html(paragraph)}</p>" for paragraph in entry.text.splitlines())
