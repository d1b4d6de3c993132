"""Which commands the six menus list. The rest have a key, and a place of their own on the page that they belong to."""

from collections.abc import Iterable, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

Groups = Iterable[Iterable[str]]
"""The names of commands, in the groups that a line separates."""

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


def fill(menu: QMenu, groups: Groups, commands: Mapping[str, QAction]) -> None:
    """A command that this game lacks is left out."""
    for group in groups:
        menu.addSeparator()
        menu.addActions([commands[name] for name in group if name in commands])
