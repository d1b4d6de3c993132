"""A campaign's revision: random, not counted, so that two copies that have gone their own ways never agree."""

import random
import sqlite3
from pathlib import Path

from gmdesk.storage import rollback_journal
from gmdesk.storage.rollback_journal import NONCE_BITS

_SYSTEM_RANDOM = random.SystemRandom()


def fresh() -> int:
    return _SYSTEM_RANDOM.getrandbits(62)


def advance(database: sqlite3.Connection, campaign: Path) -> int:
    """A transaction's first write. The new revision ends in the journal's nonce, which ties file to journal."""
    revision = fresh()
    # There is no journal until something has been changed.
    database.execute("UPDATE campaign SET revision = ?", (revision,))
    nonce = rollback_journal.nonce(campaign)
    if nonce is not None:
        revision += nonce - revision % 2**NONCE_BITS
        database.execute("UPDATE campaign SET revision = ?", (revision,))
    return revision
