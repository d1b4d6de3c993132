"""The file that holds the GM's library, in the user data directory."""

from functools import lru_cache
from pathlib import Path

import msgspec

from gmdesk.storage import folders
from rules.cypher.library import Library

FORMAT = 1


class _Stored(msgspec.Struct):
    format: int
    library: msgspec.Raw
    """Left unread until the format is known."""


def path() -> Path:
    return folders.data_folder() / "library" / "cypher.json"


def encoded(library: Library) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "library": library})


def load() -> tuple[Library, str]:
    """With a sentence if there is a file that cannot be read. Play then goes on without it."""
    try:
        status = path().stat()
        return _read(path(), status.st_mtime_ns, status.st_size)
    except FileNotFoundError:
        return Library(), ""
    except OSError as error:
        return Library(), f"The library in {path()} cannot be read: {error.strerror}."


@lru_cache(maxsize=1)
def _read(file: Path, changed_at: int, size: int) -> tuple[Library, str]:
    """The time and the size are for the cache, so that a new import is seen at once."""
    try:
        stored = msgspec.json.decode(file.read_bytes(), type=_Stored)
        if stored.format > FORMAT:
            return Library(), f"The library in {file} was written by a newer gmdesk: upgrade, or import it again."
        return msgspec.json.decode(stored.library, type=Library), ""
    except (msgspec.DecodeError, UnicodeError):
        return Library(), f"The library in {file} is damaged: import your CSRD.json again."
