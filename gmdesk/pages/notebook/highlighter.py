"""Marking headings, links and secrets in the editor."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat

from gmdesk.widgets.theme import colors
from rules.campaign.notebook.markdown import SECRET_MARK
from rules.shared.links import LINK

_BOLD = re.compile(r"^#{1,6} .*|\*\*[^*]+\*\*")
_OUTSIDE_SECRET, _INSIDE_SECRET = 0, 1


def _width(text: str) -> int:
    """Qt counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        in_secret, start = self.previousBlockState() == _INSIDE_SECRET, 0
        for mark in re.finditer(SECRET_MARK, text):
            if in_secret:
                self._tint(text, start, mark.end())
            in_secret, start = not in_secret, mark.start()
        if in_secret:
            self._tint(text, start, len(text))
        self.setCurrentBlockState(_INSIDE_SECRET if in_secret else _OUTSIDE_SECRET)
        for found in _BOLD.finditer(text):
            bold = self._format_at(text, found.start())
            bold.setFontWeight(QFont.Weight.Bold)
            self._apply(text, *found.span(), bold)
        for found in LINK.finditer(text):
            linked = self._format_at(text, found.start())
            linked.setForeground(QColor(colors().accent_text))
            self._apply(text, *found.span(), linked)

    def _tint(self, text: str, start: int, end: int) -> None:
        secret = QTextCharFormat()
        secret.setBackground(QColor(colors().mark_fill))
        self._apply(text, start, end, secret)

    def _format_at(self, text: str, place: int) -> QTextCharFormat:
        return self.format(_width(text[:place]))

    def _apply(self, text: str, start: int, end: int, look: QTextCharFormat) -> None:
        self.setFormat(_width(text[:start]), _width(text[start:end]), look)
