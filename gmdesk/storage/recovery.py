"""Dealing with a journal that a crash left, before SQLite can apply it to the wrong file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from gmdesk.storage import rollback_journal
from gmdesk.storage.failures import in_words
from gmdesk.storage.lock import WriterLock
from gmdesk.storage.rollback_journal import Verdict
from gmdesk.storage.sqlite_file import open_existing

PATIENCE = 5
"""Seconds to wait for another program to finish with the file."""


def recover(campaign: Path) -> None:
    """Roll back the file's own journal, and set any other aside. In doubt, the other version is kept too."""
    with in_words(campaign, "recover"):
        if not _is_abandoned(campaign):
            return
        journal = rollback_journal.path_of(campaign)
        # Two programs may find the journal at once, and the second must not judge what the first has dealt with.
        lock = WriterLock(journal, PATIENCE)
        try:
            if _is_abandoned(campaign):
                _deal_with(campaign, journal)
        finally:
            lock.release()


def _read_once(campaign: Path, mode: str) -> None:
    with closing(open_existing(campaign, mode, PATIENCE)) as database:
        database.execute("PRAGMA user_version")


def _is_abandoned(campaign: Path) -> bool:
    """A read-only connection waits for a live writer, and reports a dead one's journal without applying it."""
    if not rollback_journal.is_complete(campaign):
        return False
    if not campaign.exists():
        return True
    try:
        _read_once(campaign, "ro")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
        return True
    # Beside an empty file SQLite reports nothing, and a writer would delete the journal.
    return campaign.stat().st_size == 0 and rollback_journal.is_complete(campaign)


def _deal_with(campaign: Path, journal: Path) -> None:
    from gmdesk.storage import neighbours

    found = campaign.read_bytes() if campaign.exists() else b""
    saved = journal.read_bytes()
    verdict = rollback_journal.judge(found, saved)
    kept_file, kept_journal = neighbours.unused_kept_paths(campaign)
    if verdict is Verdict.PROBABLY_OWN:
        kept_file.write_bytes(found)
    elif verdict is Verdict.PROBABLY_FOREIGN:
        kept_file.write_bytes(rollback_journal.rolled_back(found, saved))
    if verdict in (Verdict.OWN, Verdict.PROBABLY_OWN):
        _read_once(campaign, "rw")
    else:
        journal.rename(kept_journal)
