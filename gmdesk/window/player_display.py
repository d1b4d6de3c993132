"""The GM's side of the player screen: which display it is on, and what it shows."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen, QShortcut

from gmdesk.panels.players_preview import PlayersPreview
from gmdesk.players import stay_awake
from gmdesk.players.hold_button import HoldButton
from gmdesk.players.screen import PlayerScreen
from gmdesk.widgets import file_dialogs
from gmdesk.window.table_window import TableWindow
from rules.campaign.notebook.pages import WritePage
from rules.core.maps import Point
from rules.views.player_requests import NOT_NOW
from rules.views.players import Request, Seen
from rules.views.seat.state import SeatState

PAD_KEYS = "0123456789+-*/.,"


class PlayerDisplay(QObject):
    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self._window, self._commands = window, window.commands
        self.gateway = window.player_gateway
        window.desk.let_players_roll()
        self.screen = self._new_screen()
        # It never takes the keyboard, so a player's tap leaves the GM typing.
        self.screen.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.screen.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.screen.closed.connect(self._closed)
        self.swapped: PlayerScreen | None = None
        self._seat_at_swap = SeatState()
        self._display: QScreen | None = None
        self._let_sleep: Callable[[], object] | None = None
        commands = {name: self._commands[name] for name in ("blank", "lock", "handout-picture", "handout-away")}
        self.preview = PlayersPreview(self.screen, commands, self._show_text)
        window.add_beside_table(self.preview)
        self.screen.touched.connect(self.preview.copy_soon)
        window.desk.changed.connect(self._show)
        self.gateway.listeners.append(self._show)
        window.desk.restyled.connect(self.screen.update)
        window.desk.restyled.connect(self.preview.copy_soon)
        window.closing.connect(self._end)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)
        window.windowHandle().installEventFilter(self)

    def _new_screen(self) -> PlayerScreen:
        gateway = self.gateway
        return PlayerScreen(
            gateway.prompt,
            self._send,
            gateway.picture,
            self._with_sheet,
            gateway.page,
            gateway.map_ground,
            self._move,
        )

    def _move(self, who: int, to: Point) -> str:
        refusal = [NOT_NOW]
        self._window.desk.attempt(lambda: refusal.append(self.gateway.move_token(None, who, to)))
        return refusal[-1]

    def _with_sheet(self, who: int) -> Seen | None:
        return self.gateway.view().find(who)

    def _send(self, request: Request) -> str:
        refusal = [NOT_NOW]
        self._window.desk.attempt(lambda: refusal.append(self.gateway.send(request)))
        return refusal[-1]

    def refresh(self) -> None:
        """After one of the GM's switches has changed."""
        blank, locked = (self._commands[name].isChecked() for name in ("blank", "lock"))
        self.gateway.showing = replace(self.gateway.showing, blank=blank, locked=locked)
        self.preview.setVisible(self._commands["preview"].isChecked())
        self._show()

    def _show(self) -> None:
        showing, is_open = self.gateway.showing, self._commands["player-screen"].isChecked()
        self._commands["blank"].setChecked(showing.blank)
        self._commands["lock"].setChecked(showing.locked)
        self._keep_awake(is_open or self.swapped is not None)
        screens = [self.screen] if is_open or self._commands["preview"].isChecked() else []
        if self.swapped and self.swapped.corner:
            self.swapped.corner.setVisible(not showing.locked)
            screens.append(self.swapped)
        if screens:
            view = self.gateway.view(sheets=False)
            for screen in screens:
                screen.show_view(view, self._window.desk.tumble, self.gateway.invitation)
            self.preview.follow(bool(showing.text or self._window.desk.table.on_screen))

    def _keep_awake(self, wanted: bool) -> None:
        if wanted and not self._let_sleep:
            self._let_sleep = stay_awake.begin()
        elif self._let_sleep and not wanted:
            self._let_sleep()
            self._let_sleep = None

    def toggle(self) -> None:
        if not self._commands["player-screen"].isChecked():
            self.screen.close()
            return
        others = [display for display in QGuiApplication.screens() if display is not self._window.screen()]
        remembered = self._window.settings.text("player-display")
        self._display = next((one for one in others if one.name() == remembered), others[0] if others else None)
        self._commands["preview"].setChecked(True)
        self.refresh()
        if self._display:
            self.screen.setScreen(self._display)
            self.screen.setGeometry(self._display.geometry())
            # showFullScreen would also ask for the keyboard.
            self.screen.setWindowState(Qt.WindowState.WindowFullScreen)
            self.screen.show()
        else:
            self._show_plainly()

    def _show_plainly(self) -> None:
        room = self._window.screen().availableGeometry()
        self.screen.setWindowState(Qt.WindowState.WindowNoState)
        self.screen.setScreen(self._window.screen())
        self.screen.resize((room.size() * 0.7).boundedTo(self.screen.size()))
        self.screen.move(room.center() - self.screen.rect().center())
        self.screen.show()

    def _unplugged(self, display: QScreen) -> None:
        if display is self._display:
            self._display = None
            if self.screen.isVisible():
                self._show_plainly()
                self._window.raise_()

    def _closed(self) -> None:
        if self.screen.screen() is not self._window.screen():
            self._window.settings.setValue("player-display", self.screen.screen().name())
        for name in ("player-screen", "preview"):
            self._commands[name].setChecked(False)
        self.refresh()

    def swap(self) -> None:
        """For a table with only the laptop."""
        window, screen = self._window, self._new_screen()
        self.swapped = screen
        view = self.gateway.view(sheets=False)
        if self._seat_at_swap.turn == (view.round, view.turn):
            # Picks stay (T29). With no meaning to compare, the buttons are not held.
            screen.controls.seat.state = replace(self._seat_at_swap, meaning="", refusal="", asking=None)
        screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        screen.closed.connect(self._swap_back)
        QShortcut(self._commands["swap"].shortcut(), screen, screen.close)
        for name in ("blank", "lock"):
            QShortcut(self._commands[name].shortcut(), screen, self._commands[name].trigger)
        screen.corner = back = HoldButton("GM: hold", screen)
        back.held.connect(screen.close)
        self.refresh()
        defender = window.desk.table.combatants.get(window.desk.actor or 0)
        if screen.controls.screen.question and defender and not defender.hidden:
            # The tray's choice, which is what the GM saw last.
            screen.controls.tap(defender.public_id)
        screen.restoreGeometry(window.saveGeometry())
        screen.show()
        screen.activateWindow()
        window.hide()

    def _swap_back(self) -> None:
        if self.swapped:
            self._seat_at_swap = self.swapped.controls.seat.state
        self.swapped = None
        self.refresh()
        self._window.show()
        self._window.activateWindow()

    def remember_pad(self) -> None:
        self._window.settings.setValue("number-pad", int(self._commands["number-pad"].isChecked()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The system sends a wireless number pad's keys to the GM's window, so they are passed on from there."""
        if not isinstance(event, QKeyEvent) or not event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
            return False
        on_pad = event.key() == Qt.Key.Key_Enter or (bool(event.text()) and event.text() in PAD_KEYS)
        if not (on_pad and self.screen.isVisible() and self._commands["number-pad"].isChecked()):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.screen.keyPressEvent(event)
        event.accept()
        return True

    def _show_text(self, text: str) -> None:
        self.gateway.hand_out(text.strip())
        self._commands["preview"].setChecked(True)
        self.refresh()

    def ask_for_text(self) -> None:
        self._commands["preview"].setChecked(True)
        self.refresh()
        self._window.go_to(self.preview.text)

    def show_picture(self) -> None:
        # Not at the top, as Pillow is slow to load.
        from gmdesk.importing.notebook import gallery_files
        from gmdesk.model.pictures import read

        desk, path = self._window.desk, file_dialogs.ask_for_picture(self._window, "Show a picture")
        if path and desk.attempt(lambda: gallery_files.show(desk.campaign, path.name, read(path))):
            # A text would stand in front of it.
            self._show_text("")

    def take_away(self) -> None:
        """The text, or else the page or the picture that is up."""
        desk = self._window.desk
        if not self.gateway.showing.text and (page := desk.table.page_on_screen):
            desk.do(WritePage(page=page.name, screen=False))
        self._show_text("")

    def _end(self) -> None:
        self.gateway.listeners.remove(self._show)
        self._keep_awake(False)
        for screen in filter(None, (self.screen, self.swapped)):
            screen.blockSignals(True)
            screen.close()
            screen.deleteLater()
        self.preview.stop()
        self._window.windowHandle().removeEventFilter(self)
