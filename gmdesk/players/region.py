"""What the parts of the player screen are drawn with. All lengths are for 1280 × 720, and scale from there."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QRegion,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.theme import colors, font
from rules.words import plain, spans

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WRAP = Qt.TextFlag.TextWordWrap
UNBROKEN_NAME = 12
"""A name up to this long, such as Goblin 1, is kept on one line."""
HEADLINE_SIZES = (50, 44, 38, 33, 28, 24, 20, 16, 12)


@lru_cache(maxsize=128)
def face(size: float, bold: bool = False) -> tuple[QFont, QFontMetricsF]:
    made = font(bold=bold)
    made.setPixelSize(max(round(size), 1))
    # Hinted widths would not hold once the painter is scaled.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made, QFontMetricsF(made)


@lru_cache(maxsize=4096)
def width_of(text: str, size: float, bold: bool = False) -> float:
    return face(size, bold)[1].horizontalAdvance(text) + 2


def scaled(box: QRectF, scale: float) -> QRect:
    """In the window's pixels."""
    return QRectF(box.topLeft() * scale, box.size() * scale).toRect()


class Brush:
    def __init__(self, painter: QPainter, scale: float) -> None:
        self.painter = painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)

    def plate(self, box: QRectF, fill: str, radius: float = 9, outline: str = "") -> None:
        self.painter.setPen(QPen(QColor(outline), 2) if outline else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill))
        self.painter.drawRoundedRect(box.adjusted(1, 1, -1, -1) if outline else box, radius, radius)

    def text(
        self, box: QRectF, text: str, size: float, ink: str, align: Qt.AlignmentFlag = LEFT, bold: bool = False
    ) -> float:
        """One line, cut short if it must be. Returns its width."""
        typeface, metrics = face(size, bold)
        shown = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
        self.painter.setFont(typeface)
        self.painter.setPen(QColor(ink))
        self.painter.drawText(box, align | Qt.TextFlag.TextDontClip, shown)
        return metrics.horizontalAdvance(shown)

    def prose(self, box: QRectF, text: str, size: float, ink: str, align: Qt.AlignmentFlag, bold: bool = False) -> None:
        """Wrapped, and made smaller until it fits."""
        flags = align | WRAP
        while size > 12 and not box.adjusted(-2, -2, 2, 2).contains(face(size, bold)[1].boundingRect(box, flags, text)):
            size = round(size * 0.88)
        self.wrapped(box, text, size, ink, align, bold)

    def wrapped(
        self, box: QRectF, text: str, size: float, ink: str, align: Qt.AlignmentFlag, bold: bool = False
    ) -> None:
        self.painter.setFont(face(size, bold)[0])
        self.painter.setPen(QColor(ink))
        self.painter.drawText(box, align | WRAP, text)

    def headline(self, box: QRectF, marked: str, detail: str, align: Qt.AlignmentFlag) -> None:
        """A line of the log with its emphasis, as large as fits, and its arithmetic beneath."""
        for size in _sizes_that_may_fit(plain(marked), bool(detail), box):
            document = _typeset(marked, detail, size, align)
            document.setTextWidth(box.width())
            if document.size().height() <= box.height() and document.idealWidth() <= box.width():
                break
        self.painter.save()
        self.painter.translate(box.topLeft() + QPointF(0, max(box.height() - document.size().height(), 0) / 2))
        document.drawContents(self.painter, QRectF(0, 0, box.width(), box.height()))
        self.painter.restore()

    def picture(self, box: QRectF, image: QImage, smooth: bool = True) -> None:
        """All of it, as large as fits."""
        shown = QRectF(box.topLeft(), QSizeF(image.size()).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
        shown.moveCenter(box.center())
        corners = QPainterPath()
        corners.addRoundedRect(shown, 8, 8)
        self.painter.save()
        self.painter.setClipPath(corners)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.painter.drawImage(shown, image)
        self.painter.restore()


def _sizes_that_may_fit(text: str, has_detail: bool, box: QRectF) -> list[int]:
    """Typesetting is slow, so those are left out at which even tightly packed lines would overfill the box."""
    largest, smallest = HEADLINE_SIZES[0], HEADLINE_SIZES[-1]
    lines_a_pixel = width_of(text, largest) / largest / max(box.width(), 1)

    def least_height(size: int) -> float:
        beneath = face(_detail_size(size))[1].height() if has_detail else 0
        return ceil(size * lines_a_pixel) * face(size)[1].height() + beneath

    return [size for size in HEADLINE_SIZES if size == smallest or least_height(size) <= box.height()]


def _detail_size(headline_size: int) -> float:
    return min(headline_size * 0.62, 22)


def _style(size: float, ink: str, bold: bool = False) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(face(size, bold)[0])
    style.setForeground(QColor(ink))
    return style


def _typeset(marked: str, detail: str, size: int, align: Qt.AlignmentFlag) -> QTextDocument:
    document = QTextDocument(documentMargin=0)
    document.setDefaultTextOption(QTextOption(align))
    cursor = QTextCursor(document)
    for text, tone in spans(marked):
        is_short_name = tone == "name" and len(text) <= UNBROKEN_NAME
        cursor.insertText(
            text.replace(" ", "\u00a0") if is_short_name else text,
            _style(size, colors().ink(tone), bold=tone != "plain"),
        )
    if detail:
        cursor.insertText(f"\n{detail}", _style(_detail_size(size), colors().muted))
    return document


class Region(QWidget):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.scale = 1.0
        self.room = QRectF()
        self._stale = QRegion()

    def place(self, box: QRectF, scale: float) -> None:
        self.scale, self.room = scale, QRectF(0, 0, box.width(), box.height())
        self.setGeometry(scaled(box, scale))

    def in_pixels(self, box: QRectF) -> QRect:
        """With the pixels beyond it, which a smoothed edge may touch."""
        return scaled(box, self.scale).adjusted(-2, -2, 2, 2)

    def is_stale(self, box: QRectF) -> bool:
        """While drawing, whether any of it is to be painted."""
        return self._stale.intersects(self.in_pixels(box))

    def draw(self, brush: Brush) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        self._stale = event.region()
        with QPainter(self) as painter:
            self.draw(Brush(painter, self.scale))
