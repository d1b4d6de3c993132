"""A scrolling area whose content is made anew from the table."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from gmdesk.widgets.fields.form_view import chain
from gmdesk.widgets.scroll_area import ScrollArea


class RebuiltArea(ScrollArea):
    """It keeps its place, and the keyboard stays on the button of the same name."""

    def __init__(self, draw: Callable[[], QWidget]) -> None:
        super().__init__()
        self._draw = draw
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def redraw(self) -> None:
        focused, place = QApplication.focusWidget(), self.verticalScrollBar().value()
        name = focused.accessibleName() if focused and focused is not self and self.isAncestorOf(focused) else None
        if name is not None:
            self.setFocus()
        if old := self.takeWidget():
            # Later, as the click that caused this may still be on its way through it.
            old.setParent(self)
            old.hide()
            old.deleteLater()
        content = self._draw()
        content.setMinimumWidth(1)
        self.setWidget(content)
        self.choose_bar()
        content.setAutoFillBackground(False)
        # A drop-down menu's list is a child too, but in a window of its own.
        parts = [one for one in content.findChildren(QWidget) if one.window() is content.window()]
        stops = [one for one in parts if one.focusPolicy() != Qt.FocusPolicy.NoFocus]
        chain([self, *stops])
        self.verticalScrollBar().setValue(place)
        if again := next((one for one in stops if one.accessibleName() == name), None):
            again.setFocus()
