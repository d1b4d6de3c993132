"""The fight's panel: everyone at the table, under the buttons that start, move on and end a fight."""

from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk, turn_moved
from gmdesk.panels.order.order_list import OrderList
from gmdesk.widgets.parts import Box, Elided, Notice, button, column, row, set_role
from gmdesk.widgets.steady_button import SteadyButton
from gmdesk.widgets.theme import space
from rules.core.table import Foe
from rules.shared import fight


class Initiative(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Initiative")
        self._desk = desk
        self.heading, self.notice = Elided("", "caption"), Notice()
        self.add = button("+", hint="Add foes, allies or a character")
        # Next turn takes the place of Start fight, and is as wide, so that neither ever moves.
        self.start = SteadyButton("Start fight", lambda: desk.do(fight.Start(), self.notice), room_for=["Next turn"])
        self.next = SteadyButton("Next turn", lambda: desk.do(fight.Next(), self.notice), room_for=["Start fight"])
        self.end = button("End fight", lambda: desk.do(fight.End(), self.notice))
        header = row(self.heading, self.end, self.add, self.start, self.next)
        header.setStretch(0, 1)
        header.setSpacing(space(0.27))
        self.list = OrderList(desk, self.notice)
        box = column(header, self.notice, self.list, on=self)
        box.setStretch(2, 1)
        # The room that the list keeps for its scroll bar is its right margin.
        box.setContentsMargins(space(0.65), space(0.6), 0, space(0.6))
        header.setContentsMargins(0, 0, space(0.65), 0)
        desk.changed.connect(self._saved)
        self.list.refresh()
        self._show_round()

    def _saved(self, change: Change) -> None:
        table = self._desk.table
        self.notice.say()
        self._show_round()
        if table.active and turn_moved(change.before, table):
            self.list.scrollTo(self.list.index_of(table.active.id))

    def _show_round(self) -> None:
        table = self._desk.table
        has_foes = any(foe.side == "foe" for foe in table.every(Foe))
        won = bool(table.fight) and has_foes and not table.standing_foes()
        heading = "AT THE TABLE"
        if table.fight:
            heading = f"ROUND {table.round}" if table.round else "INITIATIVE"
        self.heading.setText("NO FOES" if won else heading)
        self.start.setVisible(not table.fight)
        set_role(self.end, "primary" if won else "quiet")
        self.end.setVisible(bool(table.fight))
        self.next.setVisible(bool(table.fight))
        self.next.setEnabled(bool(table.round))
