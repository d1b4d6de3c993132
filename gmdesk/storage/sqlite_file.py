"""Asking SQLite for a file that exists, in the same way on every system."""

import os
import sqlite3
from pathlib import Path
from urllib.parse import quote


def open_existing(path: Path, mode: str, patience: float) -> sqlite3.Connection:
    """`mode` is "ro" or "rw". Only a URI can forbid SQLite to create the file."""
    # Even the slashes are escaped, as SQLite refuses a URI that names a server, such as a network share's.
    uri = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode={mode}"
    database = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=patience)
    # On macOS an ordinary sync stops at the drive's cache. Other systems ignore this.
    database.execute("PRAGMA fullfsync = ON")
    return database
