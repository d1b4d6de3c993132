"""Rolling backups, kept in the user data directory wherever the campaign itself is."""

import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from gmdesk.storage import database, folders, schema
from gmdesk.storage.failures import FileTrouble, in_words
from gmdesk.storage.lock import WriterLock
from gmdesk.storage.recovery import recover

KEPT = 20
NIGHT = 6 * 60 * 60
"""Seconds. A change this long after the last backup is taken for the first of a game night."""
REPLACED = "replaced"
_NAME = re.compile(rf"(\d+)-(\w+)(?:-(\d+))?{re.escape(folders.SUFFIX)}")


class Backup(Struct, frozen=True):
    path: Path
    at: float
    """Seconds since 1970."""
    revision: str
    """The campaign's revision, or REPLACED for a version that another has replaced. Those are never rolled away."""
    serial: int
    """Counts up, whatever the clock does. It is 0 for the first release's backups, which have only their dates."""

    @property
    def is_dated_ahead(self) -> bool:
        return self.at > time.time() + 1


def folder_of(campaign: Path) -> Path:
    """By path, since a damaged file cannot say which campaign it is."""
    return _folder(campaign.stem, campaign.resolve())


def _folder(stem: str, real: Path) -> Path:
    import hashlib

    digest = hashlib.sha256(os.fsencode(real)).hexdigest()[:8]
    return folders.data_folder() / "backups" / f"{stem[:40]}-{digest}"


def listed(campaign: Path) -> list[Backup]:
    """Newest first. Of those with no serial, one dated ahead was made before the clock was set back."""
    named = ((path, _NAME.fullmatch(path.name)) for path in folder_of(campaign).glob("*"))
    found = [Backup(path, int(name[1]) / 1e6, name[2], int(name[3] or 0)) for path, name in named if name]
    return sorted(found, key=lambda backup: (backup.serial, not backup.is_dated_ahead, backup.at), reverse=True)


class Schedule:
    """When an open campaign is due its nightly backup."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._night_began: float | None = None
        self._steady_start = time.monotonic()

    def begins_night(self) -> bool:
        """Ask at each change. A clock that has gone back begins a night, as nobody can tell how long it has been."""
        if self._night_began is None:
            self._night_began = next((backup.at for backup in listed(self._campaign)), 0)
        # The steady clock cannot be set, but may stand still while the computer sleeps, so both are asked.
        if -1 <= time.time() - self._night_began < NIGHT and time.monotonic() - self._steady_start < NIGHT:
            return False
        self._night_began, self._steady_start = time.time(), time.monotonic()
        return True


def next_path(campaign: Path, revision: str) -> Path:
    serial = max((backup.serial for backup in listed(campaign)), default=0) + 1
    return folder_of(campaign) / f"{round(time.time() * 1e6)}-{revision}-{serial}{folders.SUFFIX}"


def take(source: sqlite3.Connection, campaign: Path, revision: int) -> None:
    """Nothing is copied if the newest backup already holds this revision."""
    rolling = [backup for backup in listed(campaign) if backup.revision != REPLACED]
    if rolling and rolling[0].revision == f"{revision:x}" and not rolling[0].is_dated_ahead:
        return
    path = next_path(campaign, f"{revision:x}")
    with in_words(campaign, "back up"):
        # Under another name until it is whole, so that a crash leaves no half backup.
        for stale in path.parent.glob("*.part*"):
            stale.unlink()
        database.copy(source, path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
        for old in rolling[KEPT - 1 :]:
            old.path.unlink()


def is_good(backup: Backup) -> bool:
    with suppress(FileTrouble), in_words(backup.path, "read"), closing(database.connect(backup.path)) as source:
        schema.check(source, backup.path)
        database.verify(source, backup.path)
        return True
    return False


def newest_good(campaign: Path) -> Backup | None:
    return next((backup for backup in listed(campaign) if backup.revision != REPLACED and is_good(backup)), None)


def restore(campaign: Path, backup: Backup) -> None:
    """Put a backup in the campaign's place. The file that was there is kept among the backups, byte for byte."""
    if not is_good(backup):
        raise FileTrouble("That backup is damaged, so it cannot be restored.")
    with in_words(campaign, "restore"):
        campaign.parent.mkdir(parents=True, exist_ok=True)
    lock = WriterLock(campaign)
    incoming = campaign.with_name(f".{campaign.name}.part")
    try:
        with in_words(campaign, "restore"):
            incoming.unlink(missing_ok=True)
            with closing(database.connect(backup.path)) as source:
                database.copy(source, incoming)
            # A journal left by a crash belongs to the old file, and would damage the new one.
            recover(campaign)
            if campaign.exists():
                next_path(campaign, REPLACED).write_bytes(campaign.read_bytes())
            incoming.replace(campaign)
    finally:
        lock.release()


def follow_rename(old: Path, new: Path) -> None:
    """The whole folder, as a file that the first release set aside may have its journal with it."""
    for path in list(_folder(old.stem, folders.before_rename(old)).glob("*")):
        folder_of(new).mkdir(parents=True, exist_ok=True)
        path.replace(folder_of(new) / path.name)
