"""What a roll needs and costs, in the few words that stand under its button."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gmdesk.widgets.text import html, tip
from gmdesk.widgets.theme import colors
from rules.core.summary import Share
from rules.views.preview import Preview, percent
from rules.words import dotted, shortened

LONGEST_NAME = 25
MOST_OUTCOMES = 12


class Stakes(QLabel):
    """It has a row of its own, so that it is never cut short."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "small")
        self.setMinimumWidth(1)

    def show_preview(self, seen: Preview | None) -> None:
        self.setText(_stakes(seen) if seen else "")
        is_ladder = seen and len(seen.shares) > 2
        self.setToolTip(tip(dotted(_shares(reversed(seen.shares)), seen.stakes) if seen and is_ladder else self.text()))


class Outcomes(QLabel):
    """Each named outcome of a roll with its chance, on a row of its own. Other rolls leave it no room."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setProperty("role", "small")
        self.setMinimumWidth(1)
        self.hide()

    def show_preview(self, seen: Preview | None) -> None:
        outcomes = seen.outcomes if seen else ()
        parts = [
            f'<span style="color:{colors().ink(one.tone)}">{html(shortened(one.meaning, LONGEST_NAME))}</span>'
            f"&nbsp;<b>{html(percent(one.chance))}</b>"
            for one in outcomes[:MOST_OUTCOMES]
        ]
        self.setText(dotted(*parts, "…" if outcomes[MOST_OUTCOMES:] else ""))
        self.setToolTip(tip(seen.odds if seen else ""))
        self.setVisible(bool(outcomes))


def _shares(shares: Iterable[Share]) -> str:
    return dotted(*(f"{share.meaning.lower()} {percent(share.chance)}" for share in shares))


def _stakes(seen: Preview) -> str:
    """Of a ladder of results, the best and the worst: the chance of success gives the others."""
    if seen.chance is None or seen.outcomes:
        return seen.stakes or seen.title
    if len(seen.shares) > 2:
        return _shares((seen.shares[-1], seen.shares[0]))
    return dotted(f"needs {seen.needs}+" if seen.needs else "cannot succeed", seen.stakes)
