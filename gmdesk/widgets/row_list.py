"""A list of one-line or two-line rows that stays quick with thousands of them."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gmdesk.model.listed import Listed
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import em, font
from rules.words import dotted

Index = QModelIndex | QPersistentModelIndex
MOST_INDENTS = 5
R = TypeVar("R", bound=Listed)


class _Model(QAbstractListModel):
    def __init__(self, owner: "RowList[Any]") -> None:
        super().__init__(owner)
        self.rows: Sequence[Any] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        return dotted(row.name, row.remark) if role == Qt.ItemDataRole.DisplayRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, em(1.8 if self._model.rows[index.row()].excerpt is None else 3.1))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row: Listed = self._model.rows[index.row()]
        drawn, rect = RowPainter(painter), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            has_keyboard = option.state & QStyle.StateFlag.State_HasFocus
            outline = drawn.colors.accent_text if has_keyboard else drawn.colors.line
            drawn.plate(rect, drawn.colors.glow, em(0.4), outline)
        left = rect.left() + em(0.5 + 0.9 * min(row.depth, MOST_INDENTS))
        line = QRect(left, rect.top(), rect.right() - em(0.5) - left, em(1.8))
        face, ink = drawn.bold if row.is_bold else font(), drawn.colors.bad if row.is_faulty else drawn.colors.muted
        # The name has all that it needs, up to three quarters of the row.
        kept = min(QFontMetrics(face).horizontalAdvance(row.name) + em(1), line.width() * 3 // 4)
        room = line.adjusted(kept, 0, 0, 0)
        # Part of a figure says nothing, but the start of a folder's name or of a fault does.
        words = drawn.whole_parts(row.remark, room.width()) if " · " in row.remark and not row.is_faulty else row.remark
        remark = drawn.text(room, words, drawn.small, ink, right=True)
        drawn.text(line.adjusted(0, 0, -remark.width() - em(0.3), 0), row.name, face, drawn.colors.text)
        if row.excerpt:
            drawn.text(line.translated(0, em(1.25)), row.excerpt, drawn.small, drawn.colors.muted)


class RowList(QListView, Generic[R]):
    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self._model = _Model(self)
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self._model))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def rows(self) -> Sequence[R]:
        return self._model.rows

    @property
    def current(self) -> R | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def replace_rows(self, rows: Sequence[R]) -> None:
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()

    def point_at(self, place: int) -> None:
        """At nothing, if there is no such row."""
        self.setCurrentIndex(self._model.index(place))

    def follow_arrow(self, key: QKeyEvent) -> bool:
        """For a key that was pressed in the search above the list. Returns whether it was an arrow."""
        step = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}.get(key.key(), 0)
        if step and 0 <= self.currentIndex().row() + step < len(self.rows):
            self.point_at(self.currentIndex().row() + step)
        return bool(step)
