"""A bar for each value of a stat, divided among a roll's outcomes by their chances."""

from fractions import Fraction

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.widgets.text import html, tip
from gmdesk.widgets.theme import colors, em, font
from rules.core.summary import Share
from rules.views.preview import percent
from rules.words import dotted

ROW = 1.65
Rows = dict[str, tuple[Share, ...]]


def _fills(shares: tuple[Share, ...]) -> list[QColor]:
    """Each further outcome of one tone is paler, so that the dark ink reads on all of them."""
    bases = {"bad": "#e5796a", "good": "#62b98b"}
    fills = []
    for place, share in enumerate(shares):
        earlier = sum(other.tone == share.tone for other in shares[:place])
        fills.append(QColor(bases.get(share.tone, colors().accent)).lighter(100 + 22 * (earlier % 3)))
    return fills


def _success(shares: tuple[Share, ...]) -> str:
    succeeding = [share.chance for share in shares if share.success]
    return percent(sum(succeeding, Fraction())) if succeeding else ""


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chances")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.rows: Rows = {}
        self._before: Rows = {}

    def show_rows(self, rows: Rows, *, same_roll: bool) -> None:
        """After a change to the roll in view, each chance of success also says what it was."""
        if not same_roll or rows != self.rows:
            self._before = self.rows if same_roll else {}
        self.rows = rows
        words = "\n".join(
            f"{label}: {dotted(*(f'{one.meaning} {percent(one.chance)}' for one in shares))}"
            for label, shares in rows.items()
        )
        self.setAccessibleDescription(words)
        self.setToolTip(tip(words))
        self.updateGeometry()
        self.update()

    def legend(self) -> str:
        shares = next(iter(self.rows.values()), ())
        named = zip(shares, _fills(shares), strict=True)
        return " &nbsp; ".join(
            f'<span style="color:{fill.name()}">■</span>&nbsp;{html(one.meaning)}' for one, fill in named
        )

    def success(self, label: str) -> str:
        now, before = _success(self.rows[label]), _success(self._before.get(label, ()))
        return f"{now} (was {before})" if now and before not in ("", now) else now

    def sizeHint(self) -> QSize:
        return QSize(em(20), em(ROW * len(self.rows)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(0.88))
            metrics = painter.fontMetrics()
            left = min(max(map(metrics.horizontalAdvance, self.rows), default=0) + em(0.6), self.width() // 3)
            right = max((metrics.horizontalAdvance(self.success(label)) for label in self.rows), default=0) + em(0.6)
            for place, (label, shares) in enumerate(self.rows.items()):
                line = QRectF(0, em(ROW * place), self.width(), em(ROW) - 3)
                painter.setPen(QColor(colors().text))
                short = metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, left)
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, short)
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, self.success(label))
                _paint_bar(painter, line.adjusted(left, 0, -right, 0), shares)


def _paint_bar(painter: QPainter, bar: QRectF, shares: tuple[Share, ...]) -> None:
    left = bar.left()
    for share, fill in zip(shares, _fills(shares), strict=True):
        width = bar.width() * float(share.chance)
        if share.chance:
            part = QRectF(left, bar.top(), max(width - 2, 1), bar.height())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawRoundedRect(part, 3, 3)
            painter.setPen(QColor(colors().on_accent))
            labels = (f"{share.meaning} {percent(share.chance)}", percent(share.chance))
            fitting = (text for text in labels if painter.fontMetrics().horizontalAdvance(text) < width - 3)
            painter.drawText(part, Qt.AlignmentFlag.AlignCenter, next(fitting, ""))
        left += width
