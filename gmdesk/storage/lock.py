"""One writer at a time."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from gmdesk.storage.failures import Busy, in_words


class WriterLock:
    """An exclusive SQLite transaction on an empty file beside the campaign.

    It works alike on every platform, dies with its process, and leaves the campaign itself free to be read.
    """

    def __init__(self, campaign: Path, patience: float = 0.2) -> None:
        real = campaign.resolve()
        self._path = real.with_name(f".{real.name}.lock")
        with in_words(campaign, "write to"):
            self._holder = sqlite3.connect(self._path, timeout=patience, isolation_level=None)
            try:
                self._holder.execute("PRAGMA journal_mode = OFF")
                self._holder.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                self._holder.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise Busy(f"{campaign.name} is open in another gmdesk window or command; close that first.") from error

    def release(self) -> None:
        self._holder.close()
        with suppress(OSError):
            self._path.unlink()
