"""The map's rarer things: its own menu, the players' framing, and the menus of a place and of a pin."""

from collections.abc import Callable
from functools import partial
from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication, QMenu

from gmdesk.panels.desk import Desk
from gmdesk.panels.map.gm_view import GmView, Tool
from gmdesk.panels.popover import Popover
from gmdesk.panels.question import do_or_ask
from gmdesk.widgets.text import caption
from rules.campaign import encounters
from rules.campaign.maps import cover, pins, points, rooms, shelf
from rules.campaign.maps.tokens import PlaceTokens
from rules.core.action import Action
from rules.core.form import Form
from rules.core.maps import Map, Pin, Point
from rules.core.notebook import Page
from rules.core.table import Character, Encounter, Table
from rules.views import map_forms
from rules.words import first_few

MILLIMETRES_AN_INCH = 25.4


class Elsewhere(NamedTuple):
    """What the map asks of the rest of the window."""

    choose_file: Callable[[], object]
    print_map: Callable[[], object]
    open_page: Callable[[Page], object]
    point_out: Callable[[Point], object]
    selection_menu: Callable[[QPoint], object]
    """It opens at a point of the screen."""


class Menus:
    def __init__(self, desk: Desk, view: GmView, elsewhere: Elsewhere) -> None:
        self._desk, self._view, self._elsewhere = desk, view, elsewhere
        self._menu = QMenu(view)

    def _offer(self, text: str, action: Action) -> None:
        self._menu.addAction(caption(text), partial(self._desk.do, action))

    def ask(self, title: str, form: Callable[[Form, Table], Action], verb: str) -> Popover:
        near = self._view.parentWidget()
        assert near
        return Popover(self._desk, near, title, lambda asked: form(asked, self._desk.table), verb, 26)

    def of_maps(self, at: QPoint) -> None:
        menu, view, table = self._menu, self._view, self._desk.table
        menu.clear()
        if map_ := table.map:
            self._offer("Uncover all", cover.Uncover(where="all"))
            self._offer("Cover all", cover.Cover(where="all"))
            menu.addAction("Draw rooms", partial(view.take_tool, Tool.ROOM))
            menu.addSeparator()
            menu.addAction("See the whole map\tHome", view.fit_whole)
            menu.addAction("Give the scale by dragging", partial(view.take_tool, Tool.SCALE))
            menu.addAction("Name and size…", partial(self.ask, map_.name, map_forms.edit, "Apply"))
            menu.addAction("Print…", self._elsewhere.print_map)
            menu.addSeparator()
        for other in shelf.every(table):
            if other is not map_:
                self._offer(f"Put {other.name} in play", shelf.ChangeMap(map=other.name, play=True))
        menu.addAction("New map from a file…", self._elsewhere.choose_file)
        if table.pictures:
            menu.addAction("New map from the gallery…", partial(self.ask, "New map", map_forms.from_gallery, "Make it"))
        if map_:
            menu.addSeparator()
            self._offer("Put this map away", shelf.ChangeMap(map=map_.name, play=False))
            self._offer("Remove this map", shelf.ChangeMap(map=map_.name, remove=True))
        menu.popup(at)

    def of_framing(self, at: QPoint) -> None:
        menu, name, now = self._menu, self._view.map.name, self._desk.table.in_play
        assert now
        left, top, right, bottom = self._view.in_view
        frame = points.written(Point(left, top), Point(right, bottom))
        television = partial(map_forms.television, usual_inches=round(now.tv or _shared_screens_inches()), frame=frame)
        menu.clear()
        self._offer("All that is uncovered", shelf.ChangeMap(map=name, frame="auto"))
        self._offer("The part that I see", shelf.ChangeMap(map=name, frame=frame, tv="no"))
        menu.addAction("One inch a square…", partial(self.ask, "For miniatures", television, "Show it so"))
        for entry, is_on in zip(menu.actions(), (not now.frame, now.frame and not now.tv, now.tv), strict=True):
            entry.setCheckable(True)
            entry.setChecked(bool(is_on))
        menu.addSeparator()
        self._offer("Hide it from the players", shelf.ChangeMap(map=name, shown=False))
        menu.popup(at)

    def of_place(self, position: QPoint) -> None:
        view, on_screen = self._view, self._view.viewport().mapToGlobal(position)
        token, pin = view.token_under(QPointF(position)), view.marks.pin_under(QPointF(position))
        if token and token.id > 0:
            if token.id not in self._desk.selection:
                self._desk.select_aside(token.id)
            self._elsewhere.selection_menu(on_screen)
        elif pin:
            self.of_pin(pin, on_screen)
        else:
            self._of_ground(view.spot_under(QPointF(position)), on_screen)

    def _of_ground(self, spot: Point, at: QPoint) -> None:
        menu, table, where = self._menu, self._desk.table, points.written(spot)
        menu.clear()
        if cover.room_to_change(table, spot, uncovers=True):
            self._offer("Uncover this room", cover.Uncover(where=where))
        if cover.room_to_change(table, spot, uncovers=False):
            self._offer("Cover this room", cover.Cover(where=where))
        if here := rooms.at(self._view.map, spot):
            menu.addAction(
                "Name this room…", partial(self.ask, "Room", partial(map_forms.name_room, at=spot), "Name it")
            )
            if here[0].drawn:
                self._offer("Remove this room", rooms.ChangeRoom(where=where, remove=True))
        menu.addSeparator()
        party = [*table.present(Character), *table.standing_allies()]
        unplaced = [foe for foe in table.standing_foes() if foe.id not in table.tokens_in_play]
        selected = self._desk.selected()
        groups = [
            ("the party", party),
            *((first_few([one.name for one in them], 2), them) for them in (unplaced, selected)),
        ]
        for called, them in dict(groups).items():
            if them:
                self._offer(f"Put {called} here", PlaceTokens(who=tuple(one.id for one in them), at=where))
        menu.addSeparator()
        menu.addAction("Pin something here…", partial(self._ask_for_pin, spot))
        menu.addAction("Point here", partial(self._view.pointed.emit, spot))
        menu.popup(at)

    def _ask_for_pin(self, spot: Point) -> None:
        def arrange() -> None:
            if isinstance(target := pins.target_of(self._desk.table, self._view.map.pins[-1]), Encounter):
                self._view.take_tool(Tool.HAND, target.id)

        self.ask("Pin", partial(map_forms.pin, at=spot), "Pin it").done.connect(arrange)

    def follow_pin(self, pin: Pin, at: QPoint) -> None:
        """A page opens at once. A stray click must not start a fight or change the map, so those are offered."""
        target = pins.target_of(self._desk.table, pin)
        if isinstance(target, Page):
            self._elsewhere.open_page(target)
        else:
            self.of_pin(pin, at)

    def of_pin(self, pin: Pin, at: QPoint) -> None:
        menu, target = self._menu, pins.target_of(self._desk.table, pin)
        menu.clear()
        if isinstance(target, Page):
            menu.addAction(caption(f"Open {target.name}"), partial(self._elsewhere.open_page, target))
        elif isinstance(target, Map):
            self._offer(f"Put {target.name} in play", shelf.ChangeMap(map=target.name, play=True))
        elif target:
            if not self._desk.table.fight:
                menu.addAction(caption(f"Start {target.name}"), partial(self._load, target, True))
            menu.addAction("Bring its foes on", partial(self._load, target, False))
            menu.addAction("Arrange its foes", partial(self._view.take_tool, Tool.HAND, target.id))
        menu.addSeparator()
        self._offer("Remove this pin", pins.ChangePin(at=points.written(pin.at), remove=True))
        menu.popup(at)

    def _load(self, encounter: Encounter, start: bool) -> None:
        self._view.take_tool(self._view.tool)
        do_or_ask(self._desk, self._view, encounters.Load(encounter=encounter.name, start=start))


def _shared_screens_inches() -> float:
    """As the last screen reports itself. Televisions are often wrong, so the GM is asked."""
    size = QApplication.screens()[-1].physicalSize()
    return min(max(hypot(size.width(), size.height()) / MILLIMETRES_AN_INCH, 5), 200)
