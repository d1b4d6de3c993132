"""Everyone at the table, in the order of the fight and with the absent last. Its selection is the desk's."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QListView, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.order.combatant_delegate import CombatantDelegate
from gmdesk.panels.order.combatant_model import CombatantModel, Index
from gmdesk.panels.order.combatant_rows import MORE
from gmdesk.widgets.parts import ENTER, Notice
from gmdesk.widgets.theme import colors, em
from rules.core.action import Action
from rules.core.table import Character, Combatant
from rules.shared import fight
from rules.shared.roster import Seat

NAME = "Order of the fight"
EMPTY = "Click + to add characters and foes."


class OrderList(QListView):
    opened = Signal(int)
    """A double click that was not on a field."""

    def __init__(self, desk: Desk, notice: Notice) -> None:
        super().__init__()
        self.desk, self._notice = desk, notice
        self.rows = CombatantModel(desk, self._reorder, notice)
        self.rows.setParent(self)
        self._delegate = CombatantDelegate(self, desk, self.rows)
        self._syncing = False
        self._appearances: dict[int, object] = {}
        self.setModel(self.rows)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName(NAME)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.MoveAction)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumSize(em(10), em(2.4))
        self.selectionModel().selectionChanged.connect(self._share_selection)
        desk.changed.connect(self.refresh)
        desk.restyled.connect(self.doItemsLayout)
        desk.aimed.connect(self.refresh)

    def listed(self) -> list[Combatant]:
        table = self.desk.table
        return [*table.order(), *(one for one in table.every(Character) if one.absent)]

    def _reorder(self, who: int, place: int) -> Action:
        table = self.desk.table
        if table.round:
            return fight.Move(who=who, place=min(place, len(table.order())))
        side = [other.id for other in table.every(type(table.combatants[who]))]
        there = self.rows.ids[place - 1]
        edge = len(side) if isinstance(table.combatants[who], Character) else 1
        return Seat(who=who, place=side.index(there) + 1 if there in side else edge)

    def refresh(self) -> None:
        listed = self.listed()
        ids, changed = [combatant.id for combatant in listed], self._changed_among(listed)
        if ids != self.rows.ids or self._delegate.heights_changed(changed):
            scroll = self.verticalScrollBar().value()
            self._syncing = True
            self.rows.set_ids(ids)
            self._delegate.forget_removed()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scroll)
        self._show_selection()
        for combatant in changed:
            self.update(self.index_of(combatant.id))

    def _changed_among(self, listed: list[Combatant]) -> list[Combatant]:
        """Those who look otherwise than when this was last asked."""
        old, self._appearances = self._appearances, {one.id: self._delegate.appearance(one) for one in listed}
        return [one for one in listed if old.get(one.id) != self._appearances[one.id]]

    def index_of(self, who: int) -> QModelIndex:
        return self.rows.index(self.rows.ids.index(who)) if who in self.rows.ids else QModelIndex()

    def _id_at(self, index: Index) -> int:
        return self.rows.ids[index.row()] if index.isValid() else 0

    def spots(self, who: int) -> dict[str, QRect]:
        return self._delegate.spots(self.visualRect(self.index_of(who)), self.desk.table.combatants[who])

    def _spot_at(self, point: QPoint) -> tuple[int, str]:
        who = self._id_at(self.indexAt(point))
        if not who:
            return 0, ""
        return who, next((key for key, rect in self.spots(who).items() if rect.contains(point)), "")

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

    def select_party(self) -> None:
        """Put the keyboard on the character who would roll."""
        if who := self.desk.character:
            self.setCurrentIndex(self.index_of(who))

    def shift(self, steps: int) -> None:
        """Move the selected one up or down."""
        if len(self.desk.selection) == 1 and (index := self.index_of(self.desk.selection[0])).isValid():
            self.rows.move(self.desk.selection[0], index.row() + steps)

    def edit_in_place(self, who: int, key: str) -> None:
        self._delegate.field_key = key
        self.edit(self.index_of(who))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab opens no editor on the next row, which may not have that field."""
        super().closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._delegate.measuring:
            self._delegate.measuring = True
            self.doItemsLayout()
        super().showEvent(event)
        self._scroll_to_active()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A new card must not push whoever is up out of sight."""
        super().resizeEvent(event)
        # Qt lays a list out again only for another height, but tags wrap by the width.
        if self._delegate.measuring and self._delegate.heights_changed(self.listed()):
            self.doItemsLayout()
        self._scroll_to_active()

    def _scroll_to_active(self) -> None:
        if (active := self.desk.table.active) and active.id in self.rows.ids and not self.desk.selection:
            self.scrollTo(self.index_of(active.id))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A right click selects without aiming, so that seeing to someone else leaves the tray as it is."""
        point = event.position().toPoint()
        who, spot = self._spot_at(point)
        if who and event.button() == Qt.MouseButton.RightButton:
            if who not in self.desk.selection:
                self.desk.select_aside(who)
        elif spot == MORE:
            self.customContextMenuRequested.emit(point)
        else:
            # A press on one of several may be the start of dragging them all. If not, Qt selects it on release.
            is_among_several = len(self.desk.selection) > 1 and who in self.desk.selection and spot != "urgent"
            super().mousePressEvent(event)
            if who and event.button() == Qt.MouseButton.LeftButton and not (event.modifiers() or is_among_several):
                self.desk.select([who], who)
                urgent = self.desk.urgent(self.desk.table.combatants[who])
                if spot == "urgent" and urgent:
                    self.desk.do(urgent.action, self._notice)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        who, spot = self._spot_at(event.position().toPoint())
        if spot not in ("", "urgent", MORE):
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
        self._delegate.to_paint = QRegion(event.region())
        super().paintEvent(event)
        # A row that is dragged is painted outside any paint event.
        self._delegate.to_paint = QRegion()
        if not self.rows.ids or (self.hasFocus() and not self.selectedIndexes() and self.currentIndex().isValid()):
            self._paint_hint()

    def _paint_hint(self) -> None:
        """The words for an empty list, or else the keyboard's place. The first `viewport()` is slow, so it waits."""
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(colors().muted))
            if self.rows.ids:
                outline = self._delegate.card_rect(self.visualRect(self.currentIndex())).adjusted(0, 0, -1, -1)
                painter.drawRoundedRect(outline, em(0.45), em(0.45))
            else:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(em(), 0, -em(), 0), flags, EMPTY)
