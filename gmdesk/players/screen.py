"""The window that the players watch and touch."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmdesk.players.board import Board
from gmdesk.players.picks import Picks
from gmdesk.players.stage import Stage
from gmdesk.players.strips import OrderStrip, PartyStrip
from gmdesk.widgets.double_click_guard import DoubleClickGuard
from gmdesk.widgets.theme import colors
from rules.views.players import Prompt, Request, View

WIDTH, HEIGHT = 1280, 720
MARGIN, GAP, PARTY = 20, 12, 112
KEYS = Qt.Key


class PlayerScreen(QWidget):
    closed = Signal()
    touched = Signal()
    """What it shows has changed."""

    def __init__(
        self, prompt: Callable[[Request], Prompt], send: Callable[[Request], str], picture: Callable[[str], bytes]
    ) -> None:
        super().__init__()
        self.setWindowTitle("Players – gmdesk")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(640, 360)
        self.resize(WIDTH, HEIGHT)
        self._picture = picture
        self._double_click_guard = DoubleClickGuard(self)
        self._images: dict[str, QImage] = {}
        self.view = View()
        self.corner: QWidget | None = None
        """A small control that the owner may put at the top right."""
        self.order, self.party = OrderStrip(self, "The order"), PartyStrip(self, self._image)
        self.stage, self.board = Stage(self), Board(self)
        self.picks = Picks(prompt, send, self._lay_out)
        self.order.tapped.connect(self.picks.tap)
        self.party.tapped.connect(self.picks.tap)

    def show_view(self, view: View, tumble: bool = True) -> None:
        if view == self.view:
            return
        if view.showing.blank != self.view.showing.blank:
            self.update()
        self.view = view
        wanted = {view.showing.picture, *(one.portrait for one in view.party)}
        self._images = {key: image for key, image in self._images.items() if key in wanted}
        self.stage.show_view(view, self._image(view.showing.picture), tumble)
        self.picks.follow(view)

    def _image(self, key: str) -> QImage | None:
        if key and key not in self._images:
            self._images[key] = QImage.fromData(self._picture(key))
        return self._images.get(key)

    def _lay_out(self) -> None:
        view, scale = self.view, min(self.width() / WIDTH, self.height() / HEIGHT)
        width, height = self.width() / scale, self.height() / scale
        self.order.show_view(view, self.picks.target)
        self.party.show_view(view, self.picks.who)
        self.party.place(QRectF(MARGIN, height - MARGIN - PARTY, width - 2 * MARGIN, PARTY), scale)
        side, tall = 270 if self.order.columns == 1 else 430, height - 2 * MARGIN - PARTY - GAP
        self.order.place(QRectF(MARGIN, MARGIN, side, tall), scale)
        main = QRectF(MARGIN + side + GAP, MARGIN, width - 2 * MARGIN - side - GAP, tall)
        handout = view.showing.text or view.showing.picture
        keys = self.board.arrange([] if handout else self.picks.rows(), main.width(), tall * 0.54)
        self.board.place(QRectF(main.left(), main.bottom() - keys, main.width(), keys), scale)
        self.stage.place(main.adjusted(0, 0, 0, -keys - GAP if keys else 0), scale)
        if self.corner:
            self.corner.adjustSize()
            self.corner.move(self.width() - self.corner.width(), 0)
        self.touched.emit()
        for region in (self.order, self.party, self.stage, self.board):
            region.setVisible(not view.showing.blank and bool(region.room.height()))

    def take_key(self, key: int, text: str) -> None:
        """All of it can be reached from a number pad. A digit is always a die's face."""
        if self.board.isHidden():
            return
        if key in (KEYS.Key_Enter, KEYS.Key_Return):
            self.board.press_lit()
        elif key in (KEYS.Key_Plus, KEYS.Key_Right, KEYS.Key_Down, KEYS.Key_Minus, KEYS.Key_Left, KEYS.Key_Up):
            self.board.step(1 if key in (KEYS.Key_Plus, KEYS.Key_Right, KEYS.Key_Down) else -1)
        elif key == KEYS.Key_Asterisk:
            self.picks.next_character()
        elif key in (KEYS.Key_Slash, KEYS.Key_Backspace, KEYS.Key_Escape):
            self.board.light()
            self.picks.back()
        elif text.isdecimal() or text in (".", ",", " "):
            self.board.light()
            self.picks.type_in(text if text.isdecimal() else " ")

    def showEvent(self, event: QShowEvent) -> None:
        self._double_click_guard.watch()
        super().showEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.take_key(event.key(), event.text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor("black" if self.view.showing.blank else colors().window))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
        super().closeEvent(event)
