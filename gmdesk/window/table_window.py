"""The GM's window: everything that a fight needs, in view at once."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from gmdesk.model.campaign import Campaign, Change
from gmdesk.panels.cards import CardStack
from gmdesk.panels.command_bar import CommandBar
from gmdesk.panels.desk import Desk
from gmdesk.panels.log import Log
from gmdesk.panels.order.initiative import Initiative
from gmdesk.panels.order.zone_strip import ZoneStrip
from gmdesk.panels.side_panels import SidePanels
from gmdesk.panels.stage import FOE, MAP, Stage
from gmdesk.panels.stat_block import FoeLine, StatBlock
from gmdesk.panels.tray import Tray
from gmdesk.widgets.banner import Banner
from gmdesk.widgets.keyboards import usual_keys
from gmdesk.widgets.parts import ENTER, Elided, column, is_plain, row
from gmdesk.widgets.text import tip
from gmdesk.window.menu_bar import keep_room
from gmdesk.window.page_stack import Pages
from gmdesk.window.settings import Settings
from gmdesk.window.table_layout import Panels, Parts
from rules.core.action import Action
from rules.core.form import Form
from rules.shared import clock, distance
from rules.shared.cards import waiting

if TYPE_CHECKING:
    from gmdesk.model.player_gateway import PlayerGateway
    from gmdesk.panels.popover import Popover

AT_THE_TABLE = ("Fight", "Selection", "Roll")


class TableWindow(QMainWindow):
    left = Signal()
    """The GM wants the welcome screen."""
    chosen = Signal(Path)
    restore_wanted = Signal(Path, object)
    """With the backup."""
    restyle_wanted = Signal()
    shown = Signal()
    dropped = Signal(list)
    """The paths of files."""
    closing = Signal()
    """The campaign is about to be closed."""

    def __init__(self, campaign: Campaign, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.desk = desk = Desk(campaign, self)
        self.commands: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        keep_room(self)
        self.unsaved: list[Callable[[], list[str]]] = []
        """Each saves what it can, and gives a sentence for each thing that closing would lose."""
        self._released = False
        self._table_commands: list[QAction] = []
        self.title, self.time = Elided(campaign.title, "title"), Elided("", "muted")
        self.initiative, self._cards = Initiative(desk), CardStack(desk, self)
        self.tray, self.log, self._side = Tray(desk), Log(desk), SidePanels()
        self.stage = Stage(desk)
        self.stage.add(FOE, lambda: self.stat_block, lambda: bool(desk.viewed) and not self._is_in_a_scene())
        self.foe_line = FoeLine(desk)
        self.zones = ZoneStrip(desk, self.initiative.notice) if desk.game.distances else None
        for strip in filter(None, (self.foe_line, self.zones)):
            self.stage.add_beneath(strip)
        self._show_strips()
        for signal in (self.stage.turned, desk.changed, desk.aimed):
            signal.connect(self._show_strips)
        self.initiative.list.clicked.connect(self._show_clicked_foe)
        self.clocks_place = SidePanels()
        self.bar = CommandBar(desk, settings.lines(f"history/{campaign.game.id}"))
        self.banner = Banner()
        parts = Parts(self.initiative, self.stage, self._cards, self.tray, self.clocks_place, self.log, self._side)
        self.panels = Panels(settings, parts)
        self.pages = Pages(desk, self.panels)
        self.header = row(self.title, self.time, self.pages.tabs)
        self.setCentralWidget(QWidget())
        column(self.header, self.banner, self.pages, self.bar, on=self.centralWidget(), margin=0.55).setStretch(2, 1)
        desk.restyled.connect(self.panels.arrange)
        desk.redrawing.connect(self.panels.hold_layout)
        # Qt reads '[*]' in a title as its mark for unsaved changes, and a doubled one as itself.
        self.setWindowTitle(f"{campaign.title.replace('[*]', '[*][*]')} – gmdesk")
        desk.changed.connect(self._show_time)
        desk.changed.connect(self._leave_dice_field_for_new_card)
        desk.troubled.connect(self._show_unsaved)
        self._show_time()
        self.pages.tabs.chosen.connect(lambda name: self.commands[name].trigger())
        self.setFocus()

    @property
    def cards(self) -> CardStack:
        """The stack that is in view."""
        return self.pages.cards or self._cards

    @cached_property
    def stat_block(self) -> StatBlock:
        made = StatBlock(self.desk)
        made.move_chosen.connect(self.tray.set_up)
        made.edit.clicked.connect(self._edit_viewed_foe)
        self.tray.move_changed.connect(made.mark_chosen)
        self.tray.tell_move()
        return made

    @cached_property
    def player_gateway(self) -> "PlayerGateway":
        """The shared screen and the phones use the same one. It is loaded on first use, to keep the launch quick."""
        from gmdesk.model.player_gateway import PlayerGateway

        return PlayerGateway(self.desk.campaign)

    def page(
        self, name: str, menu: str, text: str, make: Callable[[], QWidget] | None, keys: str, cards: bool = False
    ) -> None:
        """Declare a page, with its tab, its menu entry and its keys."""
        command = self.command(name, menu, text, partial(self.pages.turn, name, make, cards), keys, anywhere=True)
        self.hint_keys(self.pages.tabs.tab(name, text.replace("&", "")), command)

    def add_beside_table(self, widget: QWidget) -> None:
        """Place a small panel, such as the player screen's preview. It takes room only while it is shown."""
        self._side.add(widget)

    def go_to(self, widget: QWidget) -> None:
        """Give the keyboard to a part of the table."""
        self.pages.leave()
        self.panels.turn_to(widget)
        widget.setFocus()

    def command(
        self, name: str, topic: str, text: str, run: Callable[[], object], keys: str = "", *, anywhere: bool = False
    ) -> QAction:
        """Declare something that the GM can do, once. `name` must never change, and `menu_bar` lists it by that.

        `topic` is its heading in the list of keys. One that acts on the fight turns back to the table first,
        unless it makes sense `anywhere`.
        """
        action = QAction(text, self)
        action.setProperty("keys", usual_keys(keys))
        action.setObjectName(name)
        if topic in AT_THE_TABLE and not anywhere:
            self._table_commands.append(action)
            action.triggered.connect(self.pages.leave)
        action.triggered.connect(lambda: run())
        action.setProperty("topic", topic)
        self.addAction(action)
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

    def hint_keys(self, widget: QWidget, command: QAction) -> None:
        """Keep a command's key in a tooltip."""

        def show() -> None:
            keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            text = command.text().replace("&", "")
            widget.setToolTip(tip(f"{text}  ({keys})" if keys else text))

        command.changed.connect(show)
        show()

    def ask(
        self,
        title: str,
        form: Callable[[Form], Action],
        verb: str = "Apply",
        near: QWidget | None = None,
        width: int = 30,
    ) -> "Popover":
        from gmdesk.panels.popover import Popover

        near = near or self.stage
        return Popover(self.desk, near if near.isVisible() else self.pages, title, form, verb, width)

    def _is_in_a_scene(self) -> bool:
        return bool(self.desk.table.pinned) and not self.desk.table.fight

    def _show_strips(self) -> None:
        """In a fight, under the stage: the foe unless its stat block is in front, and the zones unless the map is."""
        fighting = self.desk.table.fight is not None
        self.foe_line.setVisible(fighting and self.stage.front != FOE and bool(self.desk.viewed))
        if self.zones:
            self.zones.setVisible(fighting and self.stage.front != MAP and distance.zones_matter(self.desk.table))

    def _edit_viewed_foe(self) -> None:
        if self.desk.viewed:
            self.desk.select_aside(self.desk.viewed)
            self.commands["edit"].trigger()

    def _show_clicked_foe(self) -> None:
        """The map stays in front, as the GM is picking a target on it."""
        if self.desk.selection == (self.desk.viewed,) and self.stage.front != MAP:
            self.stage.turn_to(FOE)

    def _show_time(self) -> None:
        self.time.setText(f"{clock.time_of_day(self.desk.table.clock)} · saved")

    def _show_unsaved(self) -> None:
        self.time.setText(f"{clock.time_of_day(self.desk.table.clock)} · the last action was not saved")

    def event(self, event: QEvent) -> bool:
        """On another page, a stray letter or Del must not act on the fight, which is out of sight."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self.pages.page:
            key = QKeySequence(event.key())
            if not event.modifiers() and any(key in command.shortcuts() for command in self._table_commands):
                event.accept()
                return True
        return super().event(event)

    def _leave_dice_field_for_new_card(self, change: Change) -> None:
        """The keyboard stays in a field for dice after a roll, where it would catch the digits meant for a new card."""
        before = {card.id for card in change.before.cards}
        is_new = any(card.takes_dice and card.id not in before for card in waiting(self.desk.table))
        fields = (self.tray.faces, *(view.faces for view in self._cards.views))
        if is_new and any(field.hasFocus() and not field.text() for field in fields):
            self.setFocus()

    def _type_face(self, digit: str) -> None:
        if card := self._cards.oldest_wanting_dice():
            self._cards.focus_faces()
            card.faces.type_digit(digit)
        else:
            self.tray.type_face(digit)

    def _roll(self) -> None:
        """Enter alone decides nothing, so it passes over a proposal."""
        if card := next((view for view in self._cards.views if view.card.rolls), None):
            card.answer(0)
        else:
            self.tray.roll()

    def showEvent(self, event: QShowEvent) -> None:
        self.shown.emit()
        super().showEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Digits and Enter that nothing else wanted go to the oldest card that wants dice, or else to the tray."""
        if self.pages.page:
            if event.key() == Qt.Key.Key_Escape:
                self.pages.leave()
        elif event.key() in ENTER and not event.isAutoRepeat():
            self._roll()
        elif is_plain(event) and event.text().isdecimal():
            self._type_face(event.text())
        elif event.key() == Qt.Key.Key_Escape:
            self.tray.faces.clear()
            self.setFocus()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dropped.emit([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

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

    def may_close(self, anyway: Callable[[], object]) -> bool:
        """If anything would be lost, the GM is asked first, and may go on with `anyway`."""
        losses = [] if self._released else [loss for ask in self.unsaved for loss in ask()]

        def lose_it() -> None:
            self.release()
            anyway()

        if losses:
            self.banner.say(" ".join(losses), {"Keep it open": self.banner.hide, "Close and lose it": lose_it})
        return not losses

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.may_close(self.close):
            self.release()
        else:
            event.ignore()
