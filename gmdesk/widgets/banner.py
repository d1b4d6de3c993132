"""A calm notice across the top of a window, with what can be done about it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import Box, button, label, row
from rules.refusal import Refusal


class Banner(Box):
    def __init__(self) -> None:
        super().__init__("waiting", "Notice")
        self.message = label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._flow = Flow()
        box = row(self._flow, button("✕", self.hide, "quiet", "Close this notice"), on=self, margin=0.5)
        box.setAlignment(self._flow, Qt.AlignmentFlag.AlignVCenter)
        self.hide()

    def say(self, sentence: str = "", remedies: Mapping[str, Callable[[], object]] | None = None) -> None:
        self.message.setText(sentence)
        self._flow.set_parts([self.message, *(button(text, on_click) for text, on_click in (remedies or {}).items())])
        self.setVisible(bool(sentence))

    def attempt(self, command: Callable[[], object]) -> None:
        """Run it, and show any refusal."""
        self.say()
        try:
            command()
        except Refusal as refusal:
            self.say(str(refusal))
