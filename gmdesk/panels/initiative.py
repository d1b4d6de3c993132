"""The order of the fight, and the row that adds foes."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from gmdesk.model.campaign import Change
from gmdesk.panels.combatant_list import CombatantList, tags_of
from gmdesk.panels.desk import Desk, turn_moved
from gmdesk.panels.selection_bar import SelectionBar
from gmdesk.widgets.controls import chip
from gmdesk.widgets.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Elided, Notice, button, column, row, set_role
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

    def draw(self, pen: RowPainter, rect: QRect, combatant: Combatant) -> int:
        desk = self.desk
        summary, active = desk.game.summary(desk.table, combatant), combatant is desk.table.active
        pen.card(rect, active=active, selected=combatant.id in desk.selection, faded=combatant.out)
        line = rect.adjusted(em(0.75), 0, -em(0.6), 0)
        status = self._status(combatant, active)
        pen.text(line, status, pen.small, pen.colors.accent_text if active else pen.colors.muted, right=True)
        line.setRight(line.right() - em(2.9))
        if isinstance(combatant, Foe):
            meter = summary.meters[0]
            pen.figure(line, meter)
            width = min(em(6.5), line.width() // 5)
            bar = QRect(line.right() - em(3.3) - width, line.top(), width, line.height())
            pen.bar(bar, meter)
            pen.spots[meter.key] = QRect(bar.topLeft(), line.bottomRight())
            line.setRight(bar.left() - em(0.5))
        else:
            line.setRight(
                pen.text(line, self._band(combatant), pen.small, pen.colors.muted, right=True).left() - em(0.5)
            )
        self._identity(pen, line, combatant, summary)
        return em(1.85)

    def _identity(self, pen: RowPainter, line: QRect, combatant: Combatant, summary: Summary) -> None:
        """The name comes first, then the tags, and the subtitle has what room is left."""
        is_foe = isinstance(combatant, Foe)
        tags = [Tag("defeated")] * (is_foe and combatant.out) + tags_of(self.desk, combatant, summary)
        tags += [Tag("note")] * (is_foe and bool(combatant.note))
        pen.spots["name"] = pen.text(
            line, combatant.name, pen.bold, pen.colors.muted if combatant.out else pen.colors.text
        )
        line.setLeft(pen.spots["name"].right() + em(0.5))
        room = line.adjusted(0, 0, -sum(pen.tag_width(tag) + em(0.3) for tag in tags) - em(0.5), 0)
        if is_foe and summary.subtitle and room.width() > em(3):
            line.setLeft(pen.text(room, summary.subtitle, pen.small, pen.colors.muted).right() + em(0.5))
        for tag in tags:
            if line.width() > em(2):
                line.setLeft(pen.tag(line, tag).right() + em(0.3))

    def _status(self, combatant: Combatant, active: bool) -> str:
        running = self.desk.table.fight
        if active:
            return "now"
        if running and combatant.id in running.acted and not combatant.out:
            return "acted"
        return "target" * (combatant.id == self.desk.target)

    def _band(self, character: Combatant) -> str:
        running = self.desk.table.fight
        if not running or running.to_beat is None:
            return ""
        if character.id not in running.initiative:
            return BANDS[3] if running.marker.round else ""
        return dotted(BANDS[fight.band(running, character)], str(running.initiative[character.id]))


class Initiative(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Initiative")
        self._desk = desk
        self.heading, self.notice = Elided("", "caption"), Notice()
        self.add = chip(lambda: self.ask_for_foes(self.add.isChecked()))
        self.add.setText("+ Foe")
        self.start = button("Start fight", lambda: desk.do(fight.Start(), self.notice), "primary")
        self.end = button("End fight", lambda: desk.do(fight.End(), self.notice))
        self.next = button("Next turn", lambda: desk.do(fight.Next(), self.notice))
        self.header = row(self.heading, STRETCH, self.add, self.start, self.end, self.next)
        self.foe_form = FormView(desk.game.foe_form)
        self.add_foes = button("Add", self._add_foes, "primary")
        self.foe_form.trailing = [self.add_foes]
        self.foe_form.submitted.connect(self._add_foes)
        self.foe_form.refresh()
        self.list = OrderList(desk, "Order of the fight", "Add characters and foes, then start the fight.", self.notice)
        self.list.setUniformItemSizes(True)
        self.bar = SelectionBar(desk, self.notice)
        column(self.header, self.foe_form, self.list, self.notice, self.bar, on=self, margin=0.7).setStretch(2, 1)
        desk.changed.connect(self._saved)
        self.list.refresh()
        self._show_stage()
        self._show_foe_form(not desk.table.every(Foe))

    def _show_foe_form(self, shown: bool) -> None:
        self.add.setChecked(shown)
        self.foe_form.setVisible(shown)

    def ask_for_foes(self, shown: bool = True) -> None:
        self._show_foe_form(shown)
        (self.foe_form.focus_first if shown else self.list.setFocus)()

    def _add_foes(self) -> None:
        if self.foe_form.value and self._desk.do(self.foe_form.value, self.notice):
            self.foe_form.reset()
            self.ask_for_foes(not self._desk.table.fight)

    def _saved(self, change: Change) -> None:
        table = self._desk.table
        self.notice.say()
        self._show_stage()
        if table.fight and not change.before.fight and not self.foe_form.picks.get("name"):
            if self.foe_form.isAncestorOf(self.focusWidget()):
                self.list.setFocus()
            self._show_foe_form(False)
        if table.active and turn_moved(change.before, table):
            self.list.scrollTo(self.list.index_of(table.active.id))

    def _show_stage(self) -> None:
        table = self._desk.table
        foes = table.every(Foe)
        won = bool(foes) and all(foe.out for foe in foes)
        stage = f"ROUND {table.round}" if table.round else "ROLLING" if table.fight else ""
        self.heading.setText(dotted(stage, "NO FOE STANDS" if won and stage else "INITIATIVE"))
        self.start.setVisible(not table.fight)
        self.end.setVisible(bool(table.fight))
        set_role(self.end, "primary" * won)
        self.next.setVisible(bool(table.fight))
        self.next.setEnabled(bool(table.round))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.ask_for_foes(False)
        else:
            event.ignore()
