"""The fight's panel: its buttons, the row that adds foes, and everyone at the table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk, turn_moved
from gmdesk.panels.order.order_list import OrderList
from gmdesk.panels.order.selection_bar import SelectionBar
from gmdesk.widgets.fields.controls import chip
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Elided, Notice, button, column, menu_button, row, set_role
from gmdesk.widgets.steady_button import SteadyButton
from gmdesk.widgets.theme import is_large_text
from rules.core.table import Foe
from rules.shared import fight


class Initiative(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Initiative")
        self._desk = desk
        self.heading, self.notice = Elided("", "caption"), Notice()
        self.add = chip(lambda: self.ask_for_foes(self.add.isChecked()))
        self.add.setText("+ Foe or ally")
        # Next turn takes the place of Start fight, and End fight is always there, so none of them ever moves.
        self.start = SteadyButton("Start fight", lambda: desk.do(fight.Start(), self.notice), "primary", ["Next turn"])
        self.end = SteadyButton("End fight", lambda: desk.do(fight.End(), self.notice))
        self.next = SteadyButton("Next turn", lambda: desk.do(fight.Next(), self.notice), room_for=["Start fight"])
        self.add_character, self.forecast = button("+ Character"), button("Forecast", role="quiet")
        self.forecast.setCheckable(True)
        self._adding = QWidget()
        row(self.add, self.add_character, STRETCH, self.forecast, on=self._adding)
        entries = {one.text(): one.click for one in (self.add, self.add_character, self.forecast)}
        self._adding_menu = menu_button("+", entries, hint="Add foes, allies or a character")
        header = row(self.heading, STRETCH, self._adding_menu, self.end, self.start, self.next)
        self.foe_form = FormView(desk.game.foe_form)
        self.add_foes = button("Add", self._add_foes, "primary")
        self.foe_form.trailing = [self.add_foes]
        self.foe_form.submitted.connect(self._add_foes)
        self.list = OrderList(desk, self.notice)
        self.bar = SelectionBar(desk, self.notice)
        column(header, self._adding, self.foe_form, self.list, self.notice, self.bar, on=self, margin=0.6).setStretch(
            3, 1
        )
        desk.changed.connect(self._saved)
        desk.restyled.connect(self._fit_text)
        self._fit_text()
        self.list.refresh()
        self._show_stage()
        self._show_foe_form(not desk.table.every(Foe))

    def _fit_text(self) -> None:
        """With large text, a menu stands in for the second row of buttons."""
        self._adding.setVisible(not is_large_text())
        self._adding_menu.setVisible(is_large_text())

    def _show_foe_form(self, shown: bool) -> None:
        if shown:
            self.foe_form.refresh()
        self.add.setChecked(shown)
        self.foe_form.setVisible(shown)

    def ask_for_foes(self, shown: bool = True) -> None:
        self._show_foe_form(shown)
        if shown:
            self.foe_form.focus_first()
        else:
            self.list.setFocus()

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
        won = any(foe.side == "foe" for foe in table.every(Foe)) and not table.standing_foes()
        stage = "AT THE TABLE"
        if table.fight:
            stage = f"ROUND {table.round}" if table.round else "INITIATIVE"
        self.heading.setText("NO FOE STANDS" if won and table.fight else stage)
        self.start.setVisible(not table.fight)
        self.end.setEnabled(bool(table.fight))
        set_role(self.end, "primary" if won and table.fight else "")
        self.next.setVisible(bool(table.fight))
        self.next.setEnabled(bool(table.round))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.ask_for_foes(False)
        else:
            event.ignore()
