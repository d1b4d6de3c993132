"""The log's rows."""

import sqlite3
from collections.abc import Sequence

from msgspec import Struct

from rules.play import Line
from rules.words import folded, plain

MOST_WORDS = 200
_COLUMNS = "id, at, kind, undone, text, detail, public, public_detail, faces, typed"


class Entry(Struct, frozen=True):
    id: int
    at: int
    """Seconds since 1970."""
    undone: bool
    line: Line


def append(database: sqlite3.Connection, lines: Sequence[Line], at: int) -> tuple[int, int]:
    """Returns the ids of the first and last new rows."""
    last = database.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0]
    rows = (
        (
            *(last + place, at, line.kind, False, line.text, line.detail, line.public, line.public_detail),
            *(",".join(map(str, line.faces)), line.typed and bool(line.faces)),
            # SQLite folds only ASCII, and a search must not trip over emphasis marks.
            folded(plain(f"{line.text}\n{line.detail}")),
        )
        for place, line in enumerate(lines, 1)
    )
    database.executemany(f"INSERT INTO log ({_COLUMNS}, search) VALUES ({', '.join('?' * 11)})", rows)
    return last + 1, last + len(lines)


def latest(
    database: sqlite3.Connection,
    most: int | None,
    *,
    before: int | None = None,
    after: int = 0,
    search: str = "",
    public: bool = False,
    kinds: Sequence[str] = (),
) -> list[Entry]:
    """The newest entries between two ids, oldest first. `search` needs every word; `public` keeps what players read."""
    words = list(dict.fromkeys(folded(search).split()))
    if len(words) > MOST_WORDS:
        # SQLite limits how many tests a query has. So many words are a pasted passage, and are sought as one.
        words = [folded(search.strip())]
    tests = ["id < ?", "id > ?", *["instr(search, ?)"] * len(words), *["public != '' AND NOT undone"] * public]
    tests += [f"kind IN ({', '.join('?' * len(kinds))})"] * bool(kinds)
    query = f"SELECT {_COLUMNS} FROM log WHERE {' AND '.join(tests)} ORDER BY id DESC LIMIT ?"
    rows = database.execute(query, (before or 2**62, after, *words, *kinds, -1 if most is None else most)).fetchall()
    return [
        Entry(id, at, bool(undone), Line(text, detail, told, told_detail, kind, _faces(faces), bool(typed)))
        for id, at, kind, undone, text, detail, told, told_detail, faces, typed in reversed(rows)
    ]


def runs(database: sqlite3.Connection, pause: int) -> list[tuple[int, int, int]]:
    """The starting time, first id and last id of each run of lines between pauses of so many seconds."""
    gaps = "SELECT id, at, at - lag(at) OVER (ORDER BY id) AS gap FROM log"
    starts = database.execute(f"SELECT at, id FROM ({gaps}) WHERE gap IS NULL OR gap >= ?", (pause,)).fetchall()
    ends = [first - 1 for _, first in starts[1:]] + [database.execute("SELECT max(id) FROM log").fetchone()[0]]
    return [(at, first, last) for (at, first), last in zip(starts, ends, strict=False)]


def _faces(stored: str) -> tuple[int, ...]:
    return tuple(map(int, stored.split(","))) if stored else ()
