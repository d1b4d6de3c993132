"""Where the panels stand: three columns, or two with tabs when large text leaves no room for three."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSplitter, QTabWidget, QWidget

from gmdesk.panels.side_panels import SidePanels
from gmdesk.widgets.parts import column
from gmdesk.widgets.theme import em, is_large_text, space
from gmdesk.window.settings import Settings

THREE_COLUMNS_FROM = 76
"""In lines of text."""


class Parts(NamedTuple):
    order: QWidget
    zones: QWidget | None
    stage: QWidget
    cards: QWidget
    tray: QWidget
    clocks: SidePanels
    log: QWidget
    side: SidePanels


class Panels(QWidget):
    def __init__(self, settings: Settings, parts: Parts) -> None:
        super().__init__()
        self._settings, self._parts = settings, parts
        self._box = column(on=self)
        # Otherwise three columns would hold the window too wide ever to become two.
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumSize(640, 360)
        self._arrangement: QWidget | None = None
        self._tabs: QTabWidget | None = None
        self._built_for = (False, 0)
        parts.clocks.toggled.connect(self._show_side)
        parts.side.toggled.connect(self._show_side)
        self.arrange(1366)

    def arrange(self, width: int | None = None) -> None:
        wanted = ((width or self.width()) < em(THREE_COLUMNS_FROM), em())
        if wanted == self._built_for:
            return
        self._built_for, old = wanted, self._arrangement
        focused, waiting = self.focusWidget(), not self._parts.cards.isHidden()
        self._arrangement = self._two_columns() if wanted[0] else self._three_columns()
        self._box.addWidget(self._arrangement)
        self._show_side()
        if old:
            self._box.removeWidget(old)
            old.hide()
            old.deleteLater()
            self._parts.cards.setVisible(waiting)
            if focused:
                focused.setFocus()

    def _three_columns(self) -> QWidget:
        parts, self._tabs = self._parts, None
        upper, right = QWidget(), QWidget()
        stack = column(*filter(None, (parts.zones, parts.stage, parts.cards)), on=upper)
        stack.setStretchFactor(parts.stage, 1)
        column(parts.clocks, parts.log, parts.side, on=right).setStretch(1, 1)
        middle = self._splitter("fight-rows", Qt.Orientation.Vertical, (upper, 25, 1), (parts.tray, 18.1, 0))
        columns = (parts.order, 21, 0), (middle, 49, 1), (right, 18.5, 0)
        splitter = self._splitter("columns", Qt.Orientation.Horizontal, *columns)
        if self._arrangement:
            # A tab that was not in front has hidden its panel.
            for panel in filter(None, (parts.order, parts.zones, parts.log)):
                panel.show()
        return splitter

    def _two_columns(self) -> QWidget:
        parts, self._tabs = self._parts, QTabWidget()
        left, upper = QWidget(), QWidget()
        zones_tab = parts.zones if is_large_text() else None
        for panel, title in ((parts.order, "Order"), (zones_tab, "Zones"), (parts.log, "Log"), (parts.side, "More")):
            if panel:
                self._tabs.addTab(panel, title)
        column(parts.clocks, self._tabs, parts.cards, on=left).setStretch(1, 1)
        stack = column(parts.stage, on=upper)
        stack.setStretch(0, 1)
        if parts.zones and not zones_tab:
            stack.insertWidget(0, parts.zones)
            parts.zones.show()
        tray_height = 14.3 if is_large_text() else 16.5
        right = self._splitter("two-rows", Qt.Orientation.Vertical, (upper, 6, 1), (parts.tray, tray_height, 0))
        return self._splitter("two-columns", Qt.Orientation.Horizontal, (left, 21, 1), (right, 24, 1))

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

    def _show_side(self) -> None:
        side = self._parts.side
        self._parts.clocks.setVisible(not self._parts.clocks.is_empty)
        if self._tabs:
            self._tabs.setTabVisible(self._tabs.indexOf(side), not side.is_empty)
        else:
            side.setVisible(not side.is_empty)

    def turn_to(self, widget: QWidget) -> None:
        """Bring its tab to the front, if it is on one."""
        for panel in filter(None, self._parts):
            if self._tabs and self._tabs.indexOf(panel) >= 0 and panel.isAncestorOf(widget):
                self._tabs.setCurrentWidget(panel)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
