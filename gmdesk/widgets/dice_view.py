"""Dice that look like dice."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.widgets.theme import colors, em, font
from rules.dice.faces import FATE, Die, told

if TYPE_CHECKING:
    from PySide6.QtCore import QVariantAnimation

TUMBLE_MS = 340
MOST_DRAWN = 24


def _ring(corners: int, radius: float, turn: float = 0, drop: float = 0) -> list[QPointF]:
    angles = (2 * math.pi * (corner + turn) / corners for corner in range(corners))
    return [QPointF(radius * math.sin(angle), drop - radius * math.cos(angle)) for angle in angles]


def _shape(sides: int) -> tuple[list[QPointF], list[QPointF], float, float]:
    """A die's outline and front face within a circle of radius 50, and the height and size of its number."""
    if sides == 4:
        return _ring(3, 55, drop=13), [], 14, 38
    if sides in (6, FATE):
        return _ring(4, 54, 0.5), [], 0, 46
    if sides == 8:
        return _ring(6, 50), _ring(3, 50), 2, 34
    if sides in (10, 100):
        outline = [QPointF(*point) for point in ((0, -50), (48, -6), (46, 16), (0, 50), (-46, 16), (-48, -6))]
        return outline, [QPointF(*point) for point in ((0, -50), (30, 12), (0, 30), (-30, 12))], 4, 28
    if sides == 12:
        return _ring(10, 49), _ring(5, 34), 0, 32
    return (_ring(6, 50), _ring(3, 38), 3, 27) if sides == 20 else (_ring(32, 47), [], 0, 32)


def _face_text(die: Die) -> str:
    return {-1: "−", 0: "0", 1: "+"}[die.face] if die.sides == FATE else str(die.face)


def paint_die(painter: QPainter, die: Die, box: QRectF, *, blank: bool = False, spin: float = 0) -> None:
    """The kept die is lit, and a dropped one is dull and smaller."""
    palette, lit = colors(), die.kept and not blank
    outline, front, middle, size = _shape(die.sides)
    fill = QColor(palette.accent if lit else palette.hover)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.rotate(spin)
    scale = min(box.width(), box.height()) / (108 if die.kept else 128)
    painter.scale(scale, scale)
    body = fill.darker(112) if front else fill
    painter.setPen(QPen(body, 6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(body)
    painter.drawPolygon(QPolygonF(outline))
    if front:
        painter.setPen(QPen(fill.darker(140), 1.6))
        painter.setBrush(fill)
        painter.drawPolygon(QPolygonF(front))
        for corner in front:
            nearest = sorted(outline, key=lambda point, at=corner: math.dist(point.toTuple(), at.toTuple()))  # type: ignore[misc]
            for point in nearest[: 3 if die.sides == 20 else 1]:
                painter.drawLine(corner, point)
    face = "" if blank else _face_text(die)
    numerals = font(bold=True)
    numerals.setPixelSize(round(size * (0.75 if len(face) > 2 else 1)))
    painter.setFont(numerals)
    painter.setPen(QColor(palette.on_accent if lit else palette.text))
    painter.drawText(QRectF(-50, middle - 30, 100, 60), Qt.AlignmentFlag.AlignCenter, face)
    painter.restore()


class DiceView(QWidget):
    """The faces are right from the first frame: a tumble only turns them, and delays nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.dice: Sequence[Die] = ()
        self._blank = True
        self._tumble: QVariantAnimation | None = None
        self._turning = 0.0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _new_tumble(self) -> "QVariantAnimation":
        from PySide6.QtCore import QEasingCurve, QVariantAnimation

        tumble = QVariantAnimation(self, duration=TUMBLE_MS)
        tumble.setStartValue(1.0)
        tumble.setEndValue(0.0)
        tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        tumble.valueChanged.connect(self._turn)
        return tumble

    def _turn(self, turning: float) -> None:
        self._turning = turning
        self.update()

    def show_dice(self, dice: Sequence[Die], *, blank: bool = False, tumble: bool = False) -> None:
        self.dice, self._blank = dice, blank
        self.setAccessibleName("Dice" if blank else f"Dice: {told(dice[:MOST_DRAWN], False)}")
        if self._tumble:
            self._tumble.stop()
        if tumble:
            self._tumble = self._tumble or self._new_tumble()
            self._tumble.start()
        self._turn(1 if tumble else 0)

    def sizeHint(self) -> QSize:
        return QSize(em(9), em(5.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        dice = self.dice[:MOST_DRAWN]
        if not dice:
            return
        cells = min(len(self.dice), MOST_DRAWN + 1)
        size, across = max(
            (min(self.width() / across, self.height() / math.ceil(cells / across)), across)
            for across in range(1, cells + 1)
        )
        top = (self.height() - size * math.ceil(cells / across)) / 2
        with QPainter(self) as painter:
            for place in range(cells):
                line, step = divmod(place, across)
                left = (self.width() - size * min(across, cells - line * across)) / 2
                box = QRectF(left + step * size, top + line * size, size, size)
                if place < len(dice):
                    paint_die(
                        painter, dice[place], box, blank=self._blank, spin=self._turning * (300 if place % 2 else -260)
                    )
                else:
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"+{len(self.dice) - place}")
