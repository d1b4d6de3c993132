"""Asking for files and folders. Each dialog starts in the folder where the last one ended."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QFileDialog, QWidget

from gmdesk.storage import folders
from rules.campaign.notebook.gallery import SUFFIXES

KEY = "last-folder"


class Settings(Protocol):
    def text(self, key: str, default: str = "") -> str: ...

    def setValue(self, key: str, value: str, /) -> None: ...


_settings: Settings | None = None


def remember_in(settings: Settings) -> None:
    global _settings
    _settings = settings


def last_folder() -> Path:
    return Path(_settings.text(KEY, str(Path.home()))) if _settings else Path.home()


def remembered(chosen: str | Path) -> Path:
    if _settings:
        _settings.setValue(KEY, str(Path(chosen).parent))
    return Path(chosen)


def _filters(what: str, suffixes: Iterable[str]) -> str:
    return f"{what} (*{' *'.join(dict.fromkeys(suffixes))});;All files (*)"


def ask_for_file(parent: QWidget, title: str, what: str, suffixes: Iterable[str]) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(last_folder()), _filters(what, suffixes))
    return remembered(chosen) if chosen else None


def ask_for_files(
    parent: QWidget, title: str, what: str, suffixes: Iterable[str], start: Path | None = None
) -> list[Path]:
    """One that has a `start` of its own is not remembered."""
    chosen, _ = QFileDialog.getOpenFileNames(parent, title, str(start or last_folder()), _filters(what, suffixes))
    return [Path(one) if start else remembered(one) for one in chosen]


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(last_folder()))
    return remembered(chosen) if chosen else None


def ask_for_picture(parent: QWidget, title: str) -> Path | None:
    # A phone's own kinds are listed so that choosing one can explain what to do.
    return ask_for_file(parent, title, "Pictures", (*SUFFIXES, ".heic", ".heif"))


def ask_where(parent: QWidget, title: str, name: str, kind: str, suffix: str) -> Path | None:
    suggested = last_folder() / folders.file_name(name[:40], suffix)
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), f"{kind} (*{suffix})")
    if not chosen:
        return None
    # The dialog has asked about replacing only the name as it was typed.
    completed = Path(chosen + suffix)
    return remembered(chosen if Path(chosen).suffix or completed.exists() else completed)
