"""What a roll needs and costs, in the few words that stand beside its chance."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import em
from rules.core.summary import Share
from rules.views.preview import Preview, percent
from rules.words import dotted

NO_BREAK = "\N{NO-BREAK SPACE}"
SHORT_PART = 25


class Stakes(QLabel):
    """It takes what is left of its row, and is never taller than two lines, so that no pick moves the sentence."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "small")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_preview(self, seen: Preview | None) -> None:
        """Lines break between its parts, if those are short. The tooltip has all of it."""
        parts = _stakes(seen).split(" · ") if seen else []
        self.setText(dotted(*(part.replace(" ", NO_BREAK) if len(part) < SHORT_PART else part for part in parts)))
        is_ladder = seen and len(seen.shares) > 2
        self.setToolTip(
            tip(dotted(_shares(reversed(seen.shares)), seen.stakes) if seen and is_ladder else dotted(*parts))
        )

    def sizeHint(self) -> QSize:
        return QSize(em(7), self.heightForWidth(0))

    def heightForWidth(self, width: int) -> int:
        return 2 * self.fontMetrics().lineSpacing()


def _shares(shares: Iterable[Share]) -> str:
    return dotted(*(f"{share.meaning.lower()} {percent(share.chance)}" for share in shares))


def _stakes(seen: Preview) -> str:
    """Of a ladder of results, the best and the worst: the chance of success gives the others."""
    if seen.chance is None or seen.is_in_words:
        return seen.stakes or seen.title
    if len(seen.shares) > 2:
        return _shares((seen.shares[-1], seen.shares[0]))
    return dotted(f"needs {seen.needs}+" if seen.needs else "cannot succeed", seen.stakes)
