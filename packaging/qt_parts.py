"""Which of Qt's files the self-contained app keeps. PyInstaller would bring every plug-in, and all that those need."""

import re
from pathlib import PurePath

LIBRARIES = {"Core", "DBus", "Gui", "Network", "PrintSupport", "Svg", "Widgets", "XcbQpa", "WaylandClient"}
PLUGINS = {
    "iconengines": ("svg",),
    "imageformats": ("gif", "jpeg", "svg", "webp"),
    "platforminputcontexts": ("compose", "ibus"),
    "platforms": ("cocoa", "offscreen", "qwayland.", "windows", "xcb"),
    "platformthemes": ("gtk3", "portal"),
    "printsupport": ("cups",),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "wayland-shell-integration": ("xdg-shell",),
}
"""In each folder, those with one of these in their names."""


def is_needed(place: str) -> bool:
    """For any file of the app, by its place there."""
    path = PurePath(place)
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return any(word in path.name for word in PLUGINS.get(path.parent.name, ()))
    if path.parts[0] == "PySide6" and ("translations" in path.parts or path.name == "opengl32sw.dll"):
        return False
    library = re.search(r"\b(?:lib)?Qt6?([A-Z]\w+)", place)
    return not library or library[1] in LIBRARIES
