"""Painting a combatant's row, and editing one of its fields in place."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, QSize
from PySide6.QtGui import QFocusEvent, QPainter, QRegion
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.order.combatant_model import CombatantModel, Index
from gmdesk.panels.order.combatant_rows import Marks, Row, draw_row, marks_of, row_of
from gmdesk.widgets.parts import PASSING_FOCUS_LOSS, LineEdit
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import SCROLL_BAR, em
from rules.core.summary import Edit
from rules.core.table import Character, Combatant

ROW_GAP = 0.22
"""In lines of text."""


class FieldEditor(LineEdit):
    def __init__(self, field: Edit, parent: QWidget) -> None:
        super().__init__(field.label, "")
        self.field = field
        self.setParent(parent)
        self.setText(str(field.value))


class CombatantDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, desk: Desk, rows: CombatantModel) -> None:
        super().__init__(view)
        self._view, self._desk, self._rows = view, desk, rows
        self.field_key = "name"
        """The field that the next editor is for."""
        self.to_paint = QRegion()
        """Between two rows that have changed, Qt would have all the others painted too."""
        self.measuring = False
        """Not until the list is first shown, as its font and its width change before that."""
        self._known: dict[int, tuple[object, Row]] = {}
        self._heights: dict[int, tuple[object, int]] = {}

    def _row(self, combatant: Combatant) -> Row:
        """A foe's is written anew only if something that it follows from has changed, as there may be hundreds."""
        table = self._desk.table
        # A character's also follows from the cards, and from whoever is helping.
        sources = (
            (table,) if isinstance(combatant, Character) else (combatant, table.clock, table.switches, table.game_file)
        )
        if combatant.id not in self._known or self._known[combatant.id][0] != sources:
            self._known[combatant.id] = sources, row_of(self._desk, combatant)
        return self._known[combatant.id][1]

    def appearance(self, combatant: Combatant) -> tuple[Row, Marks]:
        """All that a row is drawn from, so that only the rows that have changed are painted again."""
        return self._row(combatant), marks_of(self._desk, combatant)

    def _draw(self, painter: RowPainter, row_rect: QRect, combatant: Combatant) -> None:
        draw_row(painter, self.card_rect(row_rect), *self.appearance(combatant))

    def _width(self) -> int:
        # Room is left for the scroll bar even while there is none, since the heights decide whether there is one.
        return self._view.contentsRect().width() - SCROLL_BAR

    def card_rect(self, row_rect: QRect) -> QRect:
        return QRect(row_rect.left(), row_rect.top(), self._width(), row_rect.height() - em(ROW_GAP))

    def _height_of(self, combatant: Combatant, width: int) -> int:
        if not self.measuring:
            return 0
        row = self._row(combatant)
        measured = (row, width, em())
        if self._heights.get(combatant.id, (None, 0))[0] != measured:
            height = draw_row(RowPainter(None), QRect(0, 0, width, 0), row, Marks())
            self._heights[combatant.id] = measured, height
        return self._heights[combatant.id][1]

    def heights_changed(self, combatants: list[Combatant]) -> bool:
        before, width = {who: height for who, (_, height) in self._heights.items()}, self._width()
        return any(before.get(one.id) != self._height_of(one, width) for one in combatants)

    def forget_removed(self) -> None:
        self._known = {who: self._known[who] for who in self._rows.ids if who in self._known}
        self._heights = {who: self._heights[who] for who in self._rows.ids if who in self._heights}

    def spots(self, row_rect: QRect, combatant: Combatant) -> dict[str, QRect]:
        painter = RowPainter(None)
        self._draw(painter, row_rect, combatant)
        return painter.spots

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        combatant = self._rows.combatant(index)
        if combatant and (self.to_paint.isEmpty() or self.to_paint.intersects(option.rect)):
            painter.save()
            self._draw(RowPainter(painter), option.rect, combatant)
            painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        combatant = self._rows.combatant(index)
        height = self._height_of(combatant, self._width()) if combatant else 0
        return QSize(1, height + em(ROW_GAP))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        from rules.shared import editing

        combatant = self._rows.combatant(index)
        assert combatant
        fields = editing.edits(self._desk.game, self._desk.table, combatant)
        return FieldEditor(next(field for field in fields if field.key == self.field_key), parent)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """An editor is filled once, so that a change to its row does not wipe what is being typed."""

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        assert isinstance(editor, FieldEditor)
        combatant, key = self._rows.combatant(index), editor.field.key
        if combatant and (spot := self.spots(option.rect, combatant).get(key)):
            width, height = max(spot.width(), em(10 if key == "name" else 4)), editor.sizeHint().height()
            left = min(spot.left() - 6, option.rect.width() - width)
            editor.setGeometry(left, spot.center().y() - height // 2, width, height)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, FieldEditor)
        if editor.text() != str(editor.field.value):
            self._rows.setData(index, {editor.field.key: editor.text()})

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A look at another window leaves the editor open."""
        if isinstance(event, QFocusEvent) and event.reason() in PASSING_FOCUS_LOSS:
            return False
        return super().eventFilter(watched, event)
