"""Everyone at the table, in the order of the fight. The absent come last."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent, QShowEvent

from gmdesk.panels.order.combatant_list import CombatantList
from gmdesk.panels.order.combatant_rows import draw_row
from gmdesk.widgets.row_painter import RowPainter
from rules.core.action import Action
from rules.core.table import Character, Combatant
from rules.shared import fight
from rules.shared.roster import Seat


class OrderList(CombatantList):
    def listed(self) -> list[Combatant]:
        table = self.desk.table
        return [*table.order(), *(one for one in table.every(Character) if one.absent)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A new card must not push whoever is up out of sight."""
        super().resizeEvent(event)
        self._scroll_to_active()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._scroll_to_active()

    def _scroll_to_active(self) -> None:
        if (active := self.desk.table.active) and active.id in self.rows.ids and not self.desk.selection:
            self.scrollTo(self.index_of(active.id))

    def reorder(self, who: int, place: int) -> Action:
        table = self.desk.table
        if table.round:
            return fight.Move(who=who, place=min(place, len(table.order())))
        side = [other.id for other in table.every(type(table.combatants[who]))]
        there = self.rows.ids[place - 1]
        edge = len(side) if isinstance(table.combatants[who], Character) else 1
        return Seat(who=who, place=side.index(there) + 1 if there in side else edge)

    def draw(self, painter: RowPainter, rect: QRect, combatant: Combatant) -> int:
        return draw_row(self.desk, painter, rect, combatant)

    def select_party(self) -> None:
        """Put the keyboard on the character who would roll."""
        if who := self.desk.character:
            self.setCurrentIndex(self.index_of(who))
