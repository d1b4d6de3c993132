"""Marking headings, links and secrets in the editor."""

import re
from bisect import bisect_right

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from gmdesk.widgets.theme import colors
from rules.text import link_marks, stretches

PAUSE_MS = 150
_BOLD = re.compile(r"^#{1,6} .*|\*\*[^*]+\*\*")
_LINK_OR_BUTTON = re.compile(rf"{link_marks.WIKI.pattern}|{link_marks.TYPED_LINE.pattern}")
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


def _as_qt_counts(text: str) -> str:
    """To Qt an emoji is two characters."""
    return _BEYOND_16_BITS.sub("..", text)


class Highlighter(QSyntaxHighlighter):
    """The tint is exactly what players do not get. That takes the whole text, so it is found at a pause in typing."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._document = document
        self._secrets: list[stretches.Stretch] = []
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.find_secrets)
        document.contentsChange.connect(self._typed)

    def _typed(self, place: int, removed: int, added: int) -> None:
        def moved(at: int) -> int:
            return max(at + added - removed, place) if at > place else at

        self._secrets = [stretches.Stretch(moved(start), moved(end)) for start, end in self._secrets]
        self._pause.start()

    def find_secrets(self) -> None:
        self._pause.stop()
        found = stretches.find(_as_qt_counts(self._document.toPlainText()))
        changed, self._secrets = set(found) ^ set(self._secrets), found
        for start, end in changed:
            block = self._document.findBlock(start)
            while block.isValid() and block.position() <= end:
                self.rehighlightBlock(block)
                block = block.next()

    def highlightBlock(self, text: str) -> None:
        text, start = _as_qt_counts(text), self.currentBlock().position()
        secret = QTextCharFormat()
        secret.setBackground(QColor(colors().mark_fill))
        for stretch in self._secrets[bisect_right(self._secrets, start, key=lambda stretch: stretch.end) :]:
            if stretch.start >= start + len(text):
                break
            first = max(stretch.start - start, 0)
            self.setFormat(first, min(stretch.end - start, len(text)) - first, secret)
        for found in _BOLD.finditer(text):
            bold = self.format(found.start())
            bold.setFontWeight(QFont.Weight.Bold)
            self.setFormat(found.start(), len(found[0]), bold)
        for found in _LINK_OR_BUTTON.finditer(text):
            linked = self.format(found.start())
            linked.setForeground(QColor(colors().accent_text))
            self.setFormat(found.start(), len(found[0]), linked)
