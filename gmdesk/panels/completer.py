"""The list above the command bar: ways to go on with the line, and what a search for it finds."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit

from gmdesk.commands.completion import complete
from gmdesk.model.listed import Finding, Listed
from gmdesk.panels.desk import Desk
from gmdesk.widgets.row_list import RowList
from gmdesk.widgets.theme import em, space


class Completing(Listed, frozen=True, kw_only=True):
    line: str
    """The whole line once it is taken."""


class Completer:
    """Its list never takes the keyboard, which stays in the line."""

    def __init__(self, desk: Desk, line: QLineEdit, take: Callable[[Completing | Finding], object]) -> None:
        self._desk, self._line = desk, line
        self.completions: list[Completing] = []
        self.choices: RowList[Completing | Finding] = RowList("Completions and what was found")
        self.choices.setParent(line.window())
        self.choices.setProperty("role", "choices")
        self.choices.setUniformItemSizes(False)
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.clicked.connect(lambda index: take(self.choices.rows[index.row()]))
        self.choices.hide()

    @property
    def finding(self) -> Finding | None:
        """The one that Enter would open."""
        current = self.choices.current
        return current if self.choices.isVisible() and isinstance(current, Finding) else None

    def offer(self, findings: Sequence[Finding]) -> None:
        text = self._line.text()
        offered = complete(self._desk.game, self._desk.table, text) if text.strip() else []
        self.completions = [Completing(name=one.label, remark=one.hint, line=one.line) for one in offered]
        self.choices.replace_rows([*self.completions, *findings])
        self.choices.setVisible(bool(self.choices.rows))
        self._place(is_wide=bool(findings) or any(one.hint for one in offered))

    def _place(self, is_wide: bool) -> None:
        window, choices = self._line.window(), self.choices
        corner = self._line.mapTo(window, QPoint(0, -space(0.5)))
        needed = sum(map(choices.sizeHintForRow, range(min(len(choices.rows), 20)))) + 2 * choices.frameWidth()
        width, height = min(em(52 if is_wide else 22), window.width() - corner.x()), min(needed, em(25), corner.y())
        choices.setGeometry(corner.x(), corner.y() - height, width, height)
        choices.raise_()

    def next_completion(self, step: int) -> str:
        """Highlight the next one or the one before, and return its whole line."""
        place = self.choices.currentIndex().row()
        if not 0 <= place < len(self.completions):
            place = -1 if step > 0 else 0
        place = (place + step) % len(self.completions)
        self.choices.point_at(place)
        return self.completions[place].line

    def next_finding(self, step: int) -> bool:
        """Highlight the next one or the one before. Returns whether the arrow was the list's to take."""
        first, end = len(self.completions), len(self.choices.rows)
        if self.finding:
            place = min(self.choices.currentIndex().row() + step, end - 1)
            self.choices.point_at(place if place >= first else -1)
            return True
        if step > 0 and self.choices.isVisible() and first < end:
            self.choices.point_at(first)
            return True
        return False
