"""A drop-down menu of choices."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem

from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import colors, em, font
from rules.core.form import Choice
from rules.words import shortened

HINT_ROLE = Qt.ItemDataRole.UserRole + 1
HINT_WIDTH = 34
"""In ems."""


class _DescribedRow(QStyledItemDelegate):
    """A choice, with the start of its hint beside it."""

    names_width = 0

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(super().sizeHint(option, index).width(), em(1.6))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        # Not at the top, as building QStyle's many enums would slow every launch.
        from PySide6.QtWidgets import QStyle

        super().paint(painter, option, index)
        ink = colors().muted
        if option.state & QStyle.StateFlag.State_Selected:
            ink = option.palette.color(QPalette.ColorRole.HighlightedText).name()
        beside = option.rect.adjusted(self.names_width, 0, -em(0.4), 0)
        painter.save()
        RowPainter(painter).text(beside, index.data(HINT_ROLE) or "", font(0.88), ink)
        painter.restore()


class Picker(QComboBox):
    """As wide as its present choice. Digits are left to the dice."""

    def __init__(self, most: int = 90) -> None:
        super().__init__(maxVisibleItems=20)
        self._most = most
        self._choices: tuple[Choice, ...] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.currentIndexChanged.connect(self.updateGeometry)

    def offer(self, choices: tuple[Choice, ...], value: str | None) -> None:
        with QSignalBlocker(self):
            if choices != self._choices:
                self._choices = choices
                self.clear()
                for place, choice in enumerate(choices):
                    self.addItem(shortened(choice.label, self._most), choice.value)
                    self.setItemData(place, tip(choice.hint), Qt.ItemDataRole.ToolTipRole)
                    self.setItemData(place, choice.hint[:200], HINT_ROLE)
            self.setCurrentIndex(-1 if value is None else self.findData(value))
        self.setToolTip(self.currentData(Qt.ItemDataRole.ToolTipRole) or "")
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance(self.currentText() or self.placeholderText()) + em(2.3),
            super().sizeHint().height(),
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), em(4)), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """An arrow from a file would have Qt load every image format before the table is shown."""
        super().paintEvent(event)
        middle, arm = QPointF(self.width() - em(0.7), self.height() / 2), em(0.25)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors().muted), arm / 2.5))
            for side in (-1, 1):
                painter.drawLine(middle + QPointF(side * arm, -arm / 2), middle + QPointF(0, arm / 2))

    def showPopup(self) -> None:
        width = self.view().sizeHintForColumn(0) + em(2)
        if not isinstance(rows := self.itemDelegate(), _DescribedRow):
            self.setItemDelegate(rows := _DescribedRow(self))
        rows.names_width = width - em(1)
        if any(choice.hint for choice in self._choices):
            width = min(width + em(HINT_WIDTH), self.screen().availableGeometry().width())
        self.view().setMinimumWidth(width)
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdigit():
            event.ignore()
        else:
            super().keyPressEvent(event)
