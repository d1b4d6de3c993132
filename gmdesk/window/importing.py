"""Importing and exporting from the window."""

from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    """Nothing yet."""
