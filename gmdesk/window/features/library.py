"""The page for the GM's library, in a game that has one."""

from PySide6.QtWidgets import QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    def page() -> QWidget:
        from gmdesk.pages.library import LibraryPage

        return LibraryPage(window.desk, window.commands["import"].trigger)

    if plugin_of(window.desk.game).has_library:
        window.page("library", "Party", "&Library", page, "Ctrl+Shift+L")
