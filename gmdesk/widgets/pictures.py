"""Drawing a portrait."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from gmdesk.widgets.theme import colors, font


def paint_portrait(painter: QPainter, box: QRectF, image: QImage | None, name: str) -> None:
    """The middle of the picture in a rounded square, or else the name's first letter."""
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    outline = QPainterPath()
    outline.addRoundedRect(box, box.width() / 6, box.width() / 6)
    painter.fillPath(outline, QColor(colors().button))
    if image and not image.isNull():
        side = min(image.width(), image.height())
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.drawImage(box, image, QRectF((image.width() - side) / 2, (image.height() - side) / 4, side, side))
    else:
        letter = font(bold=True)
        letter.setPixelSize(max(round(box.height() / 2), 1))
        painter.setFont(letter)
        painter.setPen(QColor(colors().muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name[:1].upper())
    painter.restore()
