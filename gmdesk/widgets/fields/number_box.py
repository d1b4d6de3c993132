"""The number field of every form."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QSpinBox

from gmdesk.widgets.fields import arithmetic
from gmdesk.widgets.parts import ENTER
from gmdesk.widgets.theme import em
from rules.refusal import Refusal


class NumberBox(QSpinBox):
    """It takes sums. Its value follows each key, so that a preview is right before Enter."""

    def __init__(self) -> None:
        super().__init__()
        self.usual: tuple[int, ...] = ()
        """The values that the arrows go through."""
        self.per_level = 0
        """Unless it is 0, `L4` is four times this."""
        self._before_typing = 0
        """What a leading sign adds to."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editingFinished.connect(self._settle)
        self.lineEdit().textChanged.connect(self.updateGeometry)

    def _settle(self) -> None:
        self._before_typing = self.value()

    def show_value(self, value: int, low: int, high: int) -> None:
        """What is being typed is left alone while it comes to this value."""
        if (value, low, high) != (self.value(), self.minimum(), self.maximum()):
            with QSignalBlocker(self):
                self.setRange(low, high)
                self.setValue(value)
            self._settle()
            self.updateGeometry()

    def _as_sum(self, text: str) -> str:
        is_level = self.per_level and text.strip()[:1] in ("L", "l")
        return f"{self.per_level}*{text.strip()[1:]}" if is_level else text

    def _evaluate(self, text: str) -> int:
        return arithmetic.evaluate(self._as_sum(text), self._before_typing, self.minimum())

    def valueFromText(self, text: str) -> int:
        try:
            return min(self._evaluate(text), self.maximum())
        except Refusal:
            return self.value()

    def textFromValue(self, value: int) -> str:
        """In plain digits whatever the locale, as sums are read."""
        return str(value)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            self._evaluate(text)
        except Refusal:
            state = (
                QValidator.State.Intermediate if arithmetic.is_partial(self._as_sum(text)) else QValidator.State.Invalid
            )
            return state, text, position
        return QValidator.State.Acceptable, text, position

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter on half a sum must not send the form."""
        if event.key() not in ENTER or self.hasAcceptableInput():
            super().keyPressEvent(event)

    def stepBy(self, steps: int) -> None:
        beyond = sorted((value for value in self.usual if (value - self.value()) * steps > 0), reverse=steps < 0)
        super().stepBy(beyond[0] - self.value() if beyond else steps)
        self._settle()

    def sizeHint(self) -> QSize:
        # Room for three characters, so that the arrows stay under the pointer from 99 to 100 and from -9 to -10.
        width = self.fontMetrics().horizontalAdvance("0") * max(len(self.text()), 3)
        if word := self.specialValueText():
            width = max(self.fontMetrics().horizontalAdvance(word), self.fontMetrics().horizontalAdvance("00000"))
        return QSize(width + em(1.9), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
