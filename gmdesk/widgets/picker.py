"""A drop-down menu of choices."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox

from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import em
from rules.core.form import Choice
from rules.words import shortened


class Picker(QComboBox):
    """As wide as its present choice. Digits are left to the dice."""

    def __init__(self, most: int = 90) -> None:
        super().__init__(maxVisibleItems=20)
        self._most = most
        self._choices: tuple[Choice, ...] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.currentIndexChanged.connect(self.updateGeometry)

    def offer(self, choices: tuple[Choice, ...], value: str) -> None:
        with QSignalBlocker(self):
            if choices != self._choices:
                self._choices = choices
                self.clear()
                for place, choice in enumerate(choices):
                    self.addItem(shortened(choice.label, self._most), choice.value)
                    self.setItemData(place, tip(choice.hint), Qt.ItemDataRole.ToolTipRole)
            self.setCurrentIndex(self.findData(value))
        self.setToolTip(self.currentData(Qt.ItemDataRole.ToolTipRole) or "")
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance(self.currentText() or self.placeholderText()) + em(2.3),
            super().sizeHint().height(),
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), em(4)), self.sizeHint().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + em(2))
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdigit():
            event.ignore()
        else:
            super().keyPressEvent(event)
