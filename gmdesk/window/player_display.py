"""The GM's side of the player screen: which display it is on, and what it shows."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen, QShortcut

from gmdesk.model.player_gateway import NOT_NOW
from gmdesk.panels.players_preview import PlayersPreview
from gmdesk.players.screen import PlayerScreen
from gmdesk.storage.savefile import picture_key
from gmdesk.widgets import pictures
from gmdesk.widgets.parts import button
from gmdesk.window.table_window import TableWindow
from rules.views.players import Request

PAD_KEYS = "0123456789+-*/.,"


class PlayerDisplay(QObject):
    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self._window, self._commands = window, window.commands
        self.gateway = window.player_gateway
        self.screen = self._new_screen()
        # It never takes the keyboard, so a player's tap leaves the GM typing.
        self.screen.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.screen.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.screen.closed.connect(self._closed)
        self.swapped: PlayerScreen | None = None
        self._display: QScreen | None = None
        commands = {name: self._commands[name] for name in ("blank", "lock", "handout-picture", "handout-away")}
        self.preview = PlayersPreview(self.screen, commands, self._show_text)
        window.roster.box.addWidget(self.preview)
        self.screen.touched.connect(self.preview.copy_soon)
        window.desk.changed.connect(self.refresh)
        window.desk.restyled.connect(self.screen.update)
        window.closing.connect(self._end)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)
        window.windowHandle().installEventFilter(self)
        # The list of completions has the keyboard while it is open.
        window.bar.completer.choices.installEventFilter(self)

    def _new_screen(self) -> PlayerScreen:
        return PlayerScreen(self.gateway.prompt, self._send, self.gateway.picture)

    def _send(self, request: Request) -> str:
        refusal = [NOT_NOW]
        self._window.desk.attempt(lambda: refusal.append(self.gateway.send(request)))
        return refusal[-1]

    def refresh(self) -> None:
        checked = {name: self._commands[name].isChecked() for name in ("blank", "lock", "preview", "player-screen")}
        self.gateway.showing = replace(self.gateway.showing, blank=checked["blank"], locked=checked["lock"])
        self.preview.setVisible(checked["preview"])
        screens = []
        if checked["preview"] or checked["player-screen"]:
            screens.append(self.screen)
        if self.swapped:
            screens.append(self.swapped)
        if screens:
            view = self.gateway.view()
            for screen in screens:
                screen.show_view(view, self._window.desk.tumble)
            self.preview.follow(bool(view.showing.text or view.showing.picture))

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
        self.preview.hide()

    def swap(self) -> None:
        """For a table with only the laptop."""
        window, screen = self._window, self._new_screen()
        self.swapped = screen
        screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        screen.closed.connect(self._swap_back)
        for name, on_key in (("swap", screen.close), ("blank", self._commands["blank"].trigger)):
            QShortcut(self._commands[name].shortcut(), screen, on_key)
        back = button("GM", screen.close, "quiet", "Back to the GM's window")
        back.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        back.setParent(screen)
        screen.corner = back
        self.refresh()
        screen.restoreGeometry(window.saveGeometry())
        screen.show()
        screen.activateWindow()
        window.hide()

    def _swap_back(self) -> None:
        self.swapped = None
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

    def _hand_out(self, text: str = "", picture: bytes = b"") -> None:
        key = picture_key(picture) if picture else ""
        self.gateway.handout, self.gateway.showing = picture, replace(self.gateway.showing, text=text, picture=key)
        self._commands["preview"].setChecked(True)
        self.refresh()

    def _show_text(self, text: str) -> None:
        self._hand_out(text.strip())

    def ask_for_text(self) -> None:
        self._commands["preview"].setChecked(True)
        self.refresh()
        self._window.go_to(self.preview.text)

    def show_picture(self) -> None:
        if path := pictures.ask_for_picture(self._window, "Show a picture"):
            self._window.desk.attempt(lambda: self._hand_out(picture=pictures.read_picture(path, pictures.HANDOUT)))

    def take_away(self) -> None:
        self._hand_out()

    def _end(self) -> None:
        for screen in filter(None, (self.screen, self.swapped)):
            screen.blockSignals(True)
            screen.close()
            screen.deleteLater()
        self.preview.stop()
        self._window.windowHandle().removeEventFilter(self)
        self._window.bar.completer.choices.removeEventFilter(self)
