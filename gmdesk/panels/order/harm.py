"""Damage or heal whoever is selected, as one undo step."""

from PySide6.QtWidgets import QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.parts import button
from rules.core.action import Action
from rules.core.form import Form
from rules.refusal import Refusal
from rules.shared.belongings import active
from rules.words import dotted, listed, shortened


class HarmForm(Popover):
    """It follows the selection. Enter does what it was opened for, and the other has a button beside that."""

    def __init__(self, desk: Desk, near: QWidget, *, heals: bool) -> None:
        self._heals = self._opened_to_heal = heals
        verb, other = ("Heal", "Damage") if heals else ("Damage", "Heal")
        super().__init__(desk, near, "Damage or heal", self._ask, verb, 22)
        self.buttons.insertWidget(self.buttons.indexOf(self.confirm), button(other, lambda: self.apply(not heals)))
        desk.aimed.connect(self.form.refresh)

    def _ask(self, form: Form) -> Action:
        chosen = self._desk.selected()
        if not chosen:
            raise Refusal("Click someone in the order first.")
        form.say(listed(one.name for one in chosen))
        for one in active.at_hand(self._desk.table, chosen[0]) if len(chosen) == 1 else ():
            form.say(dotted(one.name, one.figure, shortened(one.text, 400)))
        damage, healing = self._desk.game.harm_form(form, chosen)
        return healing if self._heals else damage

    def apply(self, heals: bool) -> None:
        self._heals = heals
        self.form.refresh()
        self.submit()
        self._heals = self._opened_to_heal

    def submit(self) -> None:
        self.form.refresh()
        super().submit()
