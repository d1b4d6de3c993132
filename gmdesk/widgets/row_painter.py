"""Drawing the parts of a combatant's row. With no painter it only measures, so one routine serves for both."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen

from gmdesk.widgets.theme import colors, em, font
from rules.core.summary import Meter, Tag

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
SEGMENTED_UP_TO = 10


class RowPainter:
    def __init__(self, painter: QPainter | None) -> None:
        self.painter = painter
        self.colors = colors()
        self.bold, self.small = font(bold=True), font(0.88)
        self.spots: dict[str, QRect] = {}
        """Where the things that can be clicked are: a field's key, 'urgent' or 'more'."""
        if painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def plate(self, rect: QRect | QRectF, fill: str, radius: float, outline: str = "") -> None:
        if self.painter:
            self.painter.setPen(QPen(QColor(outline), 2) if outline else Qt.PenStyle.NoPen)
            self.painter.setBrush(QColor(fill))
            inset = 1 if outline else 0
            self.painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)

    def card(self, rect: QRect, *, active: bool, selected: bool, faded: bool) -> None:
        fill, outline_color = self.colors.card, ""
        if faded:
            fill, outline_color = self.colors.panel, self.colors.card
        if active:
            fill = self.colors.glow
        if selected:
            outline_color = self.colors.accent_text
        self.plate(rect, fill, em(0.45), outline_color)
        if active and self.painter:
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(rect), em(0.45), em(0.45))
            self.painter.save()
            self.painter.setClipPath(outline)
            self.plate(QRect(rect.left(), rect.top(), em(0.3), rect.height()), self.colors.accent, 0)
            self.painter.restore()

    def text(self, rect: QRect, text: str, face: QFont, ink: str, *, right: bool = False) -> QRect:
        """Returns the part of `rect` that the text took."""
        metrics = QFontMetrics(face)
        shown = " ".join(text.split())
        width = metrics.horizontalAdvance(shown) + 1 if shown else 0
        if width > rect.width():
            shown, width = metrics.elidedText(shown, Qt.TextElideMode.ElideRight, rect.width()), max(rect.width(), 0)
        taken = QRect(rect.right() + 1 - width if right else rect.left(), rect.top(), width, rect.height())
        if self.painter:
            self.painter.setFont(face)
            self.painter.setPen(QColor(ink))
            self.painter.drawText(taken, LEFT | Qt.TextFlag.TextDontClip, shown)
        return taken

    def whole_parts(self, text: str, width: int) -> str:
        """As many of a small text's dotted parts as fit whole."""
        parts, metrics = text.split(" · "), QFontMetrics(self.small)
        while parts and metrics.horizontalAdvance(" · ".join(parts)) >= width:
            parts.pop()
        return " · ".join(parts)

    def more(self, rect: QRect) -> QRect:
        """A button of three dots, set to the right."""
        spot = QRect(rect.right() - em(2), rect.top(), em(2), rect.height())
        self.plate(spot, self.colors.hover, em(0.3))
        size = em(0.2)
        for place in (-1, 0, 1):
            dot = QRectF(0, 0, size, size)
            dot.moveCenter(QRectF(spot).center() + QPointF(place * em(0.4), 0))
            self.plate(dot, self.colors.text, size / 2)
        return spot

    def tag_width(self, tag: Tag) -> int:
        return QFontMetrics(self.small).horizontalAdvance(tag.text) + em(0.9) + 2

    def tag(self, rect: QRect, tag: Tag, ink_and_fill: tuple[str, str] | None = None) -> QRect:
        ink, fill = ink_and_fill or self.colors.badge(tag.tone)
        height = em(1.15)
        pill = QRect(rect.left(), rect.center().y() - height // 2 + 1, min(self.tag_width(tag), rect.width()), height)
        self.plate(pill, fill, height / 2)
        self.text(pill.adjusted(em(0.45), 0, -em(0.45) + 1, 0), tag.text, self.small, ink)
        return pill

    def figure(self, rect: QRect, meter: Meter) -> QRect:
        """'12 /15', set to the right."""
        most = self.text(rect, f"/{meter.most}", self.small, self.colors.muted, right=True)
        value = self.text(
            rect.adjusted(0, 0, -most.width() - 1, 0), str(meter.value), self.bold, self.colors.text, right=True
        )
        return value.united(most)

    def bar(self, rect: QRect, meter: Meter) -> None:
        """A few points are drawn one by one, to be counted at a glance."""
        height, hue, track = em(0.38), self.colors.meters[meter.hue], self.colors.line
        whole = QRectF(rect.left(), rect.center().y() - height / 2 + 1, rect.width(), height)
        if meter.counted and 0 < meter.most <= SEGMENTED_UP_TO:
            step = (whole.width() + 3) / meter.most
            for point in range(meter.most):
                piece = QRectF(whole.left() + point * step, whole.top(), step - 3, height)
                self.plate(piece, hue if point < meter.value else track, height / 2)
            return
        self.plate(whole, track, height / 2)
        if meter.value > 0:
            whole.setWidth(max(whole.width() * min(meter.value / max(meter.most, 1), 1), height))
            self.plate(whole, hue, height / 2)

    def pips(self, rect: QRect, pips: Meter) -> QRect:
        size, step = em(0.6), em(0.75)
        left = rect.right() - step * pips.most
        for pip in range(pips.most):
            dot = QRectF(left + pip * step + step - size, rect.center().y() - size / 2 + 1, size, size)
            self.plate(dot, self.colors.muted, size / 2)
            if pip >= pips.value:
                self.plate(dot.adjusted(1.3, 1.3, -1.3, -1.3), self.colors.card, size / 2)
        return QRect(left, rect.top(), step * pips.most, rect.height())
