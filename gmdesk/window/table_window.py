"""The GM's window: everything that a fight needs, in view at once."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QPushButton, QWidget

from gmdesk.model.campaign import Campaign
from gmdesk.storage.backups import Backup
from gmdesk.widgets.banner import Banner
from gmdesk.widgets.cards_view import CardStack
from gmdesk.widgets.command_bar import CommandBar
from gmdesk.widgets.desk import Desk
from gmdesk.widgets.initiative import Initiative
from gmdesk.widgets.log_view import Log
from gmdesk.widgets.parts import ENTER, STRETCH, Elided, button, column, row
from gmdesk.widgets.popover import Popover
from gmdesk.widgets.roster import Roster
from gmdesk.widgets.text import tip
from gmdesk.widgets.tray import Tray
from gmdesk.window.panels import Panels
from gmdesk.window.settings import Settings
from rules import clock
from rules.action import Action
from rules.forms import Form

MENUS = ("&File", "&Edit", "F&ight", "&Selection", "&Party", "&Roll", "&View", "&Help")


class TableWindow(QMainWindow):
    left = Signal()
    """The GM wants the welcome screen."""
    chosen = Signal(Path)
    restore_wanted = Signal(Path, Backup)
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
        self.banner = Banner()
        self.panels = Panels(settings, self.roster, self.initiative, self.cards, self.tray, self.log)
        self.setCentralWidget(QWidget())
        column(self.header, self.banner, self.panels, self.bar, on=self.centralWidget(), margin=0.55).setStretch(2, 1)
        desk.restyled.connect(self.panels.arrange)
        # Qt reads '[*]' in a title as its mark for unsaved changes, and a doubled one as itself.
        self.setWindowTitle(f"{campaign.title.replace('[*]', '[*][*]')} – gmdesk")
        desk.changed.connect(self._show_clock)
        desk.troubled.connect(self._show_unsaved)
        self._show_clock()
        self.setFocus()

    def command(self, name: str, menu: str, text: str, deed: Callable[[], object], keys: str = "") -> QAction:
        """Declare something that the GM can do, once: its menu entry and its keys. `name` must never change."""
        action = QAction(text, self)
        action.setProperty("keys", keys)
        action.setObjectName(name)
        action.triggered.connect(lambda: deed())
        self.menus[menu].addAction(action)
        self.commands[name] = action
        self._show_keys(name)
        return action

    def bind(self, name: str, keys: str | None) -> None:
        """Give a command other keys, or with None its own again."""
        if keys is None:
            self.settings.remove(f"keys/{name}")
        else:
            self.settings.setValue(f"keys/{name}", keys)
        self._show_keys(name)

    def _show_keys(self, name: str) -> None:
        keys = self.settings.text(f"keys/{name}", self.commands[name].property("keys"))
        self.commands[name].setShortcuts(QKeySequence.listFromString(keys) if keys else [])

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
        near = near or self.initiative
        return Popover(self.desk, near if near.isVisible() else self.panels, title, form, verb, width)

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
