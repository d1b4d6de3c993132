"""What has just been drawn, rolled or used, on a page where the log is out of sight."""

from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk
from gmdesk.widgets.parts import Box, button, rich, row
from gmdesk.widgets.text import emphasised, html
from gmdesk.widgets.theme import colors
from rules.campaign.notebook.drawing import Draw
from rules.core.log import Line
from rules.shared.editing import Jot
from rules.shared.free_roll import FreeRoll
from rules.text.secrets import bracketed
from rules.words import plain

MOST_SHOWN = 600
"""Characters. The log has all of a longer draw."""
MOST_LINES = 6


def _as_html(line: Line) -> str:
    detail = f'<span style="color:{colors().muted}">{html(bracketed(line.detail)[:MOST_SHOWN])}</span>'
    return f"{emphasised(bracketed(line.text)[:MOST_SHOWN], colors())} &nbsp;{detail}"


class ResultBar(Box):
    def __init__(self, desk: Desk, *verbs: str) -> None:
        """It shows the log lines of an action with one of these `verbs`, or with none given, of any action."""
        # Where every action shows, it must not look like the cards beneath it, which wait for an answer.
        super().__init__("waiting" if verbs else "card", "Latest result")
        self._desk, self._verbs, self._sayable = desk, verbs, ""
        self.text = rich()
        self.tell = button("Tell the players", self._tell)
        row(self.text, self.tell, button("✕", self.hide, "quiet", "Close"), on=self, margin=0.45).setStretch(0, 1)
        desk.changed.connect(self._saved)
        self.hide()

    def _saved(self, change: Change) -> None:
        is_wanted = change.action and (not self._verbs or change.action.verb in self._verbs)
        if not (is_wanted and change.lines):
            self.hide()
            return
        line = change.lines[0]
        self._sayable = ""
        if isinstance(change.action, Draw) and not line.public:
            self._sayable = self._desk.table.drawn_for_players
        elif isinstance(change.action, FreeRoll) and not line.public:
            self._sayable = plain(line.text)
        self.text.setText("<br>".join(map(_as_html, change.lines[:MOST_LINES])))
        self.tell.setVisible(bool(self._sayable))
        self.show()

    def _tell(self) -> None:
        self._desk.do(Jot(text=self._sayable, public=True))
