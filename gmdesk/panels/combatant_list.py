"""A list of combatants: shared selection, dragging to reorder, and editing in place."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.widgets.parts import ENTER, LineEdit, Notice
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import colors, em
from rules.core.action import Action
from rules.core.summary import Summary, Tag
from rules.core.table import Combatant
from rules.shared import conditions, editing
from rules.words import dotted

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


def tags_of(desk: Desk, combatant: Combatant, summary: Summary) -> list[Tag]:
    tags = [Tag("absent")] * combatant.absent + [Tag("hidden from players")] * combatant.hidden + [*summary.tags]
    for condition in combatant.conditions:
        tags.append(Tag(conditions.described(condition, desk.table.clock) + " (hidden)" * condition.hidden, "accent"))
    return tags


class CombatantModel(QAbstractListModel):
    """It holds only ids; rows are drawn from the table when they come into view."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.ids: list[int] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def combatant(self, index: Index) -> Combatant | None:
        return self._desk.table.combatants.get(self.ids[index.row()]) if index.isValid() else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        combatant = self.combatant(index)
        if combatant and role == Qt.ItemDataRole.DisplayRole:
            return combatant.name
        if not combatant or role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        summary = self._desk.game.summary(self._desk.table, combatant)
        meters = [f"{meter.label} {meter.value} of {meter.most}" for meter in (*summary.meters, summary.pips) if meter]
        tags = dotted(*(tag.text for tag in tags_of(self._desk, combatant, summary)))
        told = "\n".join(filter(None, (combatant.name, summary.subtitle, dotted(*meters), tags, combatant.note)))
        return tip(told) if role == Qt.ItemDataRole.ToolTipRole else told

    def set_ids(self, ids: list[int]) -> None:
        if ids != self.ids:
            self.beginResetModel()
            self.ids = ids
            self.endResetModel()


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "CombatantList") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if combatant := self._view.rows.combatant(index):
            painter.save()
            self._view.draw(RowPainter(painter), self._view.card_rect(index), combatant)
            painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        combatant = self._view.rows.combatant(index)
        return QSize(1, (self._view.height_of(combatant) if combatant else 0) + em(0.28))


class _InPlace(LineEdit):
    finished = Signal(bool)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self.finished.emit(event.key() in ENTER)
        else:
            super().keyPressEvent(event)
            event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.finished.emit(True)


class CombatantList(QListView):
    opened = Signal(int)
    """A double click that was not on a field."""

    def __init__(self, desk: Desk, name: str, empty: str, notice: Notice) -> None:
        super().__init__()
        self.desk, self._empty, self._notice = desk, empty, notice
        self.rows = CombatantModel(desk, self)
        self.editor: _InPlace | None = None
        self._pressed: tuple[int, QPoint] | None = None
        self._drop: int | None = None
        self._syncing = False
        self._heights: dict[int, tuple[object, int]] = {}
        self._looks: dict[int, object] = {}
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumSize(em(10), em(2.4))
        self.selectionModel().selectionChanged.connect(self._share_selection)
        desk.changed.connect(self.refresh)
        desk.restyled.connect(self.doItemsLayout)
        desk.aimed.connect(self._show_selection)

    def listed(self) -> list[Combatant]:
        raise NotImplementedError

    def draw(self, pen: RowPainter, rect: QRect, combatant: Combatant) -> int:
        """Returns the height that the row needs."""
        raise NotImplementedError

    def reorder(self, who: int, place: int) -> Action:
        raise NotImplementedError

    def _look(self, combatant: Combatant) -> tuple[object, ...]:
        """All that a row is drawn from, so that only the rows that have changed are measured and painted again."""
        desk, table, who = self.desk, self.desk.table, combatant.id
        carded = [card.kind for card in table.cards if card.who == who]
        return combatant, table.fight, table.clock, table.switches, carded, who in desk.selection, who == desk.target

    def height_of(self, combatant: Combatant) -> int:
        # Room is left for the scroll bar even while there is none, since these heights decide whether there is one.
        width = self.contentsRect().width() - self.verticalScrollBar().sizeHint().width()
        look = (self._look(combatant), width, em())
        if self._heights.get(combatant.id, (None, 0))[0] != look:
            self._heights[combatant.id] = look, self.draw(RowPainter(None), QRect(0, 0, width, 0), combatant)
        return self._heights[combatant.id][1]

    def refresh(self) -> None:
        scroll, current = self.verticalScrollBar().value(), self._id_at(self.currentIndex())
        listed = self.listed()
        ids = [combatant.id for combatant in listed]
        measured = () if self.uniformItemSizes() else listed
        if ids != self.rows.ids or any(self._heights.get(one.id, (0, 0))[1] != self.height_of(one) for one in measured):
            self._syncing = True
            self._heights = {who: known for who, known in self._heights.items() if who in ids}
            self.rows.set_ids(ids)
            self.doItemsLayout()
            if current in ids:
                self.selectionModel().setCurrentIndex(
                    self.index_of(current), QItemSelectionModel.SelectionFlag.NoUpdate
                )
            self.verticalScrollBar().setValue(scroll)
        self._show_selection()

    def index_of(self, who: int) -> QModelIndex:
        return self.rows.index(self.rows.ids.index(who)) if who in self.rows.ids else QModelIndex()

    def _id_at(self, index: Index) -> int:
        return self.rows.ids[index.row()] if index.isValid() else 0

    def card_rect(self, index: Index) -> QRect:
        rect = self.visualRect(index)
        return QRect(0, rect.top(), self.viewport().width(), rect.height() - em(0.28))

    def spots(self, who: int) -> dict[str, QRect]:
        pen = RowPainter(None)
        self.draw(pen, self.card_rect(self.index_of(who)), self.desk.table.combatants[who])
        return pen.spots

    def _spot_at(self, point: QPoint) -> tuple[int, str]:
        who = self._id_at(self.indexAt(point))
        return who, next((key for key, rect in self.spots(who).items() if rect.contains(point)), "") if who else ""

    def _share_selection(self) -> None:
        if not self._syncing:
            ids = [self._id_at(index) for index in sorted(self.selectedIndexes(), key=QModelIndex.row)]
            self.desk.select(ids, ids[0] if len(ids) == 1 else None)

    def _show_selection(self) -> None:
        self._syncing = True
        if {self._id_at(index) for index in self.selectedIndexes()} != set(self.desk.selection) & set(self.rows.ids):
            selection = QItemSelection()
            for index in filter(QModelIndex.isValid, map(self.index_of, self.desk.selection)):
                selection.select(index, index)
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._syncing = False
        old, self._looks = self._looks, {one.id: self._look(one) for one in self.listed()}
        for row, who in enumerate(self.rows.ids):
            if old.get(who) != self._looks.get(who):
                self.update(self.rows.index(row))

    def shift(self, steps: int) -> None:
        """Move the selected one up or down."""
        if len(self.desk.selection) == 1 and (index := self.index_of(self.desk.selection[0])).isValid():
            self._move(self.desk.selection[0], index.row() + steps)

    def _move(self, who: int, row: int) -> None:
        if who in self.rows.ids and 0 <= row < len(self.rows.ids) and row != self.rows.ids.index(who):
            self.desk.attempt(lambda: self.desk.campaign.do(self.reorder(who, row + 1)), self._notice)

    def edit_in_place(self, who: int, key: str) -> None:
        fields = editing.edits(self.desk.game, self.desk.table, self.desk.table.combatants[who])
        field, spot = next(field for field in fields if field.key == key), self.spots(who)[key]
        self.editor = editor = _InPlace(field.label, "")
        editor.setParent(self.viewport())
        width, height = max(spot.width(), em(10 if key == "name" else 4)), editor.sizeHint().height()
        editor.setGeometry(
            min(spot.left() - 6, self.viewport().width() - width), spot.center().y() - height // 2, width, height
        )
        editor.setText(str(field.value))
        editor.finished.connect(self._finisher(editor, who, key, str(field.value)))
        editor.selectAll()
        editor.show()
        editor.setFocus()

    def _finisher(self, editor: _InPlace, who: int, key: str, old: str) -> Callable[[bool], None]:
        def finish(keep: bool) -> None:
            if self.editor is editor:
                self.editor = None
                if editor.hasFocus():
                    self.setFocus()
                editor.hide()
                editor.deleteLater()
                if keep and editor.text() != old:
                    self.desk.do(editing.Set(who=who, extras={key: editor.text()}), self._notice)

        return finish

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        who, spot = self._spot_at(point)
        if who and event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._pressed = (who, point)
            self.desk.select([who], who)
            urgent = self.desk.urgent(self.desk.table.combatants[who])
            if spot == "urgent" and urgent:
                self.desk.do(urgent.action, self._notice)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and (self._drop is not None or abs(point.y() - self._pressed[1].y()) > em(0.6)):
            middles = (self.visualRect(self.rows.index(row)).center().y() for row in range(len(self.rows.ids)))
            self._drop = sum(middle < point.y() for middle in middles)
            self.scrollTo(self.rows.index(min(self._drop, len(self.rows.ids) - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        if pressed and drop is not None:
            self._move(pressed[0], drop - (drop > self.index_of(pressed[0]).row()))
            self.viewport().update()
        else:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        who, spot = self._spot_at(event.position().toPoint())
        if spot not in ("", "urgent"):
            self.edit_in_place(who, spot)
        elif who:
            self.opened.emit(who)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.desk.select(())
        elif event.key() in ENTER or event.text().isalnum():
            # These are for the tray.
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if not self.rows.ids:
                painter.setPen(QColor(colors().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(em(), 0, -em(), 0), flags, self._empty)
            elif self._drop is not None:
                above = self.card_rect(self.rows.index(self._drop - 1)).bottom() + 1 if self._drop else 0
                painter.fillRect(0, above, self.viewport().width(), 3, QColor(colors().accent_text))
            elif self.hasFocus() and not self.selectedIndexes() and self.currentIndex().isValid():
                painter.setPen(QColor(colors().muted))
                painter.drawRoundedRect(self.card_rect(self.currentIndex()).adjusted(0, 0, -1, -1), em(0.45), em(0.45))
