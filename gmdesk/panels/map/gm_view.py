"""The GM's map: what a click, a drag and a drop do on it."""

from enum import Enum
from functools import cache, partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QMouseEvent

from gmdesk.model.campaign import Change
from gmdesk.model.maps import picture
from gmdesk.model.maps.ground import GmGround
from gmdesk.panels.desk import Desk
from gmdesk.panels.map.camera import ARROWS, MovableView
from gmdesk.panels.map.marks import CarryPin, Marks
from gmdesk.panels.order.combatant_model import MIME_TYPE
from gmdesk.printing.stored_picture import decoded
from gmdesk.widgets.map.gestures import Carry, Pan, Shape, Trace
from gmdesk.widgets.map.view import Gesture
from gmdesk.widgets.theme import colors, em
from rules.campaign import encounters
from rules.campaign.maps import cover, pins, points, rooms, shelf
from rules.campaign.maps.tokens import PlaceTokens, kept_together
from rules.core.maps import Box, Map, Pin, Point
from rules.refusal import Refusal
from rules.views import map_view
from rules.views.seen_map import Token

PORTRAIT_PIXELS = 320
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class Tool(Enum):
    """What the left button does on bare ground, with what the GM is told of it. Tokens can be dragged with any."""

    HAND = ""
    UNCOVER = "Click a room to uncover it, or drag over the ground."
    COVER = "Click a room to cover it, or drag over the ground."
    ROOM = "Drag over the ground to draw a room."
    SCALE = "Drag along a length that you know, to give the map its scale."


class GmView(MovableView):
    tool_changed = Signal()
    measured = Signal(object, object)
    """The two ends of a line whose length is to be asked."""
    pointed = Signal(object)
    pin_clicked = Signal(object, QPoint)
    menu_wanted = Signal(QPoint)
    """With a place in the viewport."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(cache(lambda key: decoded(desk.campaign.file.picture(key), PORTRAIT_PIXELS)))
        self._desk = desk
        self.tool, self.freehand = Tool.HAND, False
        self.arranging: int | None = None
        """The encounter whose foes stand on the map as faint tokens, to be dragged to their spots."""
        self.marks = Marks(self)
        self.trouble = ""
        """Why there is no picture, while there is none."""
        self._map_id = 0
        self._picture: tuple[str, picture.MapPicture] | None = None
        self._gm_ground: GmGround | None = None
        self._waiting = QTimer(self, singleShot=True, interval=25)
        self._waiting.timeout.connect(self.refresh)
        desk.changed.connect(self._stop_arranging_for_a_fight)
        self.setAcceptDrops(True)
        self.setMouseTracking(True)
        self.restyle()

    def _stop_arranging_for_a_fight(self, change: Change) -> None:
        if self.arranging and self._desk.table.fight and not change.before.fight:
            self.take_tool(Tool.HAND)

    def restyle(self) -> None:
        self.text_pixels = em(0.8)
        self.setBackgroundBrush(QColor(colors().panel))
        self.redraw_ground()

    @property
    def map(self) -> Map:
        return shelf.in_play(self._desk.table)

    def take_tool(self, tool: Tool, arranging: int | None = None) -> None:
        self.tool, self.arranging = tool, arranging
        self.marks.light(None)
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if tool is Tool.HAND else Qt.CursorShape.CrossCursor)
        self.refresh()
        self.tool_changed.emit()

    def put_tool_down(self) -> None:
        """For when it has done its work. While all is covered, uncovering is what comes next."""
        self.take_tool(Tool.HAND if cover.uncovered(self._desk.table) else Tool.UNCOVER)

    # Following the table

    def refresh(self) -> None:
        desk, table = self._desk, self._desk.table
        if not (table.map and table.in_play):
            self.drop_gesture()
            self._map_id, self._picture, self._gm_ground = 0, None, None
            self.show_ground(None)
            return
        map_, is_new = table.map, table.map.id != self._map_id
        self._map_id, self.feet, self.rings = map_.id, map_.feet, map_view.rings(desk.game, map_)
        if is_new or self.extent != Box(0, 0, map_.width, map_.height):
            self.drop_gesture()
            self.extent = Box(0, 0, map_.width, map_.height)
            self.fit_whole()
        self._show_picture(map_)
        self.marks.show(table, map_, table.in_play.frame if table.in_play.shown and not table.in_play.tv else None)
        waiting = self._foes_to_arrange()
        tokens = (*map_view.tokens(desk.game, table), *waiting)
        unseen = {one.id for one in tokens if one.id < 0 or not cover.is_uncovered(table, one.at)}
        self.show_tokens(tokens, desk.selection, desk.target, unseen)
        self.ring(self._middle_of_rings())
        if is_new and not (map_.feet or cover.uncovered(table)):
            self.take_tool(Tool.SCALE)
        elif is_new:
            self.put_tool_down()

    def _show_picture(self, map_: Map) -> None:
        if not self._picture or self._picture[0] != map_.picture:
            self._gm_ground = None
            self._picture = map_.picture, picture.of(self._desk.campaign.file, map_.picture)
        source, uncovered, trouble = self._picture[1], cover.uncovered(self._desk.table), ""
        if not source.is_ready:
            trouble = "Opening the map…"
            self._waiting.start()
        elif not (self._gm_ground and self._gm_ground.is_of(map_)):
            try:
                self._gm_ground = GmGround(source, map_, uncovered)
            except Refusal as refusal:
                trouble = str(refusal)
        if self._gm_ground:
            self._gm_ground.follow(uncovered)
        self.show_ground(self._gm_ground)
        if trouble != self.trouble:
            self.trouble = trouble
            self.tool_changed.emit()

    def _middle_of_rings(self) -> Point | None:
        """Whoever is up, or outside a fight the one who is selected."""
        desk = self._desk
        who = desk.table.active.id if desk.table.active else None
        if who not in self.tokens and len(desk.selection) == 1:
            who = desk.selection[0]
        return self.tokens[who].at if who in self.tokens else None

    def _foes_to_arrange(self) -> list[Token]:
        """Their ids count down from -1."""
        table, waiting = self._desk.table, list[Token]()
        encounter = table.encounters.get(self.arranging or 0)
        for group in pins.set_out(self.map, encounter).groups if encounter else ():
            name, side = table.bestiary[group.entry].name, "ally" if group.ally else "foe"
            for at in group.spots:
                waiting.append(
                    Token(id=-1 - len(waiting), name=name, initials=map_view.initials(name), side=side, at=at)
                )
        return waiting

    # The pointer

    def spot_under(self, position: QPointF) -> Point:
        return points.nearest_on(self.map, self.point_under(position))

    def begin(self, event: QMouseEvent) -> Gesture | None:
        start, adding = event.position(), bool(event.modifiers() & _ADDING)
        if self.trouble:
            # Nothing is to be uncovered blind.
            return None
        if event.button() == Qt.MouseButton.RightButton:
            return Pan(self, start, partial(self.menu_wanted.emit, start.toPoint()))
        if event.button() != Qt.MouseButton.LeftButton:
            return Pan(self, start, lambda: None)
        if token := self.token_under(start):
            return self._carry(token, start, adding)
        if pin := self.marks.pin_under(start):
            clicked = partial(self.pin_clicked.emit, pin, event.globalPosition().toPoint())
            return CarryPin(self, start, self.marks.pins[pin], clicked, partial(self._move_pin, pin))
        held = partial(self.pointed.emit, self.spot_under(start))
        if self.tool is Tool.SCALE:
            return Trace(self, start, "line", lambda ends: self.measured.emit(*ends), held=held)
        if self.tool is not Tool.HAND:
            shape: Shape = "freehand" if self.freehand != adding else "rectangle"
            return Trace(self, start, shape, self._traced, partial(self._click_room, start), held)
        if adding:
            return Trace(self, start, "rectangle", self._select_within)
        return Pan(self, start, partial(self._desk.select, ()), held)

    def _carry(self, token: Token, start: QPointF, adding: bool) -> Gesture:
        if token.id < 0:
            return Carry(self, start, [token], lambda: None, self._arrange)
        selection = self._desk.selection if token.id in self._desk.selection else ()
        others = [self.tokens[who] for who in selection if who in self.tokens and who != token.id]
        return Carry(self, start, [token, *others], partial(self._click_token, token.id, adding), self.put)

    def _click_token(self, who: int, adding: bool) -> None:
        selection = self._desk.selection
        if not adding:
            self._desk.select([who], who)
        else:
            self._desk.select([other for other in selection if other != who] if who in selection else [*selection, who])

    def _select_within(self, corners: list[Point]) -> None:
        left, top, right, bottom = points.box_around(corners)
        inside = (one for one in self.tokens.values() if left <= one.at.x <= right and top <= one.at.y <= bottom)
        self._desk.select([one.id for one in inside if one.id > 0])

    def put(self, spots: dict[int, Point]) -> None:
        spots = kept_together(self._desk.table, spots)
        self._desk.do(PlaceTokens(who=tuple(spots), at=points.written(*spots.values())))

    def _arrange(self, moved: dict[int, Point]) -> None:
        ((who, at),) = moved.items()
        place = -1 - who
        if encounter := self._desk.table.encounters.get(self.arranging or 0):
            for number, group in enumerate(pins.set_out(self.map, encounter).groups, 1):
                if place < len(group.spots):
                    spots = points.written(*group.spots[:place], at, *group.spots[place + 1 :])
                    self._desk.do(encounters.Prepare(encounter=encounter.name, group=number, at=spots))
                    return
                place -= len(group.spots)

    def _move_pin(self, pin: Pin, to: Point) -> None:
        self._desk.do(pins.ChangePin(at=points.written(pin.at), to=points.written(points.nearest_on(self.map, to))))

    def _traced(self, outline: list[Point]) -> None:
        where = points.written(*outline)
        if self.tool is Tool.UNCOVER:
            self._desk.do(cover.Uncover(where=where, keep=True))
        else:
            self._desk.do(cover.Cover(where=where) if self.tool is Tool.COVER else rooms.ChangeRoom(where=where))

    def _click_room(self, position: QPointF) -> None:
        self._light_room(position)
        if self.marks.lit and self.tool is not Tool.ROOM:
            verb = cover.Uncover if self.tool is Tool.UNCOVER else cover.Cover
            self._desk.do(verb(where=points.written(self.spot_under(position))))
            self.marks.light(None)

    def _light_room(self, position: QPointF) -> None:
        """The one that a click would change."""
        at, room = points.point(*self.point_under(position)), None
        if self.tool is Tool.ROOM:
            room = next(iter(rooms.at(self.map, at)), None)
        elif self.tool in (Tool.UNCOVER, Tool.COVER) and not (
            self.token_under(position) or self.marks.pin_under(position)
        ):
            room = cover.room_to_change(self._desk.table, at, self.tool is Tool.UNCOVER)
        self.marks.light(room, at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.gesture.move(event.position())
            self.marks.light(None)
        elif self._map_id and not self.trouble:
            self._light_room(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self.marks.light(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button also pans, so its menu waits for the release."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_wanted.emit(self.viewport().rect().center())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, chosen = Qt.Key(event.key()), [self.tokens[who] for who in self._desk.selection if who in self.tokens]
        if key == Qt.Key.Key_Escape and self.gesture:
            self.drop_gesture()
        elif key == Qt.Key.Key_Escape and (self.tool is not Tool.HAND or self.arranging):
            self.take_tool(Tool.HAND)
        elif key in ARROWS and chosen and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            across, down = ARROWS[key]
            self.put({one.id: points.nearest_on(self.map, Point(one.at.x + across, one.at.y + down)) for one in chosen})
        else:
            super().keyPressEvent(event)

    # Rows of the order are dropped here, and files go on to the window.

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(MIME_TYPE))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(MIME_TYPE))

    def dragLeaveEvent(self, event: QEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        dragged, selection = int(event.mimeData().data(MIME_TYPE).toStdString()), self._desk.selection
        event.accept()
        who = selection if dragged in selection else (dragged,)
        self._desk.do(PlaceTokens(who=who, at=points.written(self.spot_under(event.position()))))
