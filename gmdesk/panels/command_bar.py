"""The command bar: a search for anything, or any action as one line with completion, a preview and history."""

from collections.abc import Callable, Sequence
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
from rules.words import folded, shortened

if TYPE_CHECKING:
    from gmdesk.model.listed import Finding
    from gmdesk.panels.completer import Completer, Completing

SHORTEST_SEARCH, LONGEST_SEARCH = 2, 80
HISTORY_LINES = 100
IDLE = "Tab completes · ↑ recalls · Esc leaves"
_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Escape)


class _Line(LineEdit):
    pressed = Signal(int)
    entered = Signal()
    left = Signal()

    def event(self, event: QEvent) -> bool:
        # Tab never reaches keyPressEvent. On an empty line it is left to move the focus.
        ours = _KEYS if self.text() else _KEYS[2:]
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ours:
            self.pressed.emit(event.key())
            return True
        if event.type() == QEvent.Type.FocusIn:
            self.entered.emit()
        elif event.type() == QEvent.Type.FocusOut:
            self.left.emit()
        return super().event(event)


class CommandBar(Box):
    def __init__(self, desk: Desk, history: list[str]) -> None:
        super().__init__("panel", "Command bar")
        self._desk, self.history = desk, history[-HISTORY_LINES:]
        self._recalled = len(self.history)
        self._draft, self._can_run = "", False
        self.search: Callable[[str, bool], Sequence[Finding]] = lambda typed, only_names: ()
        """The window's search."""
        self.line = _Line("Command", f"Search, or type a command ({key_names('Ctrl+K')})")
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
        self.line.entered.connect(self._show_hint)
        self.line.left.connect(self._show_hint)
        desk.changed.connect(self._show_preview)
        desk.refused.connect(self._refused)
        self._show_preview()

    @cached_property
    def completer(self) -> "Completer":
        """It loads every verb, so the launch does not wait for it."""
        from gmdesk.panels.completer import Completer

        completer = Completer(self._desk, self.line, self._take)
        self.line.left.connect(completer.choices.hide)
        return completer

    def run(self) -> None:
        if finding := self.completer.finding:
            self._take(finding)
            return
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
        outcome, self._can_run = IDLE if self.line.hasFocus() else "", False
        if self.line.text().strip():
            try:
                outcome, self._can_run = self._desk.campaign.foretell(self.line.text()), True
            except Refusal as refusal:
                # It is only unfinished so far, so it is no cause for alarm until Enter.
                outcome = str(refusal)
        self._say(outcome, "" if self._can_run else "muted")

    def _show_hint(self) -> None:
        if not self.line.text():
            self.preview.setText(IDLE if self.line.hasFocus() else "")

    def _say(self, outcome: str, role: str) -> None:
        self.notice.say()
        set_role(self.preview, role)
        self.preview.setText(shortened(outcome, 200))
        self.preview.show()

    def _edited(self) -> None:
        """A line that can be run is never taken for a search, unless the GM picks something that was found."""
        from rules.verbs import verbs

        self._recalled = len(self.history)
        self._show_preview()
        typed = folded(self.line.text().strip())
        starts_with_verb = typed.partition(" ")[0] in verbs(self._desk.game)
        is_searched = SHORTEST_SEARCH <= len(typed) <= LONGEST_SEARCH and "=" not in typed
        findings = self.search(typed, starts_with_verb and " " in typed) if is_searched else []
        self.completer.offer(findings)
        if findings and not self._can_run and (not starts_with_verb or folded(findings[0].name).startswith(typed)):
            is_verb_begun = " " not in typed and bool(self.completer.completions)
            if not is_verb_begun:
                self._point(1)

    def _point(self, step: int) -> bool:
        """Move among what was found. Returns whether there was anything to move among."""
        if not self.completer.next_finding(step):
            return False
        if finding := self.completer.finding:
            self._say(f"Enter: {finding.name} · ↑ ↓ choose another", "")
        else:
            self._show_preview()
        return True

    def _take(self, chosen: "Completing | Finding") -> None:
        from gmdesk.model.listed import Finding

        if isinstance(chosen, Finding):
            self._leave()
            chosen.open()
        else:
            self.line.setText(chosen.line)
            self._edited()

    def _leave(self) -> None:
        self.completer.choices.hide()
        self.window().setFocus()
        self._put("")

    def _pressed(self, key: int) -> None:
        if key == Qt.Key.Key_Escape:
            self._leave()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = -1 if key == Qt.Key.Key_Up else 1
            if not self._point(step):
                self._recall(step)
        else:
            self._complete(1 if key == Qt.Key.Key_Tab else -1)

    def _complete(self, step: int) -> None:
        """Tab takes the only completion, or goes through them all."""
        if self.completer.choices.isHidden():
            self._edited()
        if len(self.completer.completions) == 1:
            self._take(self.completer.completions[0])
        elif self.completer.completions:
            self._put(self.completer.next_completion(step))

    def _recall(self, step: int) -> None:
        if self._recalled == len(self.history):
            self._draft = self.line.text()
        self._recalled = min(max(self._recalled + step, 0), len(self.history))
        self.completer.choices.hide()
        self._put([*self.history, self._draft][self._recalled])
