"""The GM's controls for the player screen."""

from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    """Nothing yet."""
