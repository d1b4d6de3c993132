"""One campaign file. Each change is a single transaction: records, undo images, log lines and undo position."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Raw, Struct

from gmdesk.storage import log, revisions, schema
from gmdesk.storage.database import connect, copy, new_database, verify
from gmdesk.storage.failures import Damaged, FileTrouble, Replaced, in_words
from gmdesk.storage.lock import WriterLock
from gmdesk.storage.recovery import recover
from rules.core.log import Line

if TYPE_CHECKING:
    from gmdesk.storage.backups import Schedule

UNDO_STEPS = 1000
GONE = Raw(b"null")
Images = Mapping[str, Raw]
"""Records' JSON by key; GONE for one that does not exist."""


class Step(Struct, frozen=True):
    id: int
    label: str
    first_line: int
    last_line: int


def create(
    path: Path,
    game: str,
    images: Images,
    lines: Sequence[Line],
    history: Path | None = None,
    pictures: Iterable[bytes] = (),
) -> None:
    """A new file with nothing to undo. It takes its earlier log and its pictures from `history`, if given."""
    with new_database(path) as database:
        if history:
            with closing(connect(history)) as source:
                source.backup(database)
            database.executescript("BEGIN; DELETE FROM campaign; DELETE FROM records; DELETE FROM steps;")
        else:
            database.executescript(f"BEGIN; {schema.TABLES}")
        database.execute("INSERT INTO campaign VALUES (?, 0, ?)", (game, revisions.fresh()))
        _write(database, images)
        _add_pictures(database, pictures)
        log.append(database, lines, int(time.time()))
        database.execute("COMMIT")


def _write(database: sqlite3.Connection, images: Images) -> None:
    """A record that is written has no draft any more."""
    database.executemany("DELETE FROM drafts WHERE key = ?", ((key,) for key in images))
    gone = ((key,) for key, image in images.items() if image == GONE)
    database.executemany("DELETE FROM records WHERE key = ?", gone)
    kept = ((key, bytes(image)) for key, image in images.items() if image != GONE)
    database.executemany("INSERT INTO records VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET json = excluded.json", kept)


def _add_pictures(database: sqlite3.Connection, pictures: Iterable[bytes]) -> None:
    keyed = ((picture_key(picture), picture) for picture in pictures)
    database.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", keyed)


def _looks(stat: os.stat_result) -> tuple[int, ...]:
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def picture_key(image: bytes) -> str:
    import hashlib

    return hashlib.sha256(image).hexdigest()[:32]


class SaveFile:
    def __init__(self, path: Path, *, write: bool) -> None:
        """A reader sees the campaign as it was on opening, and should be closed soon: it makes a writer wait."""
        self.path = path
        self.warning = ""
        """Set when a backup fails, which is no reason to stop play."""
        self._lock: WriterLock | None = None
        self._verified: tuple[int, ...] | None = None
        self._flaw: FileTrouble | None = None
        """What was wrong when the file was last read through."""
        self.log_tail = log.Tail()
        self._latest: Step | None = None
        """The last step, if it was taken since the file was opened. Undo's button asks after every action."""
        with in_words(path, "open"):
            if not path.is_file():
                raise FileTrouble(f"There is no campaign at {path}.")
            self._identity = path.stat()
            self._database = connect(path)
            try:
                self._open(write)
            except BaseException:
                self.close()
                raise

    def _open(self, write: bool) -> None:
        outdated = schema.check(self._database, self.path)
        if write:
            self._lock = WriterLock(self.path)
        if outdated:
            self._migrate(write)
        if not write:
            self._database.execute("BEGIN")
        row = self._database.execute("SELECT game, position, revision FROM campaign").fetchone()
        if not row or self.path.stat().st_size % self._database.execute("PRAGMA page_size").fetchone()[0]:
            raise Damaged(self.path)
        self.game: str = row[0]
        self._position: int = row[1]
        self._revision: int = row[2]

    def _migrate(self, write: bool) -> None:
        verify(self._database, self.path)
        if write:
            self._take_backup(revisions.fresh())
        else:
            with closing(self._database) as on_disk:
                self._database = sqlite3.connect(":memory:", isolation_level=None)
                on_disk.backup(self._database)
        schema.migrate(self._database, self.path)

    def close(self) -> None:
        self._database.close()
        if self._lock:
            self._lock.release()
            self._lock = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with in_words(self.path, "read"):
            # A sync tool can bring a journal at any time, and SQLite looks for one as each transaction begins.
            if not self._database.in_transaction:
                recover(self.path)
            yield self._database

    def check(self) -> None:
        """Refuses a file that is gone, damaged or no longer ours. It is read through only if it has been touched."""
        with in_words(self.path, "save to"):
            recover(self.path)
            if not self.path.exists():
                raise FileTrouble(f"{self.path.name} has been moved or removed since it was opened.")
            now = self.path.stat()
            if not os.path.samestat(now, self._identity):
                raise Replaced(f"{self.path.name} has been replaced since it was opened.")
            if _looks(now) != self._verified:
                try:
                    with in_words(self.path, "save to"):
                        self._check_contents()
                    self._flaw = None
                except (Damaged, Replaced) as flaw:
                    self._flaw = flaw
                self._verified = _looks(now)
            if self._flaw:
                raise self._flaw.with_traceback(None)

    def _check_contents(self) -> None:
        # SQLite trusts its cache unless a counter in the file has moved, which damage or a copy over it need not do.
        self._database.execute("PRAGMA shrink_memory")
        verify(self._database, self.path)
        self._check_revision()

    def _check_revision(self) -> None:
        if self._database.execute("SELECT revision FROM campaign").fetchall() != [(self._revision,)]:
            raise Replaced(f"{self.path.name} has been changed by something else since it was opened.")

    def back_up(self) -> None:
        self.check()
        self._take_backup(self._revision)

    def _take_backup(self, revision: int) -> None:
        from gmdesk.storage import backups

        backups.take(self._database, self.path, revision)

    @cached_property
    def _schedule(self) -> "Schedule":
        from gmdesk.storage.backups import Schedule

        return Schedule(self.path)

    def _back_up_if_due(self) -> None:
        if self._schedule.begins_night():
            try:
                if log.latest(self._database, 1):
                    self.back_up()
            except FileTrouble as trouble:
                self.warning = f"No backup could be made tonight. {trouble}"

    @contextmanager
    def _writing(self, position: int) -> Iterator[sqlite3.Connection]:
        database = self._database
        if not self._lock:
            raise FileTrouble(f"{self.path.name} is open only for reading.")
        self.check()
        with in_words(self.path, "save to"):
            self._back_up_if_due()
            database.execute("BEGIN IMMEDIATE")
            try:
                self._check_revision()
                revision = revisions.advance(database, self.path)
                database.execute("UPDATE campaign SET position = ?", (position,))
                yield database
                database.execute("COMMIT")
            except BaseException:
                database.rollback()
                raise
        self._position, self._revision = position, revision
        with suppress(OSError):
            self._verified = _looks(self.path.stat())

    def records(self) -> Images:
        with self.reading() as database:
            return {key: Raw(image) for key, image in database.execute("SELECT key, json FROM records")}

    def commit(
        self, label: str, before: Images, after: Images, lines: Sequence[Line], pictures: Iterable[bytes] = ()
    ) -> None:
        """Pictures are named by their content and never change, so undo only has to restore a key."""
        step, now = self._position + 1, int(time.time())
        with self._writing(step) as database:
            database.execute("DELETE FROM steps WHERE id >= ?", (step,))
            database.execute("DELETE FROM steps WHERE id <= ?", (step - UNDO_STEPS,))
            span = log.append(database, lines, now)
            images = msgspec.json.encode(before), msgspec.json.encode(after)
            database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", (step, label, *span, *images))
            _write(database, after)
            _add_pictures(database, pictures)
        self._latest = Step(step, label, *span)
        self.log_tail.add(lines, self._latest.first_line, now)

    def step(self, *, back: bool) -> Step | None:
        """The step that undo (`back`) or redo would take."""
        if self._latest and self._latest.id == self._position:
            return self._latest if back else None
        with self.reading() as database:
            query = "SELECT id, label, first_line, last_line FROM steps WHERE id = ?"
            row = database.execute(query, (self._position if back else self._position + 1,)).fetchone()
        return Step(*row) if row else None

    def images(self, step: Step, *, back: bool) -> Images:
        with self.reading() as database:
            before, after = database.execute("SELECT before, after FROM steps WHERE id = ?", (step.id,)).fetchone()
        return msgspec.json.decode(before if back else after, type=dict[str, Raw])

    def travel(self, step: Step, images: Images, *, back: bool) -> None:
        with self._writing(step.id - back) as database:
            _write(database, images)
            strike = "UPDATE log SET undone = ? WHERE id BETWEEN ? AND ?"
            database.execute(strike, (back, step.first_line, step.last_line))
        self.log_tail.forget()

    def drafts(self) -> dict[str, str]:
        """What has been typed for a record and is not yet an action, by the record's key."""
        with self.reading() as database:
            return dict(database.execute("SELECT key, text FROM drafts"))

    def keep_draft(self, key: str, text: str | None) -> None:
        """With None, drop it."""
        with self._writing(self._position) as database:
            database.execute("DELETE FROM drafts WHERE key = ?", (key,))
            if text is not None:
                database.execute("INSERT INTO drafts VALUES (?, ?)", (key, text))

    def picture(self, key: str) -> bytes:
        with self.reading() as database:
            row = database.execute("SELECT image FROM pictures WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else b""

    def is_intact(self) -> bool:
        """Whether what was opened can still be read whole, as it can after being removed or replaced."""
        with suppress(FileTrouble), self.reading():
            self._check_contents()
            return True
        return False

    def copy_to(self, path: Path, drafts: Mapping[str, str] | None = None) -> None:
        """The copy also gets the `drafts` that this file may have failed to take."""
        with self.reading() as database:
            copy(database, path)
        if drafts:
            with in_words(path, "make"), closing(connect(path)) as fresh:
                fresh.executemany("INSERT OR REPLACE INTO drafts VALUES (?, ?)", drafts.items())
