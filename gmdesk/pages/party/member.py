"""A character's card in the list of the party."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import em
from rules.core.summary import Summary
from rules.words import dotted


class Member(QPushButton):
    def __init__(self, name: str, remark: str, summary: Summary) -> None:
        super().__init__()
        self._name, self._remark, self._summary = name, remark, summary
        figures = [f"{meter.label} {meter.value} of {meter.most}" for meter in summary.meters]
        self.setAccessibleName(f"Sheet of {name}")
        self.setAccessibleDescription(dotted(remark, *figures, *(tag.text for tag in summary.tags)))
        self.setToolTip(tip(dotted(*(tag.text for tag in summary.tags))))
        self.setCheckable(True)
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(em(12), em(5.2 if self._summary.tags else 3.9))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            drawn = RowPainter(painter)
            is_lit = self.hasFocus() or self.property("role") == "waiting"
            drawn.card(self.rect(), active=is_lit, selected=self.isChecked(), faded=False)
            line = QRect(em(0.7), em(0.3), self.width() - em(1.4), em(1.4))
            remark = drawn.text(line, self._remark, drawn.small, drawn.colors.muted, right=True)
            drawn.text(line.adjusted(0, 0, -remark.width() - em(0.4), 0), self._name, drawn.bold, drawn.colors.text)
            self._paint_meters(drawn, line.translated(0, em(1.3)))
            line.translate(0, em(3.25))
            for tag in self._summary.tags:
                if line.width() > em(2):
                    line.setLeft(drawn.tag(line, tag).right() + em(0.3))

    def _paint_meters(self, drawn: RowPainter, line: QRect) -> None:
        gap, meters = em(0.5), self._summary.meters
        step = (line.width() + gap) // max(len(meters), 1)
        for place, meter in enumerate(meters):
            cell = QRect(line.left() + place * step, line.top(), step - gap, line.height())
            value = QFontMetrics(drawn.bold).horizontalAdvance(f" {meter.value}")
            fits = QFontMetrics(drawn.small).horizontalAdvance(meter.label) + value <= cell.width()
            name = drawn.text(cell, meter.label if fits else meter.label[:3], drawn.small, drawn.colors.muted)
            drawn.text(
                cell.adjusted(name.width() + em(0.2), 0, gap, 0), str(meter.value), drawn.bold, drawn.colors.text
            )
            drawn.bar(cell.translated(0, em(0.95)), meter)
