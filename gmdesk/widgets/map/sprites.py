"""The small pictures that stand on a map: tokens and labels. They lie on the map's own colours, whatever the theme."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QPixmap

from gmdesk.widgets.theme import DARK, font
from rules.views.seen_map import Token

ACCENT, INK = QColor(DARK.accent), QColor(DARK.text)
_SHADOW = QColor(0, 0, 0, 150)
_RIMS = {"pc": DARK.text, "ally": DARK.good, "foe": DARK.meters[0]}
_FILLS = {"pc": DARK.card, "ally": DARK.good_fill, "foe": DARK.bad_fill}


class Look(NamedTuple):
    """How a token is drawn, beyond what it says of itself."""

    size: int
    selected: bool = False
    aimed_at: bool = False
    unseen: bool = False
    """It is drawn as someone hidden is, because players do not see it."""


def _sheet(width: float, height: float, ratio: float) -> QPixmap:
    pixmap = QPixmap(ceil(width * ratio), ceil(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def _bold(pixels: float) -> QFont:
    letters = font(bold=True)
    letters.setPixelSize(max(round(pixels), 1))
    return letters


def _outline(side: str, box: QRectF) -> QPainterPath:
    """The shape tells the side, as colour alone must not. An ally's is between a circle and a square."""
    path = QPainterPath()
    corner = box.width() * {"pc": 0.5, "ally": 0.34, "foe": 0.16}[side]
    path.addRoundedRect(box, corner, corner)
    return path


def token(one: Token, look: Look, portrait: QImage | None, ratio: float) -> QPixmap:
    """The token is at the pixmap's very middle."""
    size = look.size
    rim = max(size / 16, 1.6)
    pixmap = _sheet(size + 8 * rim, size + 8 * rim, ratio)
    box = QRectF(4 * rim, 4 * rim, size, size)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if one.is_out or one.hidden or look.unseen:
            painter.setOpacity(0.7)
        _halo(painter, one, look, box, rim)
        _face(painter, one, look, portrait, box, rim)
        if one.is_out:
            painter.setPen(QPen(INK, rim, c=Qt.PenCapStyle.RoundCap))
            inner = box.adjusted(size / 5, size / 5, -size / 5, -size / 5)
            painter.drawLine(inner.topRight(), inner.bottomLeft())
        elif one.health < 1:
            _wounds(painter, one.health, box, rim)
        if one.conditions:
            painter.drawPixmap(box.topLeft() - QPointF(2 * rim, 2 * rim), _conditions(one.conditions, size, ratio))
    return pixmap


def _halo(painter: QPainter, one: Token, look: Look, box: QRectF, rim: float) -> None:
    """A solid ring for whoever is up, a thin one for the selection, and four corners for the target."""
    around = _outline(one.side, box.adjusted(-rim, -rim, rim, rim))
    painter.strokePath(_outline(one.side, box), QPen(_SHADOW, 2 * rim))
    if one.is_up:
        painter.strokePath(around, QPen(_SHADOW, 3 * rim))
        painter.strokePath(around, QPen(ACCENT, 2 * rim))
    elif look.selected:
        painter.strokePath(around, QPen(_SHADOW, 2.4 * rim))
        painter.strokePath(around, QPen(INK, rim))
    if look.aimed_at:
        sight, arm, corners = (
            box.adjusted(-2.6 * rim, -2.6 * rim, 2.6 * rim, 2.6 * rim),
            box.width() / 3.5,
            QPainterPath(),
        )
        for x, inward_x in ((sight.left(), arm), (sight.right(), -arm)):
            for y, inward_y in ((sight.top(), arm), (sight.bottom(), -arm)):
                corners.moveTo(x + inward_x, y)
                corners.lineTo(x, y)
                corners.lineTo(x, y + inward_y)
        painter.strokePath(corners, QPen(_SHADOW, 2.2 * rim))
        painter.strokePath(corners, QPen(ACCENT, 1.2 * rim))


def _face(painter: QPainter, one: Token, look: Look, portrait: QImage | None, box: QRectF, rim: float) -> None:
    outline = _outline(one.side, box.adjusted(rim / 2, rim / 2, -rim / 2, -rim / 2))
    painter.fillPath(outline, QColor(_FILLS[one.side]))
    words, place = one.initials, box
    if portrait and not portrait.isNull():
        side, pixels = (
            min(portrait.width(), portrait.height()),
            ceil(box.width() * painter.device().devicePixelRatioF()),
        )
        face = portrait.copy((portrait.width() - side) // 2, (portrait.height() - side) // 4, side, side)
        painter.save()
        painter.setClipPath(outline)
        painter.drawImage(box, face.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation))
        painter.restore()
        # Foes of a kind share a portrait, so each keeps its number.
        words = "".join(filter(str.isdecimal, one.initials))
        place = QRectF(box.center().x(), box.top(), box.width() / 2, box.height() / 2)
        if words:
            painter.fillPath(_outline("ally", place), QColor(_FILLS[one.side]))
    dashes = Qt.PenStyle.DotLine if one.hidden or look.unseen else Qt.PenStyle.SolidLine
    painter.strokePath(outline, QPen(QColor(_RIMS[one.side]), rim, dashes))
    painter.setFont(_bold(box.height() * (0.42 if place is box and len(words) < 3 else 0.32)))
    painter.setPen(ACCENT if one.is_up else INK)
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, words)


def _wounds(painter: QPainter, health: float, box: QRectF, rim: float) -> None:
    bar = QRectF(box.left() + rim, box.bottom() - 2.6 * rim, box.width() - 2 * rim, 3 * rim)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(DARK.window))
    painter.drawRoundedRect(bar, rim, rim)
    left = bar.adjusted(rim / 2, rim / 2, -rim / 2, -rim / 2)
    left.setWidth(max(left.width() * health, rim))
    painter.setBrush(QColor(DARK.meters[1] if health > 0.5 else DARK.meters[0]))
    painter.drawRoundedRect(left, rim / 2, rim / 2)


def _conditions(labels: tuple[str, ...], size: int, ratio: float) -> QPixmap:
    """Never wider than the token, or it would cover a neighbour: the word if that fits, else a letter or a count."""
    first, *more = labels
    pixels = max(size * 0.22, 8)
    word = label(f"{first} +{len(more)}" if more else first, pixels, ratio, DARK.mark, DARK.mark_fill)
    if word.deviceIndependentSize().width() <= size:
        return word
    return label(str(len(labels)) if more else first[0].upper(), pixels, ratio, DARK.mark_fill, DARK.mark)


def label(words: str, pixels: float, ratio: float, ink: str = DARK.accent, fill: str = DARK.window) -> QPixmap:
    letters = _bold(pixels)
    metrics = QFontMetricsF(letters)
    box = QRectF(0, 0, metrics.horizontalAdvance(words) + pixels, metrics.height() + pixels / 5)
    pixmap = _sheet(box.width(), box.height(), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box, pixels / 2.5, pixels / 2.5)
        painter.setFont(letters)
        painter.setPen(QColor(ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
    return pixmap
