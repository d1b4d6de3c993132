"""Printing from the window."""

from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    """Nothing yet."""


def turn_to(window: TableWindow, kind: str, which: int | None = None) -> None:
    pass
