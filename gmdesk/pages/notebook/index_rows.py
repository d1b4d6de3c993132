"""The rows of the notebook's list: folders and their pages, tables, pictures, clocks, or what a search has found."""

from collections.abc import Iterable, Set
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmdesk.model.search import Found, Hit
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import em, font
from rules.core.notebook import Page
from rules.words import dotted

Index = QModelIndex | QPersistentModelIndex
MOST_INDENTS = 5


class IndexRow(NamedTuple):
    name: str
    remark: str = ""
    record: Found = None
    depth: int = 0
    folder: str = ""
    """Its path, if the row is a folder."""
    hit: Hit | None = None


def folders_above(page: Page) -> list[str]:
    """'Places', 'Places/Marsh'."""
    parts = page.folder.split("/") if page.folder else []
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]


def page_rows(pages: Iterable[Page], open_folders: Set[str] | None, pinned: int | None) -> list[IndexRow]:
    """Folders come first. With None for `open_folders`, all are open."""
    in_folder: dict[str, list[Page]] = {}
    for page in pages:
        in_folder.setdefault(page.folder, []).append(page)
    counts: dict[str, int] = {}
    for held in in_folder.values():
        for path in folders_above(held[0]):
            counts[path] = counts.get(path, 0) + len(held)
    below: dict[str, list[str]] = {}
    for path in sorted(counts, key=str.casefold):
        below.setdefault(path.rpartition("/")[0], []).append(path)
    rows: list[IndexRow] = []

    def list_folder(folder: str, depth: int) -> None:
        for path in below.get(folder, ()):
            is_open = open_folders is None or path in open_folders
            name = f"{'▾' if is_open else '▸'} {path.rpartition('/')[2]}"
            rows.append(IndexRow(name, f"{counts[path]:,}", depth=depth, folder=path))
            if is_open:
                list_folder(path, depth + 1)
        for page in sorted(in_folder.get(folder, ()), key=lambda page: page.name.casefold()):
            remark = dotted("pinned" if page.id == pinned else "", "shown" if page.shown else "")
            rows.append(IndexRow(page.name, remark, page, depth))

    list_folder("", 0)
    return rows


class IndexModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[IndexRow] = []

    def replace_rows(self, rows: list[IndexRow]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        return dotted(row.name, row.remark) if role == Qt.ItemDataRole.DisplayRole else None


class IndexDelegate(QStyledItemDelegate):
    def __init__(self, model: IndexModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, em(3.1 if self._model.rows[index.row()].hit else 1.8))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, drawn, rect = self._model.rows[index.row()], RowPainter(painter), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            has_keyboard = option.state & QStyle.StateFlag.State_HasFocus
            drawn.plate(
                rect, drawn.colors.glow, em(0.4), drawn.colors.accent_text if has_keyboard else drawn.colors.line
            )
        left = rect.left() + em(0.5 + 0.9 * min(row.depth, MOST_INDENTS))
        line = QRect(left, rect.top(), rect.right() - em(0.5) - left, em(1.8))
        remark = drawn.text(line, row.remark, drawn.small, drawn.colors.muted, right=True)
        face = drawn.bold if row.folder or row.hit else font()
        drawn.text(line.adjusted(0, 0, -remark.width() - em(0.3), 0), row.name, face, drawn.colors.text)
        if row.hit:
            drawn.text(line.translated(0, em(1.25)), row.hit.text, drawn.small, drawn.colors.muted)
