"""The Library page, the keys that open it at one of its shelves, and the names of zones."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gmdesk.panels.order.zone_strip import ask_for_names
from gmdesk.window.features import printing
from gmdesk.window.table_window import TableWindow

if TYPE_CHECKING:
    from gmdesk.model.library_listing import Shelf
    from gmdesk.pages.library.page import LibraryPage


def install(window: TableWindow) -> None:
    def make() -> QWidget:
        from gmdesk.pages.library.page import LibraryPage

        page = LibraryPage(
            window.desk, window.commands["import"].trigger, partial(printing.turn_to, window, "encounter")
        )
        page.pasted.connect(window.commands["import-paste"].trigger)
        page.encounters.started.connect(window.pages.leave)
        return page

    def open_at(shelf: "Shelf") -> None:
        shelves = turn_to(window).shelves
        shelves.search.clear()
        shelves.turn_to(shelf)
        shelves.setFocus()

    window.page("library", "View", "&Library", make, "Ctrl+Shift+L")
    window.command("bestiary", "View", "&Bestiary", partial(open_at, "foes"), "B")
    window.command("rules", "Help", "&Rules", partial(open_at, "rules"), "F1")
    if window.desk.game.distances:
        window.command("name-zones", "Fight", "Name the &zones…", partial(ask_for_names, window.desk, window.stage))
    window.command("house-rules", "Edit", "&House rules", partial(open_at, "rules"))


def turn_to(window: TableWindow) -> "LibraryPage":
    from gmdesk.pages.library.page import LibraryPage

    window.commands["library"].trigger()
    assert isinstance(window.pages.page, LibraryPage)
    return window.pages.page
