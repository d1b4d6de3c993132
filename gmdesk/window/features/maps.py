"""Maps on the stage. None of their code is loaded until one is in play, or the Map tab is turned to."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint

from gmdesk.importing import VTT_SUFFIXES
from gmdesk.model.campaign import Change
from gmdesk.panels.stage import MAP
from gmdesk.widgets import file_dialogs
from gmdesk.window.features import notebook, printing
from gmdesk.window.table_window import TableWindow
from rules.campaign.notebook import gallery
from rules.core.maps import Point

if TYPE_CHECKING:
    from gmdesk.panels.map.map_stage import MapStage


def install(window: TableWindow) -> None:
    _Maps(window)


def one_map_among(window: TableWindow, given: Sequence[object]) -> Path | None:
    """If that is all there is. A picture is a map, except in the notebook, whose gallery it is meant for."""
    suffixes = VTT_SUFFIXES if window.pages.last_tab == "notebook" else (*VTT_SUFFIXES, *gallery.SUFFIXES)
    only = given[0] if len(given) == 1 else None
    return only if isinstance(only, Path) and only.suffix.lower() in suffixes else None


def put_in_play(window: TableWindow, path: Path) -> None:
    from gmdesk.importing import maps

    if window.desk.attempt(lambda: maps.put_in_play(window.desk.campaign, path)):
        window.pages.leave()
        window.stage.turn_to(MAP)


def choose_file(window: TableWindow) -> None:
    if path := file_dialogs.ask_for_file(window, "New map", "Maps", (*VTT_SUFFIXES, *gallery.SUFFIXES)):
        put_in_play(window, path)


class _Maps(QObject):
    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        window.command("uncover", "Fight", "&Uncover the map", self._toggle_uncovering, "Ctrl+U")
        window.command("take-off-map", "Selection", "Take off the ma&p", self._take_off)
        window.stage.add(MAP, self._make, lambda: bool(self._desk.table.in_play))
        self._desk.changed.connect(self._saved)
        self._desk.aimed.connect(self._enable)
        self._enable()

    def _make(self) -> "MapStage":
        from gmdesk.panels.map.map_stage import MapStage
        from gmdesk.panels.map.menus import Elsewhere

        window = self._window
        elsewhere = Elsewhere(
            choose_file=partial(choose_file, window),
            print_map=partial(printing.turn_to, window, "map"),
            open_page=lambda page: notebook.feature_of(window).state.open(page),
            point_out=self._point_out,
            selection_menu=self._selection_menu,
        )
        return MapStage(self._desk, elsewhere)

    def _saved(self, change: Change) -> None:
        self._enable()
        now, before = self._desk.table.in_play, change.before.in_play
        if now and (not before or before.map != now.map):
            self._window.stage.turn_to(MAP)

    def _placed(self) -> tuple[int, ...]:
        return tuple(who for who in self._desk.selection if who in self._desk.table.tokens_in_play)

    def _enable(self) -> None:
        self._window.commands["uncover"].setEnabled(bool(self._desk.table.in_play))
        self._window.commands["take-off-map"].setEnabled(bool(self._placed()))

    def _toggle_uncovering(self) -> None:
        from gmdesk.panels.map.gm_view import Tool
        from gmdesk.panels.map.map_stage import MapStage

        self._window.stage.turn_to(MAP)
        shown = self._window.stage.view(MAP)
        assert isinstance(shown, MapStage)
        shown.toggle(Tool.UNCOVER)
        shown.setFocus()

    def _take_off(self) -> None:
        from rules.campaign.maps.tokens import PlaceTokens

        self._desk.do(PlaceTokens(who=self._placed(), off=True))

    def _point_out(self, at: Point) -> None:
        self._window.player_gateway.point_out(at)

    def _selection_menu(self, on_screen: QPoint) -> None:
        order = self._window.initiative.list
        order.customContextMenuRequested.emit(order.mapFromGlobal(on_screen))
