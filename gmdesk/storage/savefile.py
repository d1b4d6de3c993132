"""One campaign file. Each change is a single transaction: records, undo images, log lines and undo position."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from gmdesk.storage import log, schema
from gmdesk.storage.failures import Damaged, FileTrouble, in_words
from gmdesk.storage.lock import WriterLock
from rules.play import Line

UNDO_STEPS = 1000
GONE = Raw(b"null")
Images = Mapping[str, Raw]
"""Records' JSON by key; GONE for one that does not exist."""


class Step(Struct, frozen=True):
    id: int
    label: str
    first_line: int
    last_line: int


def _connect(path: Path) -> sqlite3.Connection:
    # Not read-only even for readers: only a connection that may write can roll back what a crash left half done.
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=5)
    # The default rollback journal, not WAL: a WAL file copied while open silently lacks its newest rows.
    try:
        database.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        database.close()
        raise
    return database


@contextmanager
def new_file(path: Path) -> Iterator[None]:
    """Claim a path that nothing has, and give it up again if filling it fails."""
    with in_words(path, "make"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise FileTrouble(f"{path.name} already exists, and gmdesk never writes over a campaign.")
        path.touch(exist_ok=False)
        try:
            yield
        except BaseException:
            path.unlink()
            raise


def create(path: Path, game: str, images: Images, lines: Sequence[Line]) -> None:
    with new_file(path), closing(_connect(path)) as database:
        database.executescript(f"BEGIN; {schema.TABLES}")
        database.execute("INSERT INTO campaign VALUES (?, 0, 0)", (game,))
        _write(database, images)
        log.append(database, lines, int(time.time()))
        database.execute("COMMIT")


def _write(database: sqlite3.Connection, images: Images) -> None:
    database.executemany(
        "DELETE FROM records WHERE key = ?", ((key,) for key, image in images.items() if image == GONE)
    )
    kept = ((key, bytes(image)) for key, image in images.items() if image != GONE)
    database.executemany("INSERT INTO records VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json", kept)


class SaveFile:
    def __init__(self, path: Path, *, write: bool) -> None:
        """A reader sees the campaign as it was on opening, and should be closed soon: it makes a writer wait."""
        self.path = path
        self._lock: WriterLock | None = None
        with in_words(path, "open"):
            if not path.is_file():
                raise FileTrouble(f"There is no campaign at {path}.")
            self._database = _connect(path)
            try:
                schema.check(self._database, path)
                if write:
                    self._lock = WriterLock(path)
                else:
                    self._database.execute("BEGIN")
                row = self._database.execute("SELECT game, position, revision FROM campaign").fetchone()
                if not row:
                    raise Damaged(path)
            except BaseException:
                self.close()
                raise
        self.game: str = row[0]
        self._position: int = row[1]
        self._revision: int = row[2]

    def close(self) -> None:
        self._database.close()
        if self._lock:
            self._lock.release()
            self._lock = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with in_words(self.path, "read"):
            yield self._database

    @contextmanager
    def _writing(self, position: int) -> Iterator[sqlite3.Connection]:
        database = self._database
        if not self._lock:
            raise FileTrouble(f"{self.path.name} is open only for reading.")
        with in_words(self.path, "save to"):
            database.execute("BEGIN IMMEDIATE")
            try:
                update = "UPDATE campaign SET position = ?, revision = revision + 1 WHERE revision = ?"
                if not database.execute(update, (position, self._revision)).rowcount:
                    raise FileTrouble(f"{self.path.name} has been changed by something else since it was opened.")
                yield database
                database.execute("COMMIT")
            except BaseException:
                database.rollback()
                raise
        self._position, self._revision = position, self._revision + 1

    def records(self) -> Images:
        with self.reading() as database:
            return {key: Raw(image) for key, image in database.execute("SELECT key, json FROM records")}

    def commit(self, label: str, before: Images, after: Images, lines: Sequence[Line]) -> None:
        step = self._position + 1
        with self._writing(step) as database:
            database.execute("DELETE FROM steps WHERE id >= ?", (step,))
            database.execute("DELETE FROM steps WHERE id <= ?", (step - UNDO_STEPS,))
            span = log.append(database, lines, int(time.time()))
            images = msgspec.json.encode(before), msgspec.json.encode(after)
            database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", (step, label, *span, *images))
            _write(database, after)

    def step(self, *, back: bool) -> Step | None:
        """The step that undo (`back`) or redo would take."""
        with self.reading() as database:
            query = "SELECT id, label, first_line, last_line FROM steps WHERE id = ?"
            row = database.execute(query, (self._position + (not back),)).fetchone()
        return Step(*row) if row else None

    def images(self, step: Step, *, back: bool) -> Images:
        with self.reading() as database:
            before, after = database.execute("SELECT before, after FROM steps WHERE id = ?", (step.id,)).fetchone()
        return msgspec.json.decode(before if back else after, type=dict[str, Raw])

    def travel(self, step: Step, images: Images, *, back: bool) -> None:
        with self._writing(step.id - back) as database:
            _write(database, images)
            database.execute(
                "UPDATE log SET undone = ? WHERE id BETWEEN ? AND ?", (back, step.first_line, step.last_line)
            )

    def add_picture(self, image: bytes) -> str:
        """Pictures are named by their content and never change, so undo only has to restore a key."""
        key = hashlib.sha256(image).hexdigest()[:32]
        with self._writing(self._position) as database:
            database.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (key, image))
        return key

    def picture(self, key: str) -> bytes:
        with self.reading() as database:
            row = database.execute("SELECT image FROM pictures WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else b""

    def copy_to(self, path: Path) -> None:
        with new_file(path), closing(_connect(path)) as copy:
            self._database.backup(copy)
