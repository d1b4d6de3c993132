"""What the parts of the player screen are drawn with. All lengths are for 1280 × 720, and scale from there."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.theme import font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


@lru_cache(maxsize=128)
def face(size: float, bold: bool = False) -> tuple[QFont, QFontMetricsF]:
    made = font(bold=bold)
    made.setPixelSize(max(round(size), 1))
    # Hinted widths would not hold once the painter is scaled.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made, QFontMetricsF(made)


def width_of(text: str, size: float, bold: bool = False) -> float:
    return face(size, bold)[1].horizontalAdvance(text) + 2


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
        flags = align | Qt.TextFlag.TextWordWrap
        while size > 12 and not box.adjusted(-2, -2, 2, 2).contains(face(size, bold)[1].boundingRect(box, flags, text)):
            size = round(size * 0.88)
        self.painter.setFont(face(size, bold)[0])
        self.painter.setPen(QColor(ink))
        self.painter.drawText(box, flags, text)


class Region(QWidget):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.scale = 1.0
        self.room = QRectF()

    def place(self, box: QRectF, scale: float) -> None:
        self.scale, self.room = scale, QRectF(0, 0, box.width(), box.height())
        self.setGeometry(QRectF(box.topLeft() * scale, box.size() * scale).toRect())

    def draw(self, brush: Brush) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(Brush(painter, self.scale))
