"""A sentence with emphasis, set among controls."""

from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QLabel, QSizePolicy

from gmdesk.widgets.placing import UNLIMITED


class Sentence(QLabel):
    """It asks for one line, and wraps only if it cannot have that. A label would typeset it anew for each question."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setWordWrap(True)
        self._document = QTextDocument(self, documentMargin=0)
        self._markup = ""

    def _typeset(self, width: int) -> QTextDocument:
        document = self._document
        if (self.text(), self.font()) != (self._markup, document.defaultFont()):
            self._markup = self.text()
            document.setDefaultFont(self.font())
            document.setHtml(self._markup)
        if document.textWidth() != width:
            document.setTextWidth(width)
        return document

    def sizeHint(self) -> QSize:
        line = self._typeset(UNLIMITED)
        return QSize(round(line.idealWidth()) + 2, ceil(line.size().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def heightForWidth(self, width: int) -> int:
        return ceil(self._typeset(width).size().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._typeset(self.width()).drawContents(painter)
