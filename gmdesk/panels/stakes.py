"""What a roll needs and costs, in the few words that stand beside its chance."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from gmdesk.widgets.text import html, tip
from gmdesk.widgets.theme import colors, em
from rules.core.summary import Share
from rules.views.preview import Preview, percent
from rules.words import dotted, shortened

LONGEST_NAME = 25
MOST_OUTCOMES = 12


class Stakes(QLabel):
    """It takes what is left of its row, and is never taller than two lines, so that no pick moves the sentence."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", "small")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_preview(self, seen: Preview | None) -> None:
        self.setText(_stakes(seen) if seen else "")
        is_ladder = seen and len(seen.shares) > 2
        self.setToolTip(tip(dotted(_shares(reversed(seen.shares)), seen.stakes) if seen and is_ladder else self.text()))

    def sizeHint(self) -> QSize:
        return QSize(em(7), 2 * self.fontMetrics().lineSpacing())

    def lines(self) -> list[str]:
        """The first ends between two parts if it can, and the second is cut short if it must be."""
        metrics = self.fontMetrics()
        for gap in (" · ", " "):
            parts = self.text().split(gap)
            for count in range(len(parts), 0, -1):
                first, rest = gap.join(parts[:count]), gap.join(parts[count:])
                if metrics.horizontalAdvance(first) <= self.width():
                    second = metrics.elidedText(rest, Qt.TextElideMode.ElideRight, self.width())
                    return [first, second] if second else [first]
        return [metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), "\n".join(self.lines()))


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
