"""Which commands the six menus list. The rest have a key, and a place of their own on the page that they belong to."""

import sys
from collections.abc import Iterable, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

Groups = Iterable[Iterable[str]]
"""The names of commands, in the groups that a line separates."""

BAR_PADDING = 6
"""In pixels: what the style sheet adds above and below a menu's title."""
TEXT_SIZES = (100, 125, 150, 175, 200)
MENUS: dict[str, Groups] = {
    "&File": (("campaigns", "open"), ("save-copy", "restore"), ("import", "export", "print"), ("quit",)),
    "&Edit": (("undo", "redo", "take-back"), ("command", "search", "search-everything"), ("note", "new-page")),
    "&Table": (
        ("start", "next", "end"),
        ("add-foe", "add-character"),
        ("call", "intrude", "effect", "draw"),
        ("progress", "wait", "clock"),
        ("name-zones", "forecast", "house-rules", "game-file"),
    ),
    "&Players": (
        ("player-screen", "phones"),
        ("blank", "lock", "swap", "preview", "number-pad"),
        ("handout-picture", "handout-text", "handout-away"),
    ),
    "&View": (
        ("table", "party", "notebook", "library"),
        ("turn-stage",),
        ("theme-system", "theme-dark", "theme-light"),
        tuple(f"text-{size}" for size in TEXT_SIZES),
        ("tumble",),
    ),
    "&Help": (("rules", "keys", "about"),),
}


def keep_room(window: QMainWindow) -> None:
    """For a bar that comes after the first paint. Making one waits for the desktop, which may have a bar of its own."""
    if sys.platform != "darwin":
        title = window.fontMetrics().size(0, "File")
        window.setContentsMargins(0, title.height() + BAR_PADDING, 0, 0)


def add_bar(window: QMainWindow, commands: Mapping[str, QAction]) -> dict[str, QMenu]:
    """Returns the menus by title."""
    window.setContentsMargins(0, 0, 0, 0)
    menus = {}
    for title, groups in MENUS.items():
        menus[title.removeprefix("&")] = menu = window.menuBar().addMenu(title)
        fill(menu, groups, commands)
    return menus


def fill(menu: QMenu, groups: Groups, commands: Mapping[str, QAction]) -> None:
    """A command that this game lacks is left out."""
    for group in groups:
        menu.addSeparator()
        menu.addActions([commands[name] for name in group if name in commands])
