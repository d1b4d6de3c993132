"""Drawing a progress clock."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gmdesk.widgets.theme import colors

TURN = 360 * 16
"""Qt measures angles in sixteenths of a degree."""


def paint_clock(painter: QPainter, box: QRectF, filled: int, segments: int) -> None:
    """It fills clockwise from the top. An empty segment is only an outline, so that colour is not needed."""
    palette, line = colors(), max(box.width() / 32, 1.0)
    face = box.adjusted(line, line, -line, -line)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for segment in reversed(range(segments)):
        start, end = (TURN // 4 - round(TURN * edge / segments) for edge in (segment, segment + 1))
        if segment < filled:
            painter.setPen(QPen(QColor(palette.on_accent), line))
            painter.setBrush(QColor(palette.meters[0] if filled == segments else palette.accent))
        else:
            painter.setPen(QPen(QColor(palette.muted), line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPie(face, start, end - start)
    painter.restore()
