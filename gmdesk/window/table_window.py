"""The GM's window: everything that a fight needs, in view at once."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QPushButton, QSplitter, QWidget

from gmdesk.model.campaign import Campaign
from gmdesk.widgets.cards_view import CardStack
from gmdesk.widgets.command_bar import CommandBar
from gmdesk.widgets.desk import Desk
from gmdesk.widgets.initiative import Initiative
from gmdesk.widgets.log_view import Log
from gmdesk.widgets.parts import ENTER, STRETCH, Elided, button, column, row
from gmdesk.widgets.popover import Popover
from gmdesk.widgets.roster import Roster
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import em
from gmdesk.widgets.tray import Tray
from gmdesk.window.settings import Settings
from rules import clock
from rules.action import Action
from rules.forms import Form

MENUS = ("&File", "&Edit", "F&ight", "&Selection", "&Party", "&Roll", "&View", "&Help")


class TableWindow(QMainWindow):
    left = Signal()
    """The GM wants the welcome screen."""
    chosen = Signal(Path)
    restyle_wanted = Signal()
    closing = Signal()
    """The campaign is about to be closed."""

    def __init__(self, campaign: Campaign, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.desk = desk = Desk(campaign, self)
        self.commands: dict[str, QAction] = {}
        self.menus = {title.replace("&", ""): self.menuBar().addMenu(title) for title in MENUS}
        self._released = False
        self.title, self.clock = Elided(campaign.title, "title"), Elided("", "muted")
        self.header = row(self.title, self.clock, STRETCH)
        self.roster, self.initiative, self.cards = Roster(desk), Initiative(desk), CardStack(desk)
        self.tray, self.log = Tray(desk), Log(desk)
        self.bar = CommandBar(desk, settings.lines(f"history/{campaign.game.id}"))
        self._lay_out()
        # Qt reads '[*]' in a title as its mark for unsaved changes, and a doubled one as itself.
        self.setWindowTitle(f"{campaign.title.replace('[*]', '[*][*]')} – gmdesk")
        desk.changed.connect(self._show_clock)
        desk.troubled.connect(self._show_unsaved)
        self._show_clock()
        self.setFocus()

    def _lay_out(self) -> None:
        upper = QWidget()
        column(self.initiative, self.cards, on=upper).setStretch(0, 1)
        self._rows = self._splitter("rows", Qt.Orientation.Vertical, (upper, 22, 1), (self.tray, 17, 0))
        panels = (self.roster, 21, 0), (self._rows, 44, 1), (self.log, 21, 0)
        self._columns = self._splitter("columns", Qt.Orientation.Horizontal, *panels)
        page = QWidget()
        self.page = column(self.header, self._columns, self.bar, on=page, margin=0.55)
        self.page.setStretch(1, 1)
        self.setCentralWidget(page)

    def _splitter(self, name: str, orientation: Qt.Orientation, *panels: tuple[QWidget, float, int]) -> QSplitter:
        splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=em(0.55))
        for place, (panel, _, stretch) in enumerate(panels):
            splitter.addWidget(panel)
            splitter.setStretchFactor(place, stretch)
        if not splitter.restoreState(self.settings.state(f"panels/{name}")):
            splitter.setSizes([em(size) for _, size, _ in panels])
        splitter.splitterMoved.connect(lambda: self.settings.setValue(f"panels/{name}", splitter.saveState()))
        return splitter

    def command(self, name: str, menu: str, text: str, deed: Callable[[], object], keys: str = "") -> QAction:
        """Declare something that the GM can do, once: its menu entry and its keys. `name` must never change."""
        action = QAction(text, self)
        action.setProperty("keys", keys)
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        action.triggered.connect(lambda: deed())
        self.menus[menu].addAction(action)
        self.commands[name] = action
        return action

    def header_button(self, command: QAction, text: str) -> QPushButton:
        made = button(text, command.trigger, hint=command.text().replace("&", ""))
        self.header.addWidget(made)
        self.hint_keys(made, command)
        return made

    def hint_keys(self, widget: QWidget, command: QAction) -> None:
        """Keep a command's key in a tooltip."""

        def show() -> None:
            keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            widget.setToolTip(tip(command.text().replace("&", "") + f"  ({keys})" * bool(keys)))

        command.changed.connect(show)
        show()

    def ask(
        self,
        title: str,
        form: Callable[[Form], Action],
        verb: str = "Apply",
        near: QWidget | None = None,
        width: int = 30,
    ) -> Popover:
        return Popover(self.desk, near or self.initiative, title, form, verb, width)

    def _show_clock(self) -> None:
        self.clock.setText(f"{clock.time_of_day(self.desk.table.clock)} · saved")

    def _show_unsaved(self) -> None:
        self.clock.setText(f"{clock.time_of_day(self.desk.table.clock)} · the last action was not saved")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that nothing else wanted go to the tray. So a digit is always a die's, and never answers a card."""
        plain = not event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if event.key() in ENTER and not event.isAutoRepeat():
            self.tray.roll()
        elif plain and event.text().isdecimal():
            self.tray.type_face(event.text())
        elif event.key() == Qt.Key.Key_Escape:
            self.tray.faces.clear()
            self.setFocus()
        else:
            super().keyPressEvent(event)

    def release(self) -> None:
        """Let go of the campaign's file."""
        if not self._released:
            self._released = True
            self.setFocus()
            self.closing.emit()
            self.settings.setValue("geometry", self.saveGeometry())
            self.settings.set_lines(f"history/{self.desk.game.id}", self.bar.history)
            self.settings.sync()
            self.desk.campaign.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.release()
        super().closeEvent(event)
