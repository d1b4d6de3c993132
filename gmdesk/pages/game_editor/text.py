"""The text of a game's file, with line numbers, colours, and a tint on each line that has a mistake."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QPainter,
    QPaintEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from gmdesk.widgets.parts import row
from gmdesk.widgets.theme import colors, em

_TOKEN = re.compile(r'(?P<table>^\s*\[\[?[\w.]+\]\]?)|(?P<words>"(?:\\.|[^"\\])*")|(?P<comment>#.*)')


class _Colours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        inks = {"table": colors().accent_text, "words": colors().good, "comment": colors().muted}
        for found in _TOKEN.finditer(text):
            self.setFormat(found.start(), len(found[0]), QColor(inks[found.lastgroup or ""]))


class TextField(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("The game's file")
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.setStyleSheet(f'QPlainTextEdit {{ font-family: "{family}"; }}')
        self._colours = _Colours(self.document())
        self.marked: set[int] = set()

    @property
    def line(self) -> int:
        return self.textCursor().blockNumber() + 1

    def replace_all(self, text: str) -> None:
        """As one edit, which undo takes back."""
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        self.go_to(1)

    def go_to(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(line - 1)))
        self.centerCursor()
        self.setFocus()

    def mark(self, lines: Iterable[int]) -> None:
        self.marked, tinted = set(lines), []
        for line in self.marked:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
            selection.format.setBackground(QColor(colors().bad_fill))
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            tinted.append(selection)
        self.setExtraSelections(tinted)
        self.updateRequest.emit(self.rect(), 0)


class _LineNumbers(QWidget):
    def __init__(self, field: TextField) -> None:
        super().__init__()
        self._field = field
        self.setFixedWidth(em(2.2))
        field.updateRequest.connect(self._follow)

    def _follow(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        field, block = self._field, self._field.firstVisibleBlock()
        offset = field.contentOffset().y() + field.viewport().y()
        with QPainter(self) as painter:
            while block.isValid() and (top := field.blockBoundingGeometry(block).top() + offset) < self.height():
                line = block.blockNumber() + 1
                painter.setPen(QColor(colors().bad if line in field.marked else colors().muted))
                place = QRectF(0, top, self.width(), field.fontMetrics().height())
                painter.drawText(place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(line))
                block = block.next()


def numbered(field: TextField) -> QWidget:
    both = QWidget()
    row(_LineNumbers(field), field, on=both)
    return both
