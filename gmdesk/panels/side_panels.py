"""The small panels that can be turned on beside the table, such as the forecast and the players' preview."""

from functools import cached_property

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gmdesk.widgets.parts import column
from gmdesk.widgets.scroll_area import FittedArea

MOST_OF_WINDOW = 0.55


class SidePanels(QWidget):
    toggled = Signal()
    """One of them was turned on or off."""

    def __init__(self) -> None:
        super().__init__()
        self._panels: list[QWidget] = []

    @cached_property
    def _box(self) -> QVBoxLayout:
        """It is made with the first panel, which comes after the table is painted."""
        content = QWidget()
        box = column(on=content)
        box.setAlignment(Qt.AlignmentFlag.AlignTop)
        column(FittedArea(content, self._most_height), on=self)
        return box

    @property
    def is_empty(self) -> bool:
        return not self._panels or self._box.isEmpty()

    def add(self, panel: QWidget) -> None:
        self._panels.append(panel)
        self._box.addWidget(panel)
        panel.installEventFilter(self)
        self.toggled.emit()

    def _most_height(self) -> int:
        return round(self.window().height() * MOST_OF_WINDOW)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.toggled.emit()
        return super().eventFilter(watched, event)
