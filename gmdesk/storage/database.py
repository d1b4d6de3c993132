"""Connecting to a campaign file, making one, and copying one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gmdesk.storage.failures import Damaged, FileTrouble, in_words
from gmdesk.storage.recovery import PATIENCE, recover
from gmdesk.storage.sqlite_file import open_existing


def connect(path: Path) -> sqlite3.Connection:
    recover(path)
    # Not read-only even for readers: only a connection that may write can roll back what a crash left half done.
    database = open_existing(path, "rw", PATIENCE)
    # The default rollback journal, not WAL: a WAL file copied while open silently lacks its newest rows.
    try:
        database.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        database.close()
        raise
    return database


def verify(database: sqlite3.Connection, path: Path) -> None:
    """Reads the whole file."""
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged(path)


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """Claim a path that nothing has, and give it up again if filling it fails."""
    with in_words(path, "make"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise FileTrouble(f"{path.name} already exists, and gmdesk never writes over a campaign.")
        path.touch(exist_ok=False)
        try:
            with closing(connect(path)) as database:
                yield database
        except BaseException:
            path.unlink()
            raise


def copy(database: sqlite3.Connection, path: Path) -> None:
    with new_database(path) as fresh:
        database.backup(fresh)
