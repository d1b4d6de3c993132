"""The command bar: any action as one line, with completion, a live preview and history."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent

from gmdesk.panels.desk import Desk
from gmdesk.widgets.parts import Box, LineEdit, Notice, label, row, set_role
from gmdesk.widgets.text import key_names
from gmdesk.widgets.theme import em
from rules.core.limits import MAX_LINE
from rules.refusal import Refusal
from rules.words import shortened

if TYPE_CHECKING:
    from gmdesk.panels.completer import Completer

HISTORY_LINES = 100
IDLE = "Tab completes · ↑ recalls · Esc leaves"
_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Escape)


class _Line(LineEdit):
    pressed = Signal(int)

    def event(self, event: QEvent) -> bool:
        # Tab never reaches keyPressEvent. On an empty line it is left to move the focus.
        ours = _KEYS if self.text() else _KEYS[2:]
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ours:
            self.pressed.emit(event.key())
            return True
        return super().event(event)


class CommandBar(Box):
    def __init__(self, desk: Desk, history: list[str]) -> None:
        super().__init__("panel", "Command bar")
        self._desk, self.history = desk, history[-HISTORY_LINES:]
        self._recalled = len(self.history)
        self._draft = ""
        self.line = _Line("Command", f"Type a command ({key_names('Ctrl+K')})")
        self.line.setProperty("role", "bare")
        # One more than a line may have, so that a longer one is refused and not cut in silence.
        self.line.setMaxLength(MAX_LINE + 1)
        self.preview, self.notice = label("", "muted", wrap=True), Notice()
        for message in (self.preview, self.notice):
            message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.preview.setMinimumWidth(1)
        box = row(label("›", "title"), self.line, self.preview, self.notice, on=self)
        box.setContentsMargins(em(0.7), 2, em(0.7), 2)
        for place in (1, 2, 3):
            box.setStretch(place, 1)
        self.line.textEdited.connect(self._edited)
        self.line.returnPressed.connect(self.run)
        self.line.pressed.connect(self._pressed)
        desk.changed.connect(self._show_preview)
        desk.refused.connect(self._refused)
        self._show_preview()

    @cached_property
    def completer(self) -> "Completer":
        """It loads every verb, so the launch does not wait for it."""
        from gmdesk.panels.completer import Completer

        completer = Completer(self._desk, self.line)
        completer.activated.connect(self._take)
        return completer

    def run(self) -> None:
        text = self.line.text().strip()
        self.completer.choices.hide()
        if text and self._desk.attempt(lambda: self._desk.campaign.run(text)):
            self.history[:] = [*(old for old in self.history if old != text), text][-HISTORY_LINES:]
            self._recalled = len(self.history)
            self._put("")

    def _refused(self, sentence: str) -> None:
        self.preview.hide()
        self.notice.say(shortened(sentence, 400))

    def _put(self, text: str) -> None:
        self.line.setText(text)
        self._show_preview()

    def _show_preview(self) -> None:
        outcome, role = IDLE, "muted"
        if self.line.text().strip():
            try:
                outcome, role = self._desk.campaign.foretell(self.line.text()), ""
            except Refusal as refusal:
                # It is only unfinished so far, so it is no cause for alarm until Enter.
                outcome = str(refusal)
        self.notice.say()
        set_role(self.preview, role)
        self.preview.setText(shortened(outcome, 200))
        self.preview.show()

    def _edited(self) -> None:
        self._recalled = len(self.history)
        self._show_preview()
        self.completer.offer()

    def _take(self, line: str) -> None:
        self.line.setText(line)
        self._edited()

    def _pressed(self, key: int) -> None:
        if key == Qt.Key.Key_Escape:
            self.completer.choices.hide()
            self._put("")
            self.window().setFocus()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(-1 if key == Qt.Key.Key_Up else 1)
        else:
            self._complete(1 if key == Qt.Key.Key_Tab else -1)

    def _complete(self, step: int) -> None:
        """Tab takes the only completion, or goes through them all."""
        if self.completer.choices.isHidden():
            self._edited()
        if self.completer.completionCount() == 1:
            self._take(self.completer.step(step))
        elif self.completer.completionCount():
            self._put(self.completer.step(step))

    def _recall(self, step: int) -> None:
        if self._recalled == len(self.history):
            self._draft = self.line.text()
        self._recalled = min(max(self._recalled + step, 0), len(self.history))
        self.completer.choices.hide()
        self._put([*self.history, self._draft][self._recalled])
