"""Where the panels stand: three columns, or two with tabs when large text leaves no room for three."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSplitter, QTabWidget, QWidget

from gmdesk.widgets.parts import column
from gmdesk.widgets.theme import em, space
from gmdesk.window.settings import Settings

THREE_COLUMNS_FROM = 72
"""In lines of text."""


class Panels(QWidget):
    def __init__(
        self, settings: Settings, roster: QWidget, order: QWidget, cards: QWidget, tray: QWidget, log: QWidget
    ) -> None:
        super().__init__()
        self._settings = settings
        self._roster, self._order, self._cards, self._tray, self._log = roster, order, cards, tray, log
        self._box = column(on=self)
        # Otherwise three columns would hold the window too wide ever to become two.
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumSize(640, 360)
        self._arrangement: QWidget | None = None
        self._tabs: QTabWidget | None = None
        self._built_for = (False, 0)
        self.arrange(1366)

    def arrange(self, width: int | None = None) -> None:
        wanted = ((width or self.width()) < em(THREE_COLUMNS_FROM), em())
        if wanted == self._built_for:
            return
        self._built_for, old = wanted, self._arrangement
        focused, waiting = self.focusWidget(), not self._cards.isHidden()
        self._arrangement = self._two_columns() if wanted[0] else self._three_columns()
        self._box.addWidget(self._arrangement)
        if old:
            self._box.removeWidget(old)
            old.hide()
            old.deleteLater()
            self._cards.setVisible(waiting)
            if focused:
                focused.setFocus()

    def _three_columns(self) -> QWidget:
        self._tabs, upper = None, QWidget()
        column(self._order, self._cards, on=upper).setStretch(0, 1)
        rows = self._splitter("rows", Qt.Orientation.Vertical, (upper, 22, 1), (self._tray, 17, 0))
        columns = (self._roster, 21, 0), (rows, 44, 1), (self._log, 21, 0)
        splitter = self._splitter("columns", Qt.Orientation.Horizontal, *columns)
        if self._arrangement:
            for panel in (self._roster, self._order, self._log):
                panel.show()
        return splitter

    def _two_columns(self) -> QWidget:
        self._tabs, left = QTabWidget(), QWidget()
        for panel, title in ((self._order, "Order"), (self._roster, "Party"), (self._log, "Log")):
            self._tabs.addTab(panel, title)
        column(self._tabs, self._cards, on=left).setStretch(0, 1)
        return self._splitter("two-columns", Qt.Orientation.Horizontal, (left, 21, 1), (self._tray, 24, 1))

    def _splitter(self, name: str, orientation: Qt.Orientation, *panels: tuple[QWidget, float, int]) -> QSplitter:
        splitter, key = (
            QSplitter(orientation, childrenCollapsible=False, handleWidth=space(0.55)),
            f"panels/{name}-{em()}",
        )
        for place, (panel, _, stretch) in enumerate(panels):
            splitter.addWidget(panel)
            splitter.setStretchFactor(place, stretch)
        splitter.setSizes(self._settings.sizes(key, len(panels)) or [em(size) for _, size, _ in panels])
        splitter.splitterMoved.connect(lambda: self._settings.setValue(key, splitter.saveState()))
        return splitter

    def go_to(self, widget: QWidget) -> None:
        """Give it the keyboard, turning to its tab if it is on one."""
        for panel in (self._order, self._roster, self._log):
            if self._tabs and panel.isAncestorOf(widget):
                self._tabs.setCurrentWidget(panel)
        widget.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
