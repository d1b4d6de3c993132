"""The party roster."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics

from gmdesk.panels.combatant_list import CombatantList
from gmdesk.panels.combatant_model import tags_of
from gmdesk.panels.desk import Desk
from gmdesk.widgets.parts import STRETCH, Box, Notice, button, column, label, row
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import em
from rules.core.action import Action
from rules.core.summary import Summary, Tag
from rules.core.table import Character, Combatant
from rules.shared.roster import Seat


class RosterList(CombatantList):
    def listed(self) -> list[Combatant]:
        return [*self.desk.table.every(Character)]

    def reorder(self, who: int, place: int) -> Action:
        return Seat(who=who, place=place)

    def draw(self, painter: RowPainter, rect: QRect, combatant: Combatant) -> int:
        desk, faded = self.desk, combatant.absent or combatant.state == "dead"
        summary = desk.game.summary(desk.table, combatant)
        painter.card(rect, active=combatant is desk.table.active, selected=combatant.id in desk.selection, faded=faded)
        line = QRect(rect.left() + em(0.75), rect.top() + em(0.45), rect.width() - em(1.45), em(1.4))
        line = self._heading(painter, line, combatant, summary, faded)
        for text in filter(None, (summary.subtitle, summary.figures)):
            line = QRect(line.left(), line.bottom() + 1, line.width(), em(1.15))
            painter.text(line, text, painter.small, painter.colors.muted)
        top, gap = line.bottom() + em(0.2), em(0.6)
        width = (line.width() + gap) // max(len(summary.meters), 1)
        for place, meter in enumerate(summary.meters):
            cell = QRect(line.left() + place * width, top, width - gap, em(1.25))
            room = cell.adjusted(0, 0, -painter.figure(cell, meter).width() - 2, 0)
            fits = QFontMetrics(painter.small).horizontalAdvance(meter.label) <= cell.width() - em(3)
            painter.text(room, meter.label if fits else meter.label[:3], painter.small, painter.colors.muted)
            painter.bar(QRect(cell.left(), cell.bottom(), cell.width(), em(0.55)), meter)
            painter.spots[meter.key] = cell.adjusted(0, 0, 0, em(0.55))
        return top + em(2.35) - rect.top()

    def _heading(self, painter: RowPainter, line: QRect, combatant: Combatant, summary: Summary, faded: bool) -> QRect:
        """The name, with tags flowing after it. Returns the last line used."""
        right = line.right()
        if summary.pips:
            painter.spots[summary.pips.key] = pips = painter.pips(line, summary.pips)
            right = pips.left() - em(0.3)
        ink = painter.colors.muted if faded else painter.colors.text
        painter.spots["name"] = name = painter.text(
            line.adjusted(0, 0, right - line.right(), 0), combatant.name, painter.bold, ink
        )
        left = name.right() + em(0.5)
        offer = self.desk.urgent(combatant)
        urgent = Tag(offer.label) if offer else None
        for tag in filter(None, (*tags_of(self.desk, combatant, summary), urgent)):
            if left + painter.tag_width(tag) > right and left > line.left():
                line, left, right = line.translated(0, em(1.35)), line.left(), line.right()
            room = QRect(left, line.top(), right - left, line.height())
            pill = painter.tag(room, tag, (painter.colors.on_accent, painter.colors.accent) if tag is urgent else None)
            if tag is urgent:
                painter.spots["urgent"] = pill
            left = pill.right() + em(0.3)
        return line


class Roster(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Party")
        self.notice = Notice()
        self.add = button("+ Character")
        self.list = RosterList(desk, "Party", "No characters yet.\nAdd one with + Character.", self.notice)
        self.header = row(label("PARTY", "caption"), STRETCH, self.add)
        self.box = column(self.header, self.notice, self.list, on=self, margin=0.7)
        self.box.setStretch(2, 1)
        desk.changed.connect(self._saved)
        self.list.refresh()

    def _saved(self) -> None:
        self.notice.say()
