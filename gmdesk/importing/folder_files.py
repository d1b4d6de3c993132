"""The files of a folder that is imported."""

import os
from pathlib import Path

from rules.refusal import Refusal

MAX_FILES = 25_000
_HIDDEN = (".", "__MACOSX")


def walk(folder: Path) -> list[Path]:
    """In order. Hidden files, such as Obsidian's trash, are passed over. So are links, which may lead anywhere."""
    found: list[Path] = []
    for place, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(_HIDDEN))
        paths = (Path(place, name) for name in sorted(names) if not name.startswith(_HIDDEN))
        found += [path for path in paths if path.is_file() and not path.is_symlink()]
        check_count(len(found))
    return found


def check_count(files: int) -> None:
    if files > MAX_FILES:
        raise Refusal(f"One import can have at most {MAX_FILES:,} files.")


def _refuse(error: OSError) -> None:
    raise Refusal(f"Cannot read {error.filename}: {str(error.strerror).lower()}.") from error
