"""Reading SQLite's rollback journal, and telling whether it belongs to the file beside it. Nothing here writes.

SQLite applies any journal that has the right name, even to a file that a sync tool has since put there.
"""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from pathlib import Path

MAGIC = bytes.fromhex("d9d505f920a163d7")
NONCE_BITS = 32
_HEADER = struct.Struct(">8s5I")
"""The magic, the number of pages that follow, a random nonce, the file's old page count, sector size, page size."""
_REVISION_PAGE = 2
"""Where the `campaign` table is, being the first that is made."""


class Verdict(Enum):
    OWN = auto()
    FOREIGN = auto()
    PROBABLY_OWN = auto()
    """The file is half written, and the journal makes it whole."""
    PROBABLY_FOREIGN = auto()
    """The file is whole both with the journal and without it."""


def path_of(campaign: Path) -> Path:
    real = campaign.resolve()
    return real.with_name(f"{real.name}-journal")


def _header(campaign: Path) -> bytes:
    # This runs before every read, and resolving a path is slow. A link among its folders leads to the same journal.
    path = path_of(campaign) if campaign.is_symlink() else campaign.with_name(f"{campaign.name}-journal")
    try:
        with path.open("rb") as journal:
            return journal.read(_HEADER.size)
    except FileNotFoundError:
        return b""


def is_complete(campaign: Path) -> bool:
    """SQLite leaves the first byte zero until the journal is safely on disk, and ignores such a journal."""
    return any(_header(campaign)[:1])


def nonce(campaign: Path) -> int | None:
    """The random number that SQLite gave the journal of the transaction under way."""
    header = _header(campaign)
    return _HEADER.unpack(header)[2] if len(header) == _HEADER.size else None


def _saved_pages(journal: bytes) -> dict[int, bytes]:
    """By page number. A large transaction writes several runs of pages, each under its own header."""
    sector, page_size = _HEADER.unpack_from(journal)[4:]
    record = struct.Struct(f">I{page_size}sI")
    pages: dict[int, bytes] = {}
    start = 0
    while journal.startswith(MAGIC, start) and start + sector <= len(journal):
        first = start + sector
        count = min(_HEADER.unpack_from(journal, start)[1], (len(journal) - first) // record.size)
        end = first + count * record.size
        pages |= {number: page for number, page, _ in record.iter_unpack(journal[first:end])}
        start = end + -end % sector
    return pages


def rolled_back(found: bytes, journal: bytes) -> bytes:
    """What SQLite would make of the file; empty if the journal is garbled or cannot fit it."""
    if len(journal) < _HEADER.size:
        return b""
    magic, _, _, page_count, sector, page_size = _HEADER.unpack_from(journal)
    size = page_count * page_size
    if magic != MAGIC or sector < _HEADER.size or not 0 < size <= len(found) + len(journal):
        return b""
    image = bytearray(found[:size].ljust(size, b"\0"))
    for number, page in _saved_pages(journal).items():
        if 1 <= number <= page_count:
            image[(number - 1) * page_size : number * page_size] = page
    return bytes(image)


def judge(found: bytes, journal: bytes) -> Verdict:
    earlier = rolled_back(found, journal)
    if not found or not earlier:
        return Verdict.FOREIGN
    revision = _revision(found)
    if revision is not None:
        # A write ends its new revision with its journal's nonce.
        if revision % 2**NONCE_BITS == _HEADER.unpack_from(journal)[2]:
            return Verdict.OWN
        if _REVISION_PAGE in _saved_pages(journal) and revision == _revision(earlier):
            # Another program may have repacked the same revision into other pages.
            is_misfit = _is_repacked(found, earlier) or not _is_whole(earlier)
            return Verdict.FOREIGN if is_misfit and _is_whole(found) else Verdict.OWN
    # The first release drew revisions with no nonce, so its interrupted write looks like a copy that is one write on.
    if _writes(found) - _writes(earlier) not in (0, 1) or not _is_whole(earlier):
        return Verdict.FOREIGN
    return Verdict.PROBABLY_FOREIGN if _is_whole(found) else Verdict.PROBABLY_OWN


def _writes(image: bytes) -> int:
    """SQLite's count of commits."""
    return int.from_bytes(image[24:28])


def _is_repacked(found: bytes, earlier: bytes) -> bool:
    """VACUUM counts as a change of the schema, which gmdesk itself changes only with the format's number."""
    schema_changes, format_number = slice(40, 44), slice(60, 64)
    return found[schema_changes] != earlier[schema_changes] and found[format_number] == earlier[format_number]


@contextmanager
def _in_memory(image: bytes) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(image)
        yield database


def _revision(image: bytes) -> int | None:
    with suppress(sqlite3.Error, TypeError, ValueError), _in_memory(image) as database:
        # Otherwise SQLite will not read a file that is shorter than its first page says.
        database.execute("PRAGMA writable_schema = ON")
        return int(database.execute("SELECT revision FROM campaign").fetchone()[0])
    return None


def _is_whole(image: bytes) -> bool:
    with suppress(sqlite3.Error, TypeError, ValueError), _in_memory(image) as database:
        sound = database.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
        return sound and _tables_agree(database)
    return False


def _tables_agree(database: sqlite3.Connection) -> bool:
    """Whether the records and the log are as the undo steps on both sides of the position say."""
    import json

    (position,) = database.execute("SELECT position FROM campaign").fetchone()
    records = dict(database.execute("SELECT key, json FROM records"))
    sides = database.execute(
        "SELECT id > ?1, iif(id > ?1, before, after), first_line, last_line FROM steps WHERE id IN (?1, ?1 + 1)",
        (position,),
    ).fetchall()
    for undone, images, first, last in sides:
        if any(json.loads(records.get(key, "null")) != image for key, image in json.loads(images).items()):
            return False
        lines = "SELECT count(*) FROM log WHERE id BETWEEN ? AND ? AND undone = ?"
        if database.execute(lines, (first, last, undone)).fetchone()[0] != last - first + 1:
            return False
    return position == 0 or any(not undone for undone, *_ in sides)
