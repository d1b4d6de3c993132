"""The tray's last roll: its dice, and what they came to."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.dice_view import DiceView
from gmdesk.widgets.parts import Elided, column
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import colors, em, is_large_text, space
from rules.core.table import Roll
from rules.words import dotted

NO_ROLL = Roll(title="", dice=(), meaning="")


class RollResult(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dice, self.outcome, self.second_line = DiceView(), Elided("", "small"), Elided("", "small")
        for line in (self.outcome, self.second_line):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(self.dice, self.outcome, self.second_line, on=self).setSpacing(0)

    def show_roll(self, roll: Roll | None, tumble: bool) -> None:
        roll = roll or NO_ROLL
        # Fixed, so that new words do not have the tray laid out again.
        self.setFixedSize(max(space(7.2), em(4)), space(3.6) + em(2.2 if is_large_text() else 1.2))
        self.dice.show_dice(roll.dice, tumble=tumble)
        # On one line of large text, an absolute success and an absolute failure would be cut to the same word.
        first, _, rest = roll.meaning.partition(" ") if is_large_text() else (roll.meaning, "", "")
        for line, text in ((self.outcome, first), (self.second_line, rest)):
            line.setText(text)
            line.setVisible(bool(text))
            line.set_ink(colors().ink(roll.tone))
        self.setToolTip(tip(dotted(roll.title, roll.meaning, roll.detail)))
