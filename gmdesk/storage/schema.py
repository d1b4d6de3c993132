"""The tables of a campaign file, and its format version."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from gmdesk import __version__
from gmdesk.storage import revisions
from gmdesk.storage.failures import Damaged, FileTrouble, not_a_campaign

APPLICATION_ID = int.from_bytes(b"GMDK")
FORMAT = 3


def _convert_format_1(database: sqlite3.Connection) -> None:
    from gmdesk.storage import format_1

    format_1.convert(database)


def _keep_records(database: sqlite3.Connection) -> None:
    """Format 3 only adds to format 2. It has a number of its own so that a gmdesk without maps refuses it."""


MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _convert_format_1, 2: _keep_records}
"""From each older format to the next. One that changes records must change the undo images in `steps` too."""

TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE campaign (game TEXT NOT NULL, position INTEGER NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE records (key TEXT PRIMARY KEY, json BLOB NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, label TEXT NOT NULL, first_line INTEGER NOT NULL, last_line INTEGER NOT NULL,
    before BLOB NOT NULL, after BLOB NOT NULL
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, undone INTEGER NOT NULL,
    text TEXT NOT NULL, detail TEXT NOT NULL, public TEXT NOT NULL, public_detail TEXT NOT NULL,
    faces TEXT NOT NULL, typed INTEGER NOT NULL, search TEXT NOT NULL, about TEXT NOT NULL DEFAULT '',
    amounts TEXT NOT NULL DEFAULT '', opening TEXT NOT NULL DEFAULT '', facts TEXT NOT NULL DEFAULT ''
);
CREATE TABLE pictures (key TEXT PRIMARY KEY, image BLOB NOT NULL);
CREATE TABLE drafts (key TEXT PRIMARY KEY, text TEXT NOT NULL);
"""


def check(database: sqlite3.Connection, path: Path) -> bool:
    """Whether it needs migrating. Anything but a campaign that this gmdesk can read is refused."""
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise not_a_campaign(path)
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise FileTrouble(
            f"{path.name} was saved by a newer gmdesk (format {version}; this is gmdesk {__version__}, "
            f"which reads up to format {FORMAT}), so update gmdesk to open it."
        )
    if version < FORMAT and version not in MIGRATIONS:
        raise Damaged(path)
    return bool(version < FORMAT)


def migrate(database: sqlite3.Connection, path: Path) -> None:
    """All the way or not at all."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        revisions.advance(database, path)
        for version in range(database.execute("PRAGMA user_version").fetchone()[0], FORMAT):
            try:
                MIGRATIONS[version](database)
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                raise Damaged(path) from error
        database.execute(f"PRAGMA user_version = {FORMAT}")
