"""Random tables in files: text, spreadsheets, and Foundry VTT's RollTables."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gmdesk.importing import cells, decoding, markup
from gmdesk.importing.findings import Reading, cleaned, quoted
from rules.campaign.notebook import random_tables, shelves, table_rows
from rules.campaign.notebook.additions import Additions
from rules.campaign.notebook.table_reading import columns, result, text
from rules.campaign.notebook.table_reading.ranges import Numbered
from rules.campaign.notebook.table_reading.result import Read
from rules.core.notebook import RandomTable
from rules.refusal import Refusal
from rules.shared import links, names
from rules.text.stand_ins import MARK
from rules.words import MAX_NUMBER, counted

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json")
MOST_UNPACKED = 10_000_000

_TABLE_LINK = re.compile(r"@(?:UUID\[[^\[\]]{0,200}RollTable\.|RollTable\[)[^\[\]]{1,200}\]\{([^{}]{1,200})\}")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]{1,10} )?([0-9( ]*d[0-9%f][^\[\]#]{0,200})(?:#[^\]]{0,200})?\]\](?:\{[^{}]*\})?"
)


class FoundTable(NamedTuple):
    name: str
    read: Read

    @property
    def table(self) -> RandomTable:
        return RandomTable(name=self.name, die=self.read.die, rows=self.read.rows)


def told(table: RandomTable) -> str:
    return f"{table.name}: {table.die}, {counted(len(table.rows), 'row')}"


def read(path: Path, name: str, *, headed: bool = False) -> list[FoundTable]:
    """With `headed`, the GM has said that its first row is a heading."""
    if path.stat().st_size > random_tables.MAX_PASTED:
        raise Refusal(f"It is over the limit of {random_tables.MAX_PASTED // 1000} kB for a table.")
    suffix, name = path.suffix.lower(), shelves.linkable_name(name)
    if suffix == ".xlsx":
        return _workbook(path.read_bytes(), name, headed)
    written, encoding = decoding.decoded(path.read_bytes())
    if suffix == ".json":
        return _json(written)
    found = text.read(written, headed=headed) if suffix == ".txt" else _separated(written, headed)
    return [FoundTable(name, found.noting(decoding.READ_AS_WINDOWS if encoding == decoding.WINDOWS else ""))]


def has_chances(path: Path) -> bool:
    """Whether it is a table with ranges or weights, and so no list of foes under headings that are unknown."""
    with suppress(Refusal, OSError):
        return any(row.high > row.low for found in read(path, "Table") for row in found.read.rows)
    return False


def _separated(written: str, headed: bool) -> Read:
    declared = re.match(r'"?sep=(.)"?[^\r\n]*', written)
    written = written[declared.end() :] if declared else written
    lines = [re.sub(r'"[^"]*"', "", line) for line in written.splitlines() if line.strip()]
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    # A bar or a semicolon in a few rows is a part of their words, and the file has one column.
    separator = (
        declared[1] if declared else max(counts, key=lambda mark: counts[mark] * (2 * counts[mark] > len(lines)))
    )
    if not declared and 2 * counts[separator] <= len(lines):
        separator = "\t" if counts["\t"] else "," if counts[","] else "\x1f"
    return _grid(list(cells.separated(written, separator)), headed)


def _grid(rows: Sequence[cells.Row], headed: bool) -> Read:
    grid = [[_cell(cell) for cell in row] for row in rows]
    return columns.read([row for row in grid if any(row)], headed=headed)


def _cell(cell: object) -> str:
    """A spreadsheet is made to keep 1-3 as text with ="1-3" or an apostrophe."""
    value = int(cell) if isinstance(cell, float) and cell.is_integer() else cell
    return re.sub(r"""^="(.*)"$|^'(?=[0-9][-0-9]*$)""", lambda found: found[1] or "", cleaned(value))


def _workbook(content: bytes, name: str, headed: bool) -> list[FoundTable]:
    """Each sheet is a table."""
    reading = Reading(name)
    sheets = {title: rows for title, rows in cells.workbook(content, MOST_UNPACKED, reading).items() if any(rows)}
    found = []
    for title, rows in sheets.items():
        try:
            read = _grid(rows, headed).noting(*reading.remarks)
        except Refusal as refusal:
            raise Refusal(f"In the sheet {quoted(title)}: {refusal}") from refusal
        found.append(FoundTable(names.tidy(links.linkable(title)) if len(sheets) > 1 else name, read))
    return found


def _json(written: str) -> list[FoundTable]:
    try:
        entries = roll_tables(json.loads(written, strict=False))
    except (ValueError, RecursionError) as error:
        raise Refusal("Its JSON is broken or cut short.") from error
    if not entries:
        raise Refusal("It is JSON, but no RollTable of Foundry's.")
    return list(map(_from_foundry, entries))


def read_roll_tables(entries: list[dict[str, Any]], reading: Reading) -> None:
    """For an import that is not only the notebook's. One bad table does not stop the rest."""
    reading.kind, tables = "random tables from Foundry VTT", []
    for entry in entries:
        try:
            found = _from_foundry(entry)
        except Refusal as refusal:
            reading.skipped.append((quoted(entry["name"]), str(refusal)))
        else:
            tables.append(found.table)
            reading.remarks += [f"{found.name}: {doubt}" for doubt in found.read.doubts]
    reading.notebook = Additions(tables=tuple(tables))


def roll_tables(document: object) -> list[dict[str, Any]]:
    """Those of a document from Foundry."""
    entries = document if isinstance(document, list) else [document]
    return [one for one in entries if isinstance(one, dict) and isinstance(one.get("results"), list) and "name" in one]


def _from_foundry(entry: dict[str, Any]) -> FoundTable:
    """Foundry draws by the ranges, and gives every result whose range holds the total."""
    name = names.tidy(links.linkable(cleaned(entry["name"])))
    table_rows.check_count(len(entry["results"]))
    rows = [_foundry_row(place, one) for place, one in enumerate(entry["results"], 1)]
    formula = cleaned(entry.get("formula"))
    if len(rows) > 1 and len({row.spans for row in rows}) == 1:
        weights = [cleaned(one.get("weight", 1)) for one in entry["results"]]
        read = result.weighted([(weight, row.text) for weight, row in zip(weights, rows, strict=True)], "")
        read = read.noting("Its ranges were never set in Foundry, so its chances come from its weights.")
    elif rows:
        read = result.ranged(_without_overlaps(rows), formula)
    else:
        raise Refusal("A table needs at least one row.")
    once = "Foundry draws each of its results only once. Here, choose No repeats when you draw several."
    return FoundTable(name, read.noting(once if entry.get("replacement") is False else ""))


def _foundry_row(place: int, given: object) -> Numbered:
    fields = given if isinstance(given, dict) else {}
    try:
        low, high = msgspec.convert(fields.get("range"), tuple[int, int], strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"Its result {place} has no range of two numbers.") from error
    if not -MAX_NUMBER <= low <= high <= MAX_NUMBER:
        raise Refusal(f"The range of its result {place} runs backwards, or beyond {MAX_NUMBER:,}.")
    words = _foundry_words(fields)
    if not words:
        raise Refusal(f"Its result {place} has no words.")
    return Numbered(((low, high),), words)


def _foundry_words(fields: dict[Any, Any]) -> str:
    """Older versions have them in `text`, and later ones in `name` or `description`."""
    name, description = (_plain(fields.get(key)) for key in ("name" if fields.get("name") else "text", "description"))
    if name and any(
        "RollTable" in cleaned(fields.get(key)) for key in ("documentCollection", "collection", "documentUuid")
    ):
        name = f"[[{links.linkable(name)}]]"
    return ": ".join(dict.fromkeys(filter(None, (name, description))))


def _plain(html: object) -> str:
    marked = _INLINE_ROLL.sub(lambda roll: f"{{{roll[1].strip()}}}", cleaned(html))
    # The brackets are doubled afterwards, as the reader of HTML takes [[…]] for a roll.
    parts = markup.split(_TABLE_LINK.sub(lambda link: f"⟦{links.linkable(link[1])}⟧", marked))
    public, secret = (" ".join(part.replace("⟦", "[[").replace("⟧", "]]").split()) for part in parts)
    return f"{public} {MARK}{secret.replace(MARK, '')}{MARK}".strip() if secret else public


def _without_overlaps(rows: list[Numbered]) -> list[Numbered]:
    ends = [(row.low, row.high, row.text) for row in rows]
    edges = sorted({edge for low, high, _ in ends for edge in (low, high + 1)})
    stretches = (
        (start, stop, [text for low, high, text in ends if low <= start <= high]) for start, stop in pairwise(edges)
    )
    return [Numbered(((start, stop - 1),), " · ".join(texts)) for start, stop, texts in stretches if texts]
