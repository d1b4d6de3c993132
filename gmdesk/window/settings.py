"""What is remembered between evenings, apart from the campaigns themselves."""

import re
import struct
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from gmdesk.storage import folders

RECENT = 20
MAX_FILE = 2_000_000
"""In bytes. Qt reads the whole file before it gives any value."""
MAX_VALUE = 1000
MAX_LINES = 100_000
"""In characters, for all the lines of one key."""
MAX_PIXELS = 50_000
# What QWidget.saveGeometry writes: a header, two rectangles, the screen and the window's state, and a third rectangle.
_GEOMETRY = struct.Struct(">8x 4i 4i 10x 4i")
# gmdesk writes no such value. Qt unpacks one as it reads the file, and ends the program if a length in it is absurd.
_PACKED = re.compile(rb'[=,][ \t"]*@(Variant|DateTime)\(')


def _is_safe_to_read(path: Path) -> bool:
    return path.is_file() and path.stat().st_size <= MAX_FILE and not _PACKED.search(path.read_bytes())


def _usable_file() -> Path:
    path = folders.data_folder() / "settings.ini"
    try:
        if path.exists() and not _is_safe_to_read(path):
            path.replace(path.with_name("settings.ini.damaged"))
    except OSError:
        # No file can be beneath a file, so this one is left alone and the settings last until the program ends.
        return path / "settings.ini"
    return path


class Settings(QSettings):
    """The file can hold anything, so each reader gives its default for a value that makes no sense."""

    def __init__(self) -> None:
        super().__init__(str(_usable_file()), QSettings.Format.IniFormat)

    def _string(self, key: str) -> str | None:
        found = self.value(key)
        if isinstance(found, list):
            # Qt splits a value that was typed with commas and without quotes.
            return ", ".join(map(str, found))
        return str(found) if isinstance(found, str | int) else None

    def text(self, key: str, default: str = "") -> str:
        found = self._string(key)
        return default if found is None or len(found) > MAX_VALUE else found

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        return self.text(key) if self.text(key) in choices else default

    def number(self, key: str, default: int) -> int:
        try:
            return int(self.text(key))
        except ValueError:
            return default

    def lines(self, key: str) -> list[str]:
        return [line for line in (self._string(key) or "").split("\n") if line]

    def set_lines(self, key: str, lines: list[str]) -> None:
        """The first lines are dropped if there is not room for all."""
        text = "\n".join(lines)
        if len(text) > MAX_LINES:
            text = text[-MAX_LINES:].partition("\n")[2]
        self.setValue(key, text)

    def _bytes(self, key: str) -> bytes:
        found = self.value(key)
        return bytes(found.data()) if isinstance(found, QByteArray) else b""

    def geometry(self) -> QByteArray:
        """For restoreGeometry, which trusts the numbers that it is given."""
        saved = self._bytes("geometry")
        if len(saved) < _GEOMETRY.size:
            return QByteArray()
        edges = _GEOMETRY.unpack_from(saved)
        return QByteArray(saved) if all(abs(edge) <= MAX_PIXELS for edge in edges) else QByteArray()

    def sizes(self, key: str, panels: int) -> list[int]:
        """The panels' sizes in what QSplitter.saveState wrote, or none. The rest of that is not the GM's to choose."""
        saved, state = self._bytes(key), struct.Struct(f">8x i {panels}i")
        if len(saved) < state.size:
            return []
        count, *sizes = state.unpack_from(saved)
        return sizes if count == panels and all(0 < size <= MAX_PIXELS for size in sizes) else []

    def recent(self) -> list[Path]:
        """Newest first. None is examined, so one on a drive that is away today is still known when that is back."""
        return [Path(line) for line in self.lines("recent")[:RECENT]]

    def remember(self, path: Path) -> None:
        self._set_recent([path, *self.recent()])

    def forget(self, path: Path) -> None:
        self._set_recent([one for one in self.recent() if one != path])

    def _set_recent(self, paths: list[Path]) -> None:
        # A path that is too long for any system would only push the others out.
        lines = [str(one) for one in dict.fromkeys(paths) if len(str(one)) <= MAX_LINES // RECENT - 1]
        self.set_lines("recent", lines[:RECENT])
        self.sync()
