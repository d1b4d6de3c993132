"""Marks on a page, and text broken into lines. Lengths are in tenths of a point."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial

from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QPainter,
    QPainterPath,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from gmdesk.printing.blocks import Span, Style
from gmdesk.printing.look import Look
from gmdesk.printing.shapes import Shape

POINT = 10
LEADING = 1.3
GUTTER = 7 * POINT
BLACK, FAINT, SHADE, WHITE = QColor("#000000"), QColor("#8c8c8c"), QColor("#dcdcdc"), QColor("#ffffff")

_MONOSPACED = ("Noto Sans Mono", "Consolas", "Menlo", "Liberation Mono", "DejaVu Sans Mono")

Mark = Callable[[QPainter], object]
Drawing = Callable[..., list[Shape]]


class Slice(Struct):
    """A strip that is never divided between columns. Its marks are drawn from its top left corner."""

    height: float
    marks: list[Mark] = []
    gap: float = 0
    """Above it, unless it is the first in a column."""
    keep: bool = False
    """With the next."""
    heading: "Slice | None" = None
    """What is set above it if it comes first in a column."""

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
def _first_installed(families: tuple[str, ...]) -> str:
    # A family that two makers supply is listed as "Name [Maker]".
    installed = {name.partition(" [")[0] for name in QFontDatabase.families()}
    return next((name for name in families if name in installed), "sans-serif")


@cache
def face(look: Look, style: Style, size: float) -> QFont:
    families = {"title": look.title_fonts, "white": look.title_fonts, "code": _MONOSPACED}
    font = QFont(_first_installed(families.get(style, look.text_fonts)))
    font.setPixelSize(round(size * POINT))
    font.setBold(style == "bold")
    if style in ("title", "white"):
        font.setWeight(QFont.Weight(look.title_weight))
    font.setItalic(style == "italic")
    font.setStrikeOut(style == "struck")
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would be one strange letter to whoever searches or copies the PDF.
    for feature in ("liga", "clig"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def _draw_line(layout: QTextLayout, line: QTextLine, at: QPointF, painter: QPainter) -> None:
    """The line lives only as long as its layout."""
    line.draw(painter, at)


@cache
def _format(look: Look, style: Style, size: float) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFont(face(look, style, size))
    made.setForeground(WHITE if style == "white" else BLACK)
    if style == "secret":
        made.setBackground(SHADE)
    return made


@cache
def _wrapping() -> QTextOption:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    return option


def _layout(look: Look, spans: Sequence[Span], size: float) -> QTextLayout:
    texts = [text.replace("\n", "\u2028").replace("\t", " ") for text, _ in spans]
    layout, ranges, start = QTextLayout("".join(texts), face(look, "plain", size)), [], 0
    for text, (_, style) in zip(texts, spans, strict=True):
        run = QTextLayout.FormatRange()
        run.start, run.length = start, len(text.encode("utf-16-le")) // 2
        run.format = _format(look, style, size)
        ranges.append(run)
        start += run.length
    layout.setTextOption(_wrapping())
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout


class Text:
    """`align` runs from 0 at the left to 1 at the right. The first line leaves `reserved` free at its end."""

    def __init__(
        self,
        look: Look,
        spans: Sequence[Span],
        size: float,
        width: float = 1e6,
        *,
        align: float = 0,
        reserved: float = 0,
    ) -> None:
        layout, height = _layout(look, spans, size), size * POINT * LEADING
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


def fitted(look: Look, span: Span, size: float, width: float) -> Slice:
    """One line in the middle of the width, made smaller if it must be."""
    natural = Text(look, [span], size).width
    if natural > width * 0.95:
        size = max(round(size * width * 0.95 / natural, 1), 1)
    return Text(look, [span], size, width, align=0.5).whole


def _pen(color: QColor, weight: float) -> QPen:
    return QPen(color, weight, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def stroke(*points: tuple[float, float], color: QColor = BLACK, weight: float = 6, dashed: bool = False) -> Mark:
    def draw(painter: QPainter) -> None:
        pen = _pen(color, weight)
        if dashed:
            pen.setDashPattern([8, 8])
        painter.setPen(pen)
        painter.drawPolyline([QPointF(*point) for point in points])

    return draw


def path_of(shape: Shape) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon([QPointF(x * POINT, y * POINT) for x, y in shape.points])
    if shape.closed:
        path.closeSubpath()
    return path


@lru_cache(maxsize=256)
def _traced(make: Drawing, *lengths: float, **details: object) -> list[tuple[QPen, QBrush, QPainterPath]]:
    brushes = {"none": QBrush(), "white": QBrush(WHITE), "black": QBrush(BLACK)}
    shapes = make(*(length / POINT for length in lengths), **details)
    return [(_pen(BLACK, shape.weight * POINT), brushes[shape.fill], path_of(shape)) for shape in shapes]


def ornament(make: Drawing, *lengths: float, **details: object) -> Slice:
    """One of a look's drawings. It takes no room, and is worked out only if it comes to be drawn."""

    def draw(painter: QPainter) -> None:
        for pen, brush, path in _traced(make, *lengths, **details):
            painter.setPen(pen)
            painter.setBrush(brush)
            painter.drawPath(path)
        painter.setBrush(Qt.BrushStyle.NoBrush)

    return Slice(0, [draw])
