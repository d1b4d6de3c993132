"""What is remembered between evenings, apart from the campaigns themselves."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from gmdesk.storage import folders

RECENT = 20


class Settings(QSettings):
    def __init__(self) -> None:
        super().__init__(str(folders.data_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        return str(self.value(key, default))

    def lines(self, key: str) -> list[str]:
        return self.text(key).split("\n") if self.text(key) else []

    def set_lines(self, key: str, lines: list[str]) -> None:
        self.setValue(key, "\n".join(lines))

    def state(self, key: str) -> QByteArray:
        found = self.value(key)
        return found if isinstance(found, QByteArray) else QByteArray()

    def number(self, key: str, default: int) -> int:
        return int(self.text(key)) if self.text(key).isdecimal() else default

    def recent(self) -> list[Path]:
        """Newest first, and only those that are still there."""
        return [path for path in map(Path, self.lines("recent")) if path.is_file()]

    def remember(self, path: Path) -> None:
        self.set_lines("recent", [str(one) for one in dict.fromkeys([path, *self.recent()])][:RECENT])
        self.sync()
