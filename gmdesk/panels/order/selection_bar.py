"""Damage, heal or mark whoever is selected, as one undo step."""

from PySide6.QtCore import Qt

from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.flow import BREAK
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Notice, button, label
from rules.core.action import Action
from rules.core.form import Form
from rules.words import shortened


class SelectionBar(FormView[tuple[Action, Action]]):
    def __init__(self, desk: Desk, notice: Notice) -> None:
        super().__init__(self._ask)
        self._desk, self._notice = desk, notice
        self.whom = label()
        self.damage = button("Damage", lambda: self.apply(0))
        self.heal = button("Heal", lambda: self.apply(1))
        self.mark = button("Mark…", hint="Put a condition on the selection")
        self.flee = button("Flee")
        self.more = button("More…", hint="Edit, hide, give the turn, remove")
        self.leading, self.trailing = [self.whom], [BREAK, self.damage, self.heal, self.mark, self.more, self.flee]
        self.submitted.connect(self.damage.click)
        desk.aimed.connect(self._follow)
        desk.changed.connect(self._follow)
        self._follow()

    def _ask(self, form: Form) -> tuple[Action, Action]:
        return self._desk.game.harm_form(form, self._desk.selected())

    def _follow(self) -> None:
        selected = self._desk.selected()
        self.setVisible(bool(selected))
        if selected:
            self.whom.setText(shortened(selected[0].name, 14) if len(selected) == 1 else f"{len(selected)} selected")
            self.refresh()
            self.flee.setText("Return" if selected[0].state == "fled" else "Flee")
            self.flee.setVisible(all(one.side != "pc" and one.state != "defeated" for one in selected))

    def apply(self, which: int) -> None:
        """0 damages and 1 heals."""
        if self.value and self._desk.selection and self._desk.do(self.value[which], self._notice):
            if self.isAncestorOf(self.window().focusWidget()):
                # Hand the keyboard back, so that the next digit is a die's.
                self.window().setFocus()
            self.reset(["amount"])

    def ask_amount(self) -> None:
        if self.isVisible() and (amount := self.control("amount")):
            amount.setFocus(Qt.FocusReason.TabFocusReason)
