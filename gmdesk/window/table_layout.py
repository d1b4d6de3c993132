"""Where the panels stand: three columns, or two with tabs when large text leaves no room for three."""

from typing import NamedTuple

from PySide6.QtCore import QMargins, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from gmdesk.panels.side_panels import SidePanels
from gmdesk.widgets.parts import column
from gmdesk.widgets.placing import finish_layout
from gmdesk.widgets.theme import em, space
from gmdesk.window.settings import Settings

THREE_COLUMNS_FROM = 76
"""In lines of text."""


class Parts(NamedTuple):
    order: QWidget
    stage: QWidget
    cards: QWidget
    tray: QWidget
    clocks: SidePanels
    log: QWidget
    side: SidePanels


class _Column(QWidget):
    def sizeHint(self) -> QSize:
        """The splitter gives it its size. Qt's own hint would wrap all that is in it at another width."""
        return self.minimumSizeHint()


class Panels(QWidget):
    """It has no layout, which would hold the window too wide ever to become two columns.

    Nor, then, does a change within a panel have the whole window laid out again.
    """

    def __init__(self, settings: Settings, parts: Parts) -> None:
        super().__init__()
        self._settings, self._parts = settings, parts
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
        self._keep_room_for_the_text()
        focused, waiting = self.focusWidget(), not self._parts.cards.isHidden()
        self._arrangement = self._two_columns() if wanted[0] else self._three_columns()
        self._arrangement.setParent(self)
        self._show_side()
        if old:
            self._arrangement.resize(self.size())
            self._arrangement.show()
            old.hide()
            old.deleteLater()
            self._parts.cards.setVisible(waiting)
            if focused:
                focused.setFocus()

    def _keep_room_for_the_text(self) -> None:
        """As far as the screen allows, beside the window's frame and bars."""
        room = self.screen().availableGeometry().size().shrunkBy(QMargins(em(1), em(6), em(1), em(3)))
        self.setMinimumSize(QSize(em(40), em(18)).boundedTo(room).expandedTo(QSize(640, 360)))

    def _three_columns(self) -> QWidget:
        parts, self._tabs = self._parts, None
        middle, right = _Column(), _Column()
        column(parts.stage, parts.cards, parts.tray, on=middle).setStretch(0, 1)
        column(parts.clocks, parts.log, parts.side, on=right).setStretch(1, 1)
        splitter = self._splitter("columns", (parts.order, 21, 0), (middle, 49.5, 1), (right, 18, 0))
        if self._arrangement:
            # A tab that was not in front has hidden its panel.
            parts.order.show()
            parts.log.show()
        return splitter

    def _two_columns(self) -> QWidget:
        parts, self._tabs = self._parts, QTabWidget()
        left, right = _Column(), _Column()
        for panel, title in ((parts.order, "Order"), (parts.log, "Log"), (parts.side, "More")):
            self._tabs.addTab(panel, title)
        column(parts.clocks, self._tabs, parts.cards, on=left).setStretch(1, 1)
        column(parts.stage, parts.tray, on=right).setStretch(0, 1)
        return self._splitter("two-columns", (left, 19, 1), (right, 26, 1))

    def _splitter(self, name: str, *panels: tuple[QWidget, float, int]) -> QSplitter:
        """Each panel comes with its width in lines of text, and its share of any further room."""
        splitter, key = QSplitter(childrenCollapsible=False, handleWidth=space(0.55)), f"panels/{name}-{em()}"
        for place, (panel, _, stretch) in enumerate(panels):
            splitter.addWidget(panel)
            splitter.setStretchFactor(place, stretch)
        splitter.setSizes(self._settings.sizes(key, len(panels)) or [em(size) for _, size, _ in panels])
        splitter.splitterMoved.connect(lambda: self._settings.setValue(key, splitter.saveState()))
        return splitter

    def hold_layout(self, held: bool) -> None:
        """While the panels follow an action. Qt would lay their columns out again for each part that is shown."""
        panels = (self._parts.cards, self._parts.tray)
        columns = [panel.parentWidget() for panel in panels]
        outermost_first = [layout for widget in (*columns, *panels) if widget and (layout := widget.layout())]
        if not held:
            finish_layout()
        for layout in outermost_first:
            layout.setEnabled(not held)
        if not held:
            for layout in outermost_first:
                layout.activate()
            finish_layout()

    def _show_side(self) -> None:
        side = self._parts.side
        self._parts.clocks.setVisible(not self._parts.clocks.is_empty)
        if self._tabs:
            self._tabs.setTabVisible(self._tabs.indexOf(side), not side.is_empty)
        else:
            side.setVisible(not side.is_empty)

    def turn_to(self, widget: QWidget) -> None:
        """Bring its tab to the front, if it is on one."""
        for panel in self._parts:
            if self._tabs and self._tabs.indexOf(panel) >= 0 and panel.isAncestorOf(widget):
                self._tabs.setCurrentWidget(panel)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
        assert self._arrangement
        self._arrangement.resize(self.size())
