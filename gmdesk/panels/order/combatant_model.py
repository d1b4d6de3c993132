"""Combatants as an item model. An edit or a drop becomes an action, and the rows then follow the table."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt

from gmdesk.panels.desk import Desk
from gmdesk.widgets.parts import Notice
from gmdesk.widgets.text import tip
from rules.core.action import Action
from rules.core.summary import Summary, Tag
from rules.core.table import Character, Combatant
from rules.shared import conditions
from rules.shared.belongings import active, standing
from rules.words import dotted, shortened

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
MIME_TYPE = "application/x-gmdesk-combatant"


def tags_of(desk: Desk, combatant: Combatant, summary: Summary) -> list[Tag]:
    tags = []
    if combatant.absent:
        tags.append(Tag("absent"))
    if combatant.side == "ally":
        tags.append(Tag("ally", "good"))
    if combatant.side != "pc" and combatant.out:
        tags.append(Tag(combatant.state))
    if combatant.hidden:
        tags.append(Tag("hidden"))
    tags += summary.tags
    for condition in combatant.conditions:
        text = conditions.described(condition, desk.table.clock)
        tags.append(Tag(f"{text} (hidden)" if condition.hidden else text, "accent"))
    return tags


class CombatantModel(QAbstractListModel):
    """It holds only ids; rows are drawn from the table when they come into view."""

    def __init__(self, desk: Desk, reorder: Callable[[int, int], Action], notice: Notice) -> None:
        """`reorder` makes the action that moves someone to a place, counted from 1."""
        super().__init__()
        self._desk, self._reorder, self._notice = desk, reorder, notice
        self.ids: list[int] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def combatant(self, index: Index) -> Combatant | None:
        return self._desk.table.combatants.get(self.ids[index.row()]) if index.isValid() else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsDragEnabled

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        combatant = self.combatant(index)
        if not combatant:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return combatant.name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self._description(combatant)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._description(combatant))
        return None

    def _description(self, combatant: Combatant) -> str:
        summary = self._desk.game.summary(self._desk.table, combatant)
        meters = [f"{meter.label} {meter.value} of {meter.most}" for meter in (*summary.meters, summary.pips) if meter]
        tags = dotted(*(tag.text for tag in tags_of(self._desk, combatant, summary)))
        running = self._desk.table.fight
        rolled = running.initiative.get(combatant.id) if running else None
        figures = dotted(summary.figures, "" if rolled is None else f"initiative {rolled}")
        texts = (f"{one.label}: {shortened(one.text, 600)}" for one in active.on(combatant) if one.text)
        lasting = standing.in_force(combatant) if isinstance(combatant, Character) else []
        effects = (f"{source}: {standing.in_words(effect)}" for source, effect in lasting)
        lines = (combatant.name, summary.subtitle, figures, dotted(*meters), tags, *effects, *texts, combatant.note)
        return "\n".join(filter(None, lines))

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """`value` maps the keys of fields to their new text, as it was typed."""
        combatant = self.combatant(index)
        if not combatant or role != Qt.ItemDataRole.EditRole:
            return False
        return self._desk.attempt(lambda: self._edit(combatant, value), self._notice)

    def _edit(self, combatant: Combatant, typed: dict[str, str]) -> None:
        from gmdesk.widgets.fields import arithmetic
        from rules.shared import editing

        values = dict(typed)
        for field in editing.edits(self._desk.game, self._desk.table, combatant):
            if field.key in typed and isinstance(field.value, int):
                values[field.key] = str(arithmetic.evaluate(typed[field.key], field.value, field.low))
        self._desk.campaign.do(editing.Set(who=combatant.id, extras=values))

    def set_ids(self, ids: list[int]) -> None:
        """The model is never reset, which would close an open editor and lose the current row."""
        wanted = set(ids)
        for row in reversed(range(len(self.ids))):
            if self.ids[row] not in wanted:
                self.beginRemoveRows(ROOT, row, row)
                del self.ids[row]
                self.endRemoveRows()
        known = set(self.ids)
        if added := [who for who in ids if who not in known]:
            self.beginInsertRows(ROOT, len(self.ids), len(ids) - 1)
            self.ids += added
            self.endInsertRows()
        for row, who in enumerate(ids):
            if self.ids[row] != who:
                old_row = self.ids.index(who)
                self.beginMoveRows(ROOT, old_row, old_row, ROOT, row)
                self.ids.insert(row, self.ids.pop(old_row))
                self.endMoveRows()

    def move(self, who: int, row: int) -> bool:
        if who not in self.ids or not 0 <= row < len(self.ids) or row == self.ids.index(who):
            return False
        return self._desk.attempt(lambda: self._desk.campaign.do(self._reorder(who, row + 1)), self._notice)

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        dragged = QMimeData()
        dragged.setData(MIME_TYPE, str(self.ids[indexes[0].row()]).encode())
        return dragged

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        """Qt gives the row to drop before, or -1 for the space below the last."""
        who = int(data.data(MIME_TYPE).toStdString())
        if who not in self.ids:
            return False
        if row < 0:
            row = len(self.ids)
        if row > self.ids.index(who):
            row -= 1
        return self.move(who, row)
