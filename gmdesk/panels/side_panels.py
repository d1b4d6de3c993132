"""The small panels that can be turned on beside the table, such as the forecast and the players' preview."""

from PySide6.QtCore import QChildEvent, QEvent, QObject, Qt, Signal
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
        self.box = column(on=content)
        self.box.setAlignment(Qt.AlignmentFlag.AlignTop)

    @property
    def is_empty(self) -> bool:
        return self.box.isEmpty()

    def _most_height(self) -> int:
        return round(self.window().height() * MOST_OF_WINDOW)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.widget():
            if isinstance(event, QChildEvent) and event.added():
                event.child().installEventFilter(self)
        elif event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.toggled.emit()
        return super().eventFilter(watched, event)
