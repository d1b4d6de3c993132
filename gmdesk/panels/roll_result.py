"""The tray's last roll: its dice, and what they came to."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.widgets.dice_view import DiceView
from gmdesk.widgets.parts import Elided, column, set_role
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import em, space
from rules.core.table import Roll
from rules.words import dotted

NO_ROLL = Roll(title="", dice=(), meaning="")


class RollResult(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dice, self.outcome = DiceView(), Elided()
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(self.dice, self.outcome, on=self).setSpacing(0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(space(7.2), space(3.6) + em(1.2))

    def show_roll(self, roll: Roll | None, tumble: bool) -> None:
        roll = roll or NO_ROLL
        self.dice.show_dice(roll.dice, tumble=tumble)
        self.outcome.setText(roll.meaning)
        self.outcome.setVisible(bool(roll.meaning))
        set_role(self.outcome, f"outcome {roll.tone}")
        self.setToolTip(tip(dotted(roll.title, roll.meaning, roll.detail)))
