"""What the GM should know before an action, with the button that acts on it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.parts import button, label, row
from gmdesk.widgets.text import caption
from rules.core.action import Advice, Offer
from rules.views.preview import Preview
from rules.words import dotted


class AdviceRow(QWidget):
    def __init__(self, owner: QWidget, take_offer: Callable[[Offer], object], go_ahead: Callable[[], object]) -> None:
        """`go_ahead` does the action although it would be wasted."""
        super().__init__()
        self._owner, self._take_offer, self._go_ahead = owner, take_offer, go_ahead
        self._advice: Advice | None = None
        self._on_click: Callable[[], object] | None = None
        self.text = label("", "advice", wrap=True)
        self.text.setMinimumWidth(1)
        self.button = button("", self.accept)
        # Enter is what raised the question, so a second Enter must not answer it.
        self.button.setAutoDefault(False)
        row(self.text, self.button, on=self).setStretch(0, 1)
        self.hide()

    def show_preview(self, seen: Preview | None) -> None:
        conditions = f"Counts: {seen.conditions}" if seen and seen.conditions else ""
        advice = seen.advice if seen else None
        text = dotted(conditions, seen.warning, seen.reveals, advice.text if advice else "") if seen else ""
        if advice and (offer := advice.offer):
            self.say(text, offer.label, lambda: self._take_offer(offer))
        else:
            self.say(text)
        self._advice = advice

    def say(self, text: str, answer: str = "", on_click: Callable[[], object] | None = None) -> None:
        self._advice, self._on_click = None, on_click
        if self.button.hasFocus() and not answer:
            # Left alone, the keyboard would fall to a button that Enter presses.
            self._owner.setFocus()
        self.text.setText(text)
        self.button.setText(caption(answer, 28))
        self.button.setVisible(bool(answer))
        self.setVisible(bool(text))

    def holds_back(self) -> bool:
        """Whether the action would spend something for nothing. If so, this asks the question."""
        advice = self._advice
        if not (advice and advice.confirm):
            return False
        self.say(f"{advice.text} Do it anyway?", advice.anyway, self._go_ahead)
        self._advice = advice
        self.button.setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def accept(self) -> None:
        if self._on_click:
            self._on_click()
