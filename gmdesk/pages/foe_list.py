"""The bestiary's entries, searched and filtered as you type."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import ENTER, LineEdit, column, label
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import em
from rules.campaign import bestiary
from rules.core.form import Choice, Form
from rules.core.table import Foe
from rules.words import counted, folded

Index = QModelIndex | QPersistentModelIndex


class _Searchable(Struct, frozen=True):
    """An entry with its name and all its words, folded."""

    foe: Foe
    name: str
    words: str


class _Rows(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.foes: list[Foe] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.foes)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.foes[index.row()].name if role == Qt.ItemDataRole.DisplayRole else None


class _Row(QStyledItemDelegate):
    def __init__(self, owner: "FoeList") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, em(1.85) + 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        foe, row, rect = self._owner.rows.foes[index.row()], RowPainter(painter), option.rect.adjusted(0, 0, 0, -3)
        row.card(rect, active=False, selected=bool(option.state & QStyle.StateFlag.State_Selected), faded=False)
        line = rect.adjusted(em(0.6), 0, -em(0.6), 0)
        line.setLeft(row.text(line, foe.name, row.bold, row.colors.text).right() + em(0.5))
        row.text(line, self._owner.listing.figures(foe), row.small, row.colors.muted, right=True)


class FoeList(QWidget):
    pointed = Signal()
    """Another entry is the current one."""
    chosen = Signal()
    """By Enter or a double click."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.listing = desk, plugin_of(desk.game).foe_listing()
        self._known: dict[int, Foe] | None = None
        self._all: list[_Searchable] = []
        self._tags: list[str] = []
        self._scales: list[int] = []
        self.search, self.count = LineEdit("Search the bestiary"), label("", "small")
        self.search.setClearButtonEnabled(True)
        self.filters = FormView(self._ask)
        self.rows, self.list = _Rows(self), QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Bestiary")
        self.list.setModel(self.rows)
        self.list.setItemDelegate(_Row(self))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column(self.search, self.filters, self.list, self.count, on=self).setStretch(2, 1)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(lambda: self._filter(""))
        self.search.returnPressed.connect(self.chosen)
        self.filters.changed.connect(self._keep_place)
        self.list.doubleClicked.connect(self.chosen)
        self.list.selectionModel().currentChanged.connect(self.pointed)
        desk.restyled.connect(self.list.doItemsLayout)

    @property
    def current(self) -> Foe | None:
        index = self.list.currentIndex()
        return self.rows.foes[index.row()] if index.isValid() else None

    def refresh(self, show: Foe | None = None) -> None:
        """Follow the table. An entry to `show` is made the current one, whatever was being searched for."""
        table = self._desk.table
        if table.bestiary is not self._known:
            self._known, before = table.bestiary, {id(one.foe): one for one in self._all}
            entries = bestiary.entries(self._desk.game, table)
            self._all = sorted((before.get(id(foe)) or _indexed(foe) for foe in entries), key=lambda one: one.name)
            self._tags = sorted({tag for foe in entries for tag in foe.tags})
            self._scales = sorted(set(map(self.listing.scale, entries)))
            self.filters.refresh()
        if show:
            if show not in self.rows.foes:
                self.search.clear()
                self.filters.reset()
            self._filter(show.name)

    def _ask(self, form: Form) -> tuple[str, str]:
        scale = self.listing.scale_name
        scales = [Choice("", f"Any {scale.lower()}"), *(Choice(str(one), f"{scale} {one}") for one in self._scales)]
        tags = [Choice("", "Any tag"), *(Choice(tag, tag) for tag in self._tags)]
        return form.choose("scale", "", scales, menu=True), form.choose("tag", "", tags, menu=True)

    def _keep_place(self) -> None:
        self._filter(self.current.name if self.current else "")

    def _filter(self, keep: str) -> None:
        """Those whose name starts with the search come first, then other names, then the descriptions."""
        (scale, tag), typed = self.filters.value or ("", ""), folded(self.search.text().strip())
        words, found = typed.split(), self._all
        for word in words:
            found = [one for one in found if word in one.words]
        found = sorted(found, key=lambda one: (not one.name.startswith(typed), any(w not in one.name for w in words)))
        self.rows.beginResetModel()
        self.rows.foes = [
            one.foe for one in found if scale in ("", str(self.listing.scale(one.foe))) and tag in ("", *one.foe.tags)
        ]
        self.rows.endResetModel()
        place = next((place for place, foe in enumerate(self.rows.foes) if foe.name == keep), 0)
        self.list.setCurrentIndex(self.rows.index(place))
        shown, every = len(self.rows.foes), counted(len(self._all), "entry", "entries")
        self.count.setText(every if shown == len(self._all) else f"{shown:,} of {every}")
        if not shown:
            self.pointed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows move through the list while the search is being typed."""
        step = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}.get(event.key())
        if step and self.search.hasFocus():
            if (index := self.rows.index(self.list.currentIndex().row() + step)).isValid():
                self.list.setCurrentIndex(index)
        elif event.key() in ENTER and self.list.hasFocus() and not event.isAutoRepeat():
            self.chosen.emit()
        else:
            event.ignore()


def _indexed(foe: Foe) -> _Searchable:
    return _Searchable(foe, folded(foe.name), folded(" ".join((foe.name, *foe.tags, foe.text, foe.note))))
