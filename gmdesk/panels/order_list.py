"""The order of the fight: a row for each combatant."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent

from gmdesk.panels.combatant_list import CombatantList
from gmdesk.panels.combatant_model import tags_of
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import em
from rules.core.action import Action
from rules.core.summary import Summary, Tag
from rules.core.table import Character, Combatant, Foe
from rules.shared import fight
from rules.shared.roster import Seat
from rules.words import dotted

BANDS = {0: "before the foes", 2: "after the foes", 3: "goes last"}


class OrderList(CombatantList):
    def listed(self) -> list[Combatant]:
        return self.desk.table.order()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A new card must not push whoever is up out of sight."""
        super().resizeEvent(event)
        if (active := self.desk.table.active) and active.id in self.rows.ids and not self.desk.selection:
            self.scrollTo(self.index_of(active.id))

    def reorder(self, who: int, place: int) -> Action:
        table = self.desk.table
        if table.round:
            return fight.Move(who=who, place=place)
        side = [other.id for other in table.every(type(table.combatants[who]))]
        there = self.rows.ids[place - 1]
        edge = len(side) if isinstance(table.combatants[who], Character) else 1
        return Seat(who=who, place=side.index(there) + 1 if there in side else edge)

    def draw(self, painter: RowPainter, rect: QRect, combatant: Combatant) -> int:
        desk = self.desk
        summary, active = desk.game.summary(desk.table, combatant), combatant is desk.table.active
        painter.card(rect, active=active, selected=combatant.id in desk.selection, faded=combatant.out)
        line = rect.adjusted(em(0.75), 0, -em(0.6), 0)
        status = self._status(combatant, active)
        painter.text(
            line, status, painter.small, painter.colors.accent_text if active else painter.colors.muted, right=True
        )
        line.setRight(line.right() - em(2.9))
        if isinstance(combatant, Foe):
            meter = summary.meters[0]
            painter.figure(line, meter)
            width = min(em(6.5), line.width() // 5)
            bar = QRect(line.right() - em(3.3) - width, line.top(), width, line.height())
            painter.bar(bar, meter)
            painter.spots[meter.key] = QRect(bar.topLeft(), line.bottomRight())
            line.setRight(bar.left() - em(0.5))
        else:
            line.setRight(
                painter.text(line, self._band(combatant), painter.small, painter.colors.muted, right=True).left()
                - em(0.5)
            )
        self._identity(painter, line, combatant, summary)
        return em(1.85)

    def _identity(self, painter: RowPainter, line: QRect, combatant: Combatant, summary: Summary) -> None:
        """The name comes first, then the tags, and the subtitle has what room is left."""
        is_foe = isinstance(combatant, Foe)
        tags = tags_of(self.desk, combatant, summary)
        if is_foe and combatant.out:
            tags.insert(0, Tag("defeated"))
        if is_foe and combatant.note:
            tags.append(Tag("note"))
        painter.spots["name"] = painter.text(
            line, combatant.name, painter.bold, painter.colors.muted if combatant.out else painter.colors.text
        )
        line.setLeft(painter.spots["name"].right() + em(0.5))
        room = line.adjusted(0, 0, -sum(painter.tag_width(tag) + em(0.3) for tag in tags) - em(0.5), 0)
        if is_foe and summary.subtitle and room.width() > em(3):
            line.setLeft(painter.text(room, summary.subtitle, painter.small, painter.colors.muted).right() + em(0.5))
        for tag in tags:
            if line.width() > em(2):
                line.setLeft(painter.tag(line, tag).right() + em(0.3))

    def _status(self, combatant: Combatant, active: bool) -> str:
        running = self.desk.table.fight
        if active:
            return "now"
        if running and combatant.id in running.acted and not combatant.out:
            return "acted"
        return "target" if combatant.id == self.desk.target else ""

    def _band(self, character: Combatant) -> str:
        running = self.desk.table.fight
        if not running or running.to_beat is None:
            return ""
        if character.id not in running.initiative:
            return BANDS[3] if running.marker.round else ""
        return dotted(BANDS[fight.band(running, character)], str(running.initiative[character.id]))
