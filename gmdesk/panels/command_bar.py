"""The command bar: any action as one line, with completion, a live preview and history."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget

from gmdesk.commands.completion import Completion, complete
from gmdesk.commands.lines import MAX_LINE
from gmdesk.panels.desk import Desk
from gmdesk.widgets.parts import Box, LineEdit, Notice, label, row, set_role
from gmdesk.widgets.theme import em
from rules.refusal import Refusal
from rules.words import shortened

HISTORY_LINES = 100
IDLE = "Tab completes · ↑ recalls · Esc leaves"
_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Escape)


class _Line(LineEdit):
    pressed = Signal(int)
    left = Signal()

    def event(self, event: QEvent) -> bool:
        # Tab never reaches keyPressEvent. On an empty line it is left to move the focus.
        ours = _KEYS if self.text() else _KEYS[2:]
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ours:
            self.pressed.emit(event.key())
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class CommandBar(Box):
    def __init__(self, desk: Desk, history: list[str]) -> None:
        super().__init__("panel", "Command bar")
        self._desk, self.history = desk, history[-HISTORY_LINES:]
        self._recalled = len(self.history)
        self._draft = ""
        self._completions: list[Completion] = []
        self.line = _Line("Command", "Type a command (Ctrl+K)")
        self.line.setProperty("role", "bare")
        # One more than a line may have, so that a longer one is refused and not cut in silence.
        self.line.setMaxLength(MAX_LINE + 1)
        self.preview, self.notice = label("", "muted", wrap=True), Notice()
        for told in (self.preview, self.notice):
            told.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.preview.setMinimumWidth(1)
        box = row(label("›", "title"), self.line, self.preview, self.notice, on=self)
        box.setContentsMargins(em(0.7), 2, em(0.7), 2)
        for place in (1, 2, 3):
            box.setStretch(place, 1)
        self.choices = QListWidget(self)
        self.choices.setProperty("role", "choices")
        self.choices.setAccessibleName("Completions")
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices.hide()
        self.choices.clicked.connect(self._clicked)
        self.line.textEdited.connect(self._edited)
        self.line.returnPressed.connect(self.run)
        self.line.pressed.connect(self._pressed)
        self.line.left.connect(self.choices.hide)
        desk.changed.connect(self._foretell)
        desk.refused.connect(self._refused)
        self._foretell()

    def run(self) -> None:
        text = self.line.text().strip()
        self.choices.hide()
        if text and self._desk.attempt(lambda: self._desk.campaign.run(text)):
            self.history[:] = [*(old for old in self.history if old != text), text][-HISTORY_LINES:]
            self._recalled = len(self.history)
            self._put("")

    def _refused(self, sentence: str) -> None:
        self.preview.hide()
        self.notice.say(shortened(sentence, 400))

    def _put(self, text: str) -> None:
        self.line.setText(text)
        self._foretell()

    def _foretell(self) -> None:
        told, role = IDLE, "muted"
        if self.line.text().strip():
            try:
                told, role = self._desk.campaign.foretell(self.line.text()), ""
            except Refusal as refusal:
                # It is only unfinished so far, so it is no cause for alarm until Enter.
                told = str(refusal)
        self.notice.say()
        set_role(self.preview, role)
        self.preview.setText(shortened(told, 200))
        self.preview.show()

    def _edited(self) -> None:
        self._recalled = len(self.history)
        self._foretell()
        self._completions = (
            complete(self._desk.game, self._desk.table, self.line.text()) if self.line.text().strip() else []
        )
        self.choices.clear()
        self.choices.addItems([f"{one.label}   —   {one.hint}" if one.hint else one.label for one in self._completions])
        self.choices.setParent(self.window())
        if self._completions:
            height = self.choices.sizeHintForRow(0) * min(len(self._completions), 7) + 4
            width = min(max(self.choices.sizeHintForColumn(0) + em(2), em(12)), self.width())
            corner = self.mapTo(self.window(), QPoint(em(1.5), -height - 2))
            self.choices.setGeometry(corner.x(), corner.y(), width, height)
            self.choices.raise_()
        self.choices.setVisible(bool(self._completions))

    def _clicked(self) -> None:
        self._put(self._completions[self.choices.currentRow()].line)
        self._edited()

    def _pressed(self, key: int) -> None:
        if key == Qt.Key.Key_Escape:
            self._put("")
            self.window().setFocus()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(-1 if key == Qt.Key.Key_Up else 1)
        else:
            self._complete(1 if key == Qt.Key.Key_Tab else -1)

    def _complete(self, step: int) -> None:
        """Tab takes the only completion, or goes through them all."""
        if self.choices.isHidden():
            self._edited()
        if self._completions:
            self.choices.setCurrentRow((self.choices.currentRow() + step) % len(self._completions))
            self._put(self._completions[self.choices.currentRow()].line)
            if len(self._completions) == 1:
                self._edited()

    def _recall(self, step: int) -> None:
        if self._recalled == len(self.history):
            self._draft = self.line.text()
        self._recalled = min(max(self._recalled + step, 0), len(self.history))
        self.choices.hide()
        self._put([*self.history, self._draft][self._recalled])
