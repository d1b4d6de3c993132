"""Marking headings, links and secrets in the editor."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat

from gmdesk.widgets.theme import colors
from rules.campaign.notebook.markdown import SECRET_MARK
from rules.shared.links import LINK

_BOLD = re.compile(r"^#{1,6} .*|\*\*[^*]+\*\*")
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
_OUTSIDE_SECRET, _INSIDE_SECRET = 0, 1


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        # Qt counts an emoji as two characters.
        text = _BEYOND_16_BITS.sub("..", text)
        in_secret, start = self.previousBlockState() == _INSIDE_SECRET, 0
        for mark in re.finditer(SECRET_MARK, text):
            if in_secret:
                self._tint(start, mark.end())
            in_secret, start = not in_secret, mark.start()
        if in_secret:
            self._tint(start, len(text))
        self.setCurrentBlockState(_INSIDE_SECRET if in_secret else _OUTSIDE_SECRET)
        for found in _BOLD.finditer(text):
            bold = self.format(found.start())
            bold.setFontWeight(QFont.Weight.Bold)
            self.setFormat(found.start(), len(found[0]), bold)
        for found in LINK.finditer(text):
            linked = self.format(found.start())
            linked.setForeground(QColor(colors().accent_text))
            self.setFormat(found.start(), len(found[0]), linked)

    def _tint(self, start: int, end: int) -> None:
        secret = QTextCharFormat()
        secret.setBackground(QColor(colors().mark_fill))
        self.setFormat(start, end - start, secret)
