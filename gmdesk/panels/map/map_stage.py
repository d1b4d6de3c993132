"""The Map tab of the stage: the map in play with its few buttons, or else how to get one."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.map.gm_view import GmView, Tool
from gmdesk.panels.map.menus import Elsewhere, Menus
from gmdesk.panels.stage import StageView
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, row
from gmdesk.widgets.theme import is_large_text, space
from rules.campaign.maps import shelf
from rules.core.maps import Point
from rules.views import map_forms

EMPTY = "Drop a picture or a Universal VTT file on the window, and it is a map.\nIt stays covered until you uncover it."


def _under(opener: QPushButton) -> QPoint:
    return opener.mapToGlobal(opener.rect().bottomLeft())


class MapStage(StageView):
    def __init__(self, desk: Desk, elsewhere: Elsewhere) -> None:
        super().__init__("Map")
        self._desk, self._elsewhere = desk, elsewhere
        self.view = view = GmView(desk)
        self._menus = menus = Menus(desk, view, elsewhere)
        self.freehand = button("Freehand", self._toggle_freehand, hint="Drag any shape, in place of a rectangle")
        self.cover = button("Cover", partial(self.toggle, Tool.COVER), hint="Cover ground again")
        self.uncover = button("Uncover", partial(self.toggle, Tool.UNCOVER), hint="Uncover rooms with a click")
        self.shown = button("Show", self._show_or_frame)
        self.more = button("⋯", lambda: menus.of_maps(_under(self.more)), hint="More about maps")
        for toggle in (self.freehand, self.cover, self.uncover):
            toggle.setCheckable(True)
        row(self.freehand, self.cover, self.uncover, self.shown, self.more, on=self.tools)
        self.hint = Elided()
        self.done = button("Done", self._put_tool_down, "quiet")
        self._hint_box, self._empty = Box("waiting", "What to do"), self._empty_state()
        row(self.hint, self.done, on=self._hint_box).setContentsMargins(space(0.7), 0, 0, 0)
        # The hint lies over the map, so that taking up a tool moves nothing under the pointer.
        layers = QGridLayout(self)
        layers.setContentsMargins(0, 0, 0, 0)
        layers.addWidget(view, 0, 0)
        layers.addWidget(self._empty, 0, 0)
        layers.addWidget(self._hint_box, 0, 0, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter)
        self.setFocusProxy(view)
        view.tool_changed.connect(self._show_tools)
        view.measured.connect(self._ask_for_length)
        view.pointed.connect(self._point_out)
        view.pin_clicked.connect(menus.follow_pin)
        view.menu_wanted.connect(menus.of_place)
        desk.changed.connect(self._refresh)
        desk.aimed.connect(self._refresh)
        desk.restyled.connect(self._restyle)

    def _empty_state(self) -> QWidget:
        empty, words = QWidget(), label(EMPTY, "muted", wrap=True)
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._known = button("Put a map in play", lambda: self._menus.of_maps(_under(self._known)))
        buttons = row(STRETCH, button("Choose a file…", self._elsewhere.choose_file), self._known, STRETCH)
        column(STRETCH, words, buttons, STRETCH, on=empty)
        return empty

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _restyle(self) -> None:
        self.view.restyle()
        self._refresh()

    def _refresh(self) -> None:
        # With no map in play, it lets go of the picture even out of sight.
        if self.isVisible() or not self._desk.table.in_play:
            self.view.refresh()
            self._show_tools()

    def _show_tools(self) -> None:
        table, view = self._desk.table, self.view
        for part in (view, self.uncover, self.shown, self.more):
            part.setVisible(bool(table.in_play))
        self._empty.setVisible(not table.in_play)
        self._known.setVisible(bool(table.maps or table.pictures))
        tool = view.tool if table.in_play else Tool.HAND
        self.cover.setVisible(tool in (Tool.UNCOVER, Tool.COVER))
        self.freehand.setVisible(tool in (Tool.UNCOVER, Tool.COVER, Tool.ROOM))
        self.uncover.setChecked(tool is Tool.UNCOVER)
        self.cover.setChecked(tool is Tool.COVER)
        self.freehand.setChecked(view.freehand)
        offer = "Show" if is_large_text() else "Show the players"
        self.shown.setText("Shown ▾" if table.in_play and table.in_play.shown else offer)
        arranged = table.encounters.get(view.arranging or 0)
        hint = view.trouble or (f"Drag the foes of {arranged.name} to where they wait." if arranged else tool.value)
        if hint != self.hint.text():
            self.hint.setText(hint)
        self.done.setText("Not now" if tool is Tool.SCALE else "Done")
        self.done.setVisible(not view.trouble)
        self.hint.setContentsMargins(0, 0, space(0.7) if view.trouble else 0, 0)
        self._hint_box.setVisible(bool(hint and table.in_play))

    def toggle(self, tool: Tool) -> None:
        self.view.take_tool(Tool.HAND if self.view.tool is tool else tool)

    def _put_tool_down(self) -> None:
        if self.view.tool in (Tool.SCALE, Tool.ROOM):
            self.view.put_tool_down()
        else:
            self.view.take_tool(Tool.HAND)

    def _toggle_freehand(self) -> None:
        self.view.freehand = self.freehand.isChecked()

    def _show_or_frame(self) -> None:
        now = self._desk.table.in_play
        if now and now.shown:
            self._menus.of_framing(_under(self.shown))
        else:
            self._desk.do(shelf.ChangeMap(map=self.view.map.name, shown=True))

    def _ask_for_length(self, start: Point, end: Point) -> None:
        asking = self._menus.ask(
            "How long is that line?", partial(map_forms.scale, start=start, end=end), "Set the scale"
        )
        asking.done.connect(self.view.put_tool_down)

    def _point_out(self, at: Point) -> None:
        self.view.point_out(at)
        self._elsewhere.point_out(at)
