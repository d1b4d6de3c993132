"""Asking before an action that is probably a slip, such as starting an encounter for the second time."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.parts import Notice, set_role
from rules.core.action import Action, Advice, Offer
from rules.refusal import Refusal


def do_or_ask(
    desk: Desk, near: QWidget, action: Action, notice: Notice | None = None, then: Callable[[], object] = lambda: None
) -> None:
    """For a button that acts at once. `then` follows the action, or what the GM chose in its place."""
    advice = None
    # The action itself meets the same refusal, and shows it.
    with suppress(Refusal):
        advice = action.advice(desk.game, desk.table)
    if advice and advice.confirm:
        _Question(desk, near, action, advice).done.connect(then)
    elif desk.do(action, notice):
        then()


class _Question(Popover):
    def __init__(self, desk: Desk, near: QWidget, action: Action, advice: Advice) -> None:
        super().__init__(desk, near, "Do it anyway?", lambda form: action, advice.anyway)
        set_role(self.confirm, "")
        self.cancel.setFocus()

    def submit(self) -> None:
        self._carry_out()

    def _take_offer(self, offer: Offer) -> None:
        if self._desk.do(offer.action, self.notice):
            self.done.emit()
            self.dismiss()
