"""The small panels that can be turned on beside the table, such as the forecast and the players' preview."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.parts import column
from gmdesk.widgets.scroll_area import FittedArea

MOST_OF_WINDOW = 0.55


class SidePanels(FittedArea):
    toggled = Signal()
    """One of them was turned on or off."""

    def __init__(self) -> None:
        content = QWidget()
        super().__init__(content, self._most_height)
        self._box = column(on=content)
        self._box.setAlignment(Qt.AlignmentFlag.AlignTop)

    @property
    def is_empty(self) -> bool:
        return self._box.isEmpty()

    def add(self, panel: QWidget) -> None:
        self._box.addWidget(panel)
        panel.installEventFilter(self)
        self.toggled.emit()

    def _most_height(self) -> int:
        return round(self.window().height() * MOST_OF_WINDOW)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.toggled.emit()
        return super().eventFilter(watched, event)
