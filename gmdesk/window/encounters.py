"""The bestiary and prepared encounters."""

from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    """Nothing yet."""
