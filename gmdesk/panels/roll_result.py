"""The tray's last roll: its dice, and what they came to."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.widgets.dice_view import DiceView
from gmdesk.widgets.parts import Elided, column, label, rich
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, space
from rules.core.table import Roll
from rules.words import dotted

NO_ROLL = Roll(title="", dice=(), meaning="")
MOST_FACES_IN_LINE = 4


class RollResult(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dice, self.title, self.outcome = DiceView(), label("", "caption", wrap=True), rich()
        self.line = Elided()
        self.line.hide()
        for centred in (self.title, self.outcome, self.line):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(self.title, self.dice, self.outcome, self.line, on=self).setSpacing(space(0.15))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def set_in_one_line(self, in_one_line: bool) -> None:
        """For a narrow tray, where drawn dice would be too small to read."""
        for part in (self.title, self.dice, self.outcome):
            part.setVisible(not in_one_line)
        self.line.setVisible(in_one_line)

    def show_roll(self, roll: Roll | None, tumble: bool) -> None:
        roll = roll or NO_ROLL
        self.dice.show_dice(roll.dice, tumble=tumble)
        self.title.setText(roll.title)
        meaning = f'<b style="color:{colors().ink(roll.tone)}">{html(roll.meaning)}</b>'
        if roll.detail:
            meaning += f'<br><span style="color:{colors().muted}">{html(roll.detail)}</span>'
        self.outcome.setText(meaning)
        faces = " ".join(str(die.face) for die in roll.dice) if len(roll.dice) <= MOST_FACES_IN_LINE else ""
        self.line.setText(dotted(faces, roll.meaning))
