"""The log's rows."""

import sqlite3
from collections import deque
from collections.abc import Callable, Sequence, Set
from contextlib import closing
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.core.facts import Fact
from rules.core.log import Amount, Line, Opening
from rules.words import folded, plain

MOST_WORDS = 200
MOST_IN_MEMORY = 40
_COLUMNS = "id, at, kind, undone, text, detail, public, public_detail, faces, typed, about, amounts, opening, facts"


class Entry(Struct, frozen=True):
    id: int
    at: int
    """Seconds since 1970."""
    undone: bool
    line: Line


class Tail:
    """The newest entries, from memory. Every screen asks for them after each action."""

    def __init__(self) -> None:
        self._entries: deque[Entry] = deque(maxlen=MOST_IN_MEMORY)

    def add(self, lines: Sequence[Line], first: int, at: int) -> None:
        stored = (replace(line, typed=line.typed and bool(line.faces)) for line in lines)
        self._entries.extend(Entry(number, at, False, line) for number, line in enumerate(stored, first))

    def forget(self) -> None:
        self._entries.clear()

    def latest(self, most: int, after: int, public: bool, hidden: Set[int]) -> list[Entry] | None:
        """As the function of this name, or None if the answer may reach further back than is kept."""
        found = [
            entry
            for entry in self._entries
            if entry.id > after and (entry.line.public or not public) and hidden.isdisjoint(entry.line.about)
        ]
        if len(found) >= most:
            return found[len(found) - most :]
        return found if self._entries and self._entries[0].id <= after + 1 else None


def append(database: sqlite3.Connection, lines: Sequence[Line], at: int) -> tuple[int, int]:
    """Returns the ids of the first and last new rows."""
    last = database.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0]
    rows = [_row(last + place, at, line) for place, line in enumerate(lines, 1)]
    if rows:
        database.executemany(f"INSERT INTO log ({_COLUMNS}, search) VALUES ({_slots(rows[0])})", rows)
    return last + 1, last + len(lines)


def _slots(values: Sequence[object]) -> str:
    return ", ".join("?" for _ in values)


def _row(number: int, at: int, line: Line) -> tuple[object, ...]:
    texts = (line.text, line.detail, line.public, line.public_detail)
    typed = line.typed and bool(line.faces)
    # SQLite folds only ASCII, and a search must not trip over emphasis marks.
    search = folded(plain(f"{line.text}\n{line.detail}"))
    more = (_joined(line.about), _json(line.amounts), _json(line.opening), _json(line.facts))
    return number, at, line.kind, False, *texts, _joined(line.faces), typed, *more, search


def _entry(row: tuple[Any, ...]) -> Entry:
    number, at, kind, undone, text, detail, public, public_detail, faces, typed, about, amounts, opening, facts = row
    line = Line(
        text=text,
        detail=detail,
        public=public,
        public_detail=public_detail,
        kind=kind,
        faces=_numbers(faces),
        typed=bool(typed),
        about=_numbers(about),
        amounts=msgspec.json.decode(amounts, type=tuple[Amount, ...]) if amounts else (),
        opening=msgspec.json.decode(opening, type=Opening) if opening else None,
        facts=msgspec.json.decode(facts, type=tuple[Fact, ...]) if facts else (),
    )
    return Entry(number, at, bool(undone), line)


def latest(
    database: sqlite3.Connection,
    most: int | None,
    *,
    before: int | None = None,
    after: int = 0,
    search: str = "",
    kinds: Sequence[str] = (),
    public: bool = False,
    hidden: Set[int] = frozenset(),
    wanted: Callable[[Entry], bool] = lambda entry: True,
) -> list[Entry]:
    """The newest entries between two ids, oldest first.

    `search` needs every word. `public` keeps what players read, which is nothing about those who are `hidden`.
    """
    words = list(dict.fromkeys(folded(search).split()))
    if len(words) > MOST_WORDS:
        # SQLite limits how many tests a query has. So many words are a pasted passage, and are sought as one.
        words = [folded(search.strip())]
    tests = ["id < ?", "id > ?", *("instr(search, ?)" for _ in words)]
    if public:
        tests.append("public != '' AND NOT undone")
    if kinds:
        tests.append(f"kind IN ({_slots(kinds)})")
    query = f"SELECT {_COLUMNS} FROM log WHERE {' AND '.join(tests)} ORDER BY id DESC"
    with closing(database.execute(query, (before or 2**62, after, *words, *kinds))) as rows:
        entries = (entry for entry in map(_entry, rows) if hidden.isdisjoint(entry.line.about) and wanted(entry))
        return list(islice(entries, most))[::-1]


def runs(database: sqlite3.Connection, pause: int) -> list[tuple[int, int, int]]:
    """The starting time, first id and last id of each run of lines between pauses of so many seconds."""
    gaps = "SELECT id, at, at - lag(at) OVER (ORDER BY id) AS gap FROM log"
    starts = database.execute(f"SELECT at, id FROM ({gaps}) WHERE gap IS NULL OR gap >= ?", (pause,)).fetchall()
    ends = [first - 1 for _, first in starts[1:]] + [database.execute("SELECT max(id) FROM log").fetchone()[0]]
    return [(at, first, last) for (at, first), last in zip(starts, ends, strict=False)]


def first_seen(database: sqlite3.Connection, first: int, last: int) -> int | None:
    """The time of the earliest of these lines that players could read."""
    query = "SELECT at FROM log WHERE id BETWEEN ? AND ? AND public != '' AND NOT undone ORDER BY id LIMIT 1"
    row = database.execute(query, (first, last)).fetchone()
    return row[0] if row else None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode() if value else ""


def _joined(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def _numbers(stored: str) -> tuple[int, ...]:
    return tuple(map(int, stored.split(","))) if stored else ()
