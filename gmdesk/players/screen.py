"""The window that the players watch and touch."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmdesk.players import keys
from gmdesk.players.board import Board
from gmdesk.players.clocks import ClockStrip
from gmdesk.players.controls import Controls, Opened
from gmdesk.players.frame import Frame
from gmdesk.players.order import OrderStrip
from gmdesk.players.party import PartyStrip
from gmdesk.players.region import Region
from gmdesk.players.sheet import Sheet
from gmdesk.players.shown_pages import ShownPages
from gmdesk.players.stage import Stage
from gmdesk.players.zones import ZoneStrip
from gmdesk.printing.stored_picture import decoded
from gmdesk.widgets.double_click_guard import DoubleClickGuard
from gmdesk.widgets.theme import colors
from rules.campaign.notebook.gallery import HANDOUT
from rules.core.maps import Point
from rules.text.tree import Blocks
from rules.views.players import Invitation, Prompt, Request, Seen, View
from rules.views.seat.occupied import Seat

if TYPE_CHECKING:
    from gmdesk.players.map import MapRegion
    from gmdesk.widgets.map.view import Ground

WIDTH, HEIGHT = 1280, 720
MARGIN, GAP = 20, 10
HANDOUT_SHARE, PICTURE_SHARE, BOARD_SHARE = 0.52, 0.33, 0.62
HANDOUT_SHARE_IN_A_FIGHT = 0.42
ONE_ROW = 66
BESIDE_THE_MAP, LEAST_STAGE = 310, 150
KEYS = Qt.Key


class PlayerScreen(QWidget):
    closed = Signal()
    touched = Signal()
    """What it shows has changed."""

    def __init__(
        self,
        prompt: Callable[[Request], Prompt],
        send: Callable[[Request], str],
        picture: Callable[[str], bytes],
        with_sheet: Callable[[int], Seen | None],
        page: Callable[[str], Blocks],
        ground: "Callable[[], Ground | None]",
        move_token: Callable[[int, Point], str],
    ) -> None:
        super().__init__()
        self.setWindowTitle("Players – gmdesk")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(640, 360)
        self.resize(WIDTH, HEIGHT)
        self._picture, self._with_sheet = picture, with_sheet
        self._ground, self._move_token = ground, move_token
        self.map: MapRegion | None = None
        """It is made when a map is first shown."""
        self._double_click_guard = DoubleClickGuard(self)
        self._images: dict[str, QImage] = {}
        self.view = View()
        self._invitation: Invitation | None = None
        self.corner: QWidget | None = None
        """A small control that the owner may put at the top right."""
        self.order, self.party = OrderStrip(self), PartyStrip(self, self._image)
        self.zones, self.stage, self.board = ZoneStrip(self), Stage(self), Board(self)
        self.handout, self.foe_picture = Frame(self, "The handout"), Frame(self, "The foe's picture")
        self.sheet = Sheet(self)
        self.clocks, self.pages = ClockStrip(self), ShownPages(self, page, picture, self._lay_out)
        self.controls = Controls(Seat(None, prompt, send, time.monotonic), self._lay_out)
        self._release = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._release.timeout.connect(self._lay_out)
        for strip in (self.order, self.party, self.zones):
            strip.tapped.connect(self.controls.tap)
        self.zones.dragged.connect(self.controls.move)

    def show_view(self, view: View, tumble: bool = True, invitation: Invitation | None = None) -> None:
        # An open sheet and the map's pixels are no part of the view, and may have changed.
        if (view, invitation) == (self.view, self._invitation) and self.controls.opened is not Opened.SHEET:
            self._show_map()
            return
        if view.map and not self.map:
            from gmdesk.players.map import MapRegion

            self.map = MapRegion(self, self._image, self._move_token)
            self.map.view.tapped.connect(self.controls.tap)
        if view.showing.blank != self.view.showing.blank:
            self.update()
        is_news = _calls_for_attention(self.view, view)
        self.view, self._invitation = view, invitation
        wanted = {one.portrait for one in view.combatants}
        self._images = {key: image for key, image in self._images.items() if key in wanted}
        if invitation:
            self.handout.hold_up(QImage.fromData(invitation.picture), invitation.text)
        else:
            self.handout.hold_up(None, view.showing.text)
        pictured = view.find(view.pictured)
        self.foe_picture.hold_up(self._image(pictured.portrait if pictured else ""), "")
        self.stage.show_view(view, tumble)
        self.clocks.show_clocks(view.progress)
        if is_news:
            self.controls.close_the_sheet()
            self.pages.stop_browsing(view.handouts)
        self.pages.follow(view.handouts)
        self.controls.follow(view)

    def _image(self, key: str) -> QImage | None:
        if key and key not in self._images:
            self._images[key] = decoded(self._picture(key), HANDOUT)
        return self._images.get(key)

    def _lay_out(self) -> None:
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        room = QRectF(0, 0, self.width() / scale, self.height() / scale).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        screen = self.controls.screen
        if held_for := self.controls.seat.held_for:
            self._release.start(round(held_for * 1000) + 1)
        for strip in (self.order, self.party, self.zones):
            strip.show_view(self.view, 0 if screen.question else screen.actor, screen.target)
        boxes = self._boxes(room)
        for region in self.findChildren(Region):
            region.place(boxes.get(region, QRectF()), scale)
            region.setVisible(not self.view.showing.blank and not region.room.isEmpty())
        self._show_map()
        if self.corner:
            self.corner.adjustSize()
            self.corner.move(self.width() - self.corner.width(), 0)
        self.touched.emit()

    def _show_map(self) -> None:
        if self.map:
            is_in_view, screen = not self.map.isHidden(), self.controls.screen
            view = self.view if is_in_view else View(showing=self.view.showing)
            self.map.show_view(view, self._ground() if is_in_view else None, screen.actor, screen.target)

    def _boxes(self, room: QRectF) -> dict[Region, QRectF]:
        """Each part that is shown takes its room in turn, and the stage has what is left."""
        controls = self.controls
        boxes: dict[Region, QRectF] = {self.party: _cut_foot(room, self.party.fit(room.width()))}
        is_reading = controls.opened is Opened.SHEET and not self.view.showing.locked
        above_board = room.adjusted(0, 0, 0, -ONE_ROW - GAP)
        self.sheet.arrange(
            self._with_sheet(controls.screen.actor) if is_reading else None, above_board, controls.sheet_page
        )
        rows = keys.rows(controls, self.sheet.pages)
        if is_reading:
            boxes[self.board] = _cut_foot(room, self.board.arrange(rows, room.width(), ONE_ROW))
            return boxes | {self.sheet: room}
        if not self.view.showing.locked:
            rows = self.pages.keys(rows)
        if self.handout.is_up or self.pages.page:
            held_up = self.handout if self.handout.is_up and not self.pages.is_browsing else self.pages
            if self.view.fighting:
                boxes[self.order] = _cut_left(room, self.order.fit(room.height()))
            share = HANDOUT_SHARE_IN_A_FIGHT if self.view.fighting else HANDOUT_SHARE
            boxes[held_up] = _cut_left(room, room.width() * share if rows else room.width())
        elif self.view.map and self.map:
            if self.order.listed():
                boxes[self.order] = _cut_left(room, self.order.fit(room.height()))
            boxes[self.map] = _cut_left(room, room.width() - BESIDE_THE_MAP - GAP)
            boxes[self.clocks] = _cut_top(room, self.clocks.arrange(room.width()))
            boxes[self.board] = _cut_foot(room, self.board.arrange(rows, room.width(), room.height() - LEAST_STAGE))
            return boxes | {self.stage: room}
        else:
            boxes[self.order] = _cut_left(room, self.order.fit(room.height()))
            boxes[self.zones] = _cut_top(room, self.zones.fit(room.width()))
            if self.foe_picture.is_up:
                boxes[self.foe_picture] = _cut_right(room, room.width() * PICTURE_SHARE)
        boxes[self.clocks] = _cut_top(room, self.clocks.arrange(room.width()))
        boxes[self.board] = _cut_foot(room, self.board.arrange(rows, room.width(), room.height() * BOARD_SHARE))
        return boxes | {self.stage: room}

    def take_key(self, key: int, text: str) -> None:
        """All of it can be reached from a number pad. A digit is always a die's face."""
        if self.board.isHidden():
            return
        if key in (KEYS.Key_Enter, KEYS.Key_Return):
            self.board.press_lit()
        elif key in (KEYS.Key_Plus, KEYS.Key_Right, KEYS.Key_Down, KEYS.Key_Minus, KEYS.Key_Left, KEYS.Key_Up):
            self.board.step(1 if key in (KEYS.Key_Plus, KEYS.Key_Right, KEYS.Key_Down) else -1)
        elif key == KEYS.Key_Asterisk:
            self.controls.next_actor()
        elif key in (KEYS.Key_Slash, KEYS.Key_Backspace, KEYS.Key_Escape):
            self.board.light()
            if self.pages.is_browsing:
                self.pages.put_away()
            else:
                self.controls.back()
        elif not self.pages.is_browsing and (text.isdecimal() or text in (".", ",", " ")):
            self.board.light()
            self.controls.type_in(text if text.isdecimal() else " ")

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


def _calls_for_attention(old: View, new: View) -> bool:
    """A new card, or something newly shown, which a sheet or a page that was left open must not cover."""
    return (
        any(card not in old.cards for card in new.cards)
        or any(page not in old.handouts for page in new.handouts)
        or new.showing.text not in ("", old.showing.text)
        or (new.map is not None and old.map is None)
        or (new.fighting and not old.fighting)
    )


def _cut_left(room: QRectF, width: float) -> QRectF:
    """Returns a piece of `room`, which is left smaller by it."""
    piece = QRectF(room.left(), room.top(), width, room.height())
    room.setLeft(min(piece.right() + GAP, room.right()))
    return piece


def _cut_right(room: QRectF, width: float) -> QRectF:
    piece = QRectF(room.right() - width, room.top(), width, room.height())
    room.setRight(piece.left() - GAP)
    return piece


def _cut_top(room: QRectF, height: float) -> QRectF:
    piece = QRectF(room.left(), room.top(), room.width(), height)
    if height:
        room.setTop(piece.bottom() + GAP)
    return piece


def _cut_foot(room: QRectF, height: float) -> QRectF:
    piece = QRectF(room.left(), room.bottom() - height, room.width(), height)
    if height:
        room.setBottom(piece.top() - GAP)
    return piece
