"""Saying in words why a file could not be read or written."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.refusal import Refusal


class FileTrouble(Refusal):
    """The file, not the action, is at fault."""


class Busy(FileTrouble):
    """Another gmdesk is writing it."""


class Replaced(FileTrouble):
    """Another file has taken the open one's place."""


class Damaged(FileTrouble):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is damaged, so it has been left untouched.")


def not_a_campaign(path: Path) -> FileTrouble:
    return FileTrouble(f"{path.name} is not a gmdesk campaign.")


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_BUSY: "another program is holding it",
    sqlite3.SQLITE_IOERR: "the disk reported an error, and may be full",
}


@contextmanager
def in_words(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise not_a_campaign(path) from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
            raise Damaged(path) from error
        raise FileTrouble(f"Cannot {doing} {path.name}: {_CAUSES.get(code, error)}.") from error
    except OSError as error:
        raise FileTrouble(f"Cannot {doing} {path.name}: {(error.strerror or str(error)).lower()}.") from error
