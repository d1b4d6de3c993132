"""Marks on a page, and text broken into lines. Lengths are in tenths of a point."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPen, QTextLayout, QTextLine, QTextOption

from gmdesk.printing.blocks import Span, Style

POINT = 10
LEADING = 1.3
BLACK, GREY, FAINT = QColor("#000000"), QColor("#3c3c3c"), QColor("#a8a8a8")

_SANS = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Liberation Sans", "DejaVu Sans")
_SERIF = ("Noto Serif", "Georgia", "Liberation Serif", "DejaVu Serif")

Mark = Callable[[QPainter], object]


class Slice(Struct):
    """A strip that is never divided between columns. Its marks are drawn from its top left corner."""

    height: float
    marks: list[Mark] = []
    gap: float = 0
    """Above it, unless it is the first in a column."""
    keep: bool = False
    """With the next."""

    def draw(self, painter: QPainter, x: float = 0, y: float = 0) -> None:
        painter.translate(x, y)
        for mark in self.marks:
            mark(painter)
        painter.translate(-x, -y)

    def put(self, other: "Slice", x: float, y: float) -> float:
        """Returns the height at which the other ends."""
        self.marks.append(partial(other.draw, x=x, y=y))
        self.height = max(self.height, y + other.height)
        return y + other.height


def stacked(slices: Iterable[Slice]) -> Slice:
    stack = Slice(0)
    for one in slices:
        stack.put(one, 0, stack.height + one.gap if stack.marks else stack.height)
    return stack


@cache
def face(style: Style, size: float) -> QFont:
    installed = QFontDatabase.families()
    font = QFont(next((name for name in (_SERIF if style == "title" else _SANS) if name in installed), "sans-serif"))
    font.setPixelSize(round(size * POINT))
    font.setBold(style in ("bold", "title"))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would be one strange letter to whoever searches or copies the PDF.
    for feature in ("liga", "clig"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def _draw_line(layout: QTextLayout, line: QTextLine, at: QPointF, painter: QPainter) -> None:
    """The line lives only as long as its layout."""
    line.draw(painter, at)


def _layout(spans: Sequence[Span], size: float) -> QTextLayout:
    texts = [text.replace("\n", "\u2028").replace("\t", " ") for text, _ in spans]
    layout, ranges, start = QTextLayout("".join(texts), face("plain", size)), [], 0
    for text, (_, style) in zip(texts, spans, strict=True):
        run = QTextLayout.FormatRange()
        run.start, run.length = start, len(text.encode("utf-16-le")) // 2
        run.format.setFont(face(style, size))
        run.format.setForeground(GREY if style == "muted" else BLACK)
        ranges.append(run)
        start += run.length
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout


class Text:
    """`align` runs from 0 at the left to 1 at the right. The first line leaves `reserved` free at its end."""

    def __init__(
        self, spans: Sequence[Span], size: float, width: float = 1e6, *, align: float = 0, reserved: float = 0
    ) -> None:
        layout, height = _layout(spans, size), size * POINT * LEADING
        self.lines: list[Slice] = []
        self.width = 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width if self.lines else width - reserved)
            self.width = max(self.width, line.naturalTextWidth())
            # On a baseline of our own, so that a letter from another font does not shift its line.
            at = QPointF(align * (width - line.naturalTextWidth()), size * POINT - line.ascent())
            self.lines.append(Slice(height, [partial(_draw_line, layout, line, at)]))
        layout.endLayout()

    @property
    def whole(self) -> Slice:
        return stacked(self.lines)


def _pen(painter: QPainter, color: QColor, weight: float) -> None:
    painter.setPen(QPen(color, weight, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def stroke(*points: tuple[float, float], color: QColor = BLACK, weight: float = 6) -> Mark:
    def draw(painter: QPainter) -> None:
        _pen(painter, color, weight)
        painter.drawPolyline([QPointF(*point) for point in points])

    return draw


def frame(box: QRectF, radius: float, color: QColor = BLACK, weight: float = 6) -> Mark:
    def draw(painter: QPainter) -> None:
        _pen(painter, color, weight)
        painter.drawRoundedRect(box, radius, radius)

    return draw
