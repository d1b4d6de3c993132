"""Spreadsheets of foes, as people keep them."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from warnings import catch_warnings

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing.findings import EntryWarnings, Reading, check_count, cleaned, is_blank, paragraphs, quoted
from gmdesk.importing.formats import AnyFormat
from rules.core.table import Foe
from rules.refusal import Refusal
from rules.shared.editing import tags_from
from rules.words import first_few, folded

Row = Sequence[object]

HEADER_WITHIN = 50
"""Rows that are not empty."""
MAX_COLUMNS = 200

_SPELLINGS = {
    "name": "name names foe foes creature monster enemy npc creaturename monstername foename enemyname npcname",
    "health": "maxhp maxhealth hpmax healthmax maximumhealth maxhitpoints health hp hitpoints healthpoints life hits",
    "level": "level lvl lv lev",
    "damage": "damage dmg dam damageinflicted",
    "armor": "armor armour arm",
    "tags": "tags tag type kind category",
    "text": "description desc text about details",
    "note": "gmnote gmnotes note notes comment comments",
}
_FORMULA = re.compile(r"'*[=+\-@]")


def _columns(row: Row, game_format: AnyFormat) -> dict[str, int]:
    """The column of each field. Of two spellings, the one listed first wins."""
    words = [re.sub(r"\(.{0,40}\)|[\W_]", "", folded(cleaned(cell)[:80])) for cell in row]
    found = {}
    for key, spellings in (_SPELLINGS | dict(game_format.spellings)).items():
        if places := [words.index(word) for word in spellings.split() if word in words]:
            found[key] = places[0]
    return found if "name" in found else {}


def _within_limit(row: Row) -> Row:
    if any(not is_blank(cell) for cell in row[MAX_COLUMNS:]):
        raise Refusal(f"it has over {MAX_COLUMNS} columns, which is the limit")
    return row[:MAX_COLUMNS]


def _filled(rows: Iterable[Row]) -> Iterator[tuple[int, Row]]:
    for number, row in enumerate(rows, 1):
        if row and any(cell is not None and str(cell).strip() for cell in row):
            yield number, row


class _Header(Struct, frozen=True):
    row_number: int = 0
    headings: Row = ()
    columns: dict[str, int] = {}


def _best_header(rows: Iterable[tuple[int, Row]], game_format: AnyFormat) -> _Header:
    """A title above the header may be 'Monster', so the row that names the most fields is taken."""
    tried = [
        _Header(number, row, _columns(row[:MAX_COLUMNS], game_format)) for number, row in islice(rows, HEADER_WITHIN)
    ]
    return max(tried, key=lambda header: len(header.columns), default=_Header())


def separated(text: str, game_format: AnyFormat) -> Iterator[Row]:
    """By the separator that gives the best header."""

    def rows(separator: str, within: str) -> Iterator[Row]:
        return csv.reader(io.StringIO(within, newline=None), delimiter=separator, skipinitialspace=True)

    start = text[:100_000]
    best = max(",;\t|", key=lambda separator: len(_best_header(_filled(rows(separator, start)), game_format).columns))
    try:
        yield from rows(best, text)
    except csv.Error as error:
        raise Refusal("a cell is far too long, or a quotation mark is never closed") from error


def workbook(content: bytes, most_bytes: int) -> dict[str, list[Row]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise Refusal(f"unpacked, it is over the limit of {most_bytes // 2**20} MB")
            if "xl/workbook.xml" not in archive.namelist():
                raise Refusal("it is an archive or a document, but not an .xlsx workbook")
        sheets: dict[str, list[Row]] = {}
        # It warns of styles and extensions that it does not keep, which mean nothing here.
        with catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                sheets[sheet.title], filled = [], 0
                for row in islice(sheet.iter_rows(values_only=True), 2**20):
                    sheets[sheet.title].append(_within_limit(row))
                    filled += any(row)
                    check_count(filled - HEADER_WITHIN)
        return sheets
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything from the XML and zip readers.
        raise Refusal("it is a damaged workbook") from error


def read(sheets: Mapping[str, Iterable[Row]], game_format: AnyFormat, reading: Reading) -> None:
    reading.kind = "a spreadsheet of foes"
    causes = {}
    for title, rows in sheets.items():
        filled = []
        for number, row in _filled(rows):
            filled.append((number, _within_limit(row)))
            check_count(len(filled) - HEADER_WITHIN)
        try:
            _read_sheet(filled, f"{title}, row" if len(sheets) > 1 else "Row", game_format, reading)
        except Refusal as refusal:
            causes[title] = str(refusal)
    if causes and len(causes) == len(sheets):
        raise Refusal(next(iter(causes.values())))
    reading.remarks += [f"The sheet {quoted(title)} is left out: {cause}." for title, cause in causes.items()]


def _read_sheet(rows: list[tuple[int, Row]], where: str, game_format: AnyFormat, reading: Reading) -> None:
    header = _best_header(rows, game_format)
    if not header.columns:
        raise Refusal("no row names its columns, such as Name and Health")
    reading.remarks += game_format.check_columns(header.columns)
    columns = {key: place for key, place in header.columns.items() if key not in game_format.foreign}
    if others := [quoted(cell) for place, cell in enumerate(header.headings) if cell and place not in columns.values()]:
        reading.remarks.append(f"Kept in the description, as gmdesk has no such field: {first_few(others, 20)}.")
    for number, row in rows:
        if number > header.row_number and _columns(row, game_format) != header.columns:
            name = " ".join(cleaned(row[columns["name"]] if columns["name"] < len(row) else "").split())[:60]
            label = f"{where} {number} ({name})" if name else f"{where} {number}"
            reading.take(label, partial(_foe, row, header.headings, columns, game_format))


def _unguarded(cell: object) -> object:
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell) else cell


def _foe(row: Row, headings: Row, columns: dict[str, int], game_format: AnyFormat, warnings: EntryWarnings) -> Foe:
    cells = {key: _unguarded(row[place]) if place < len(row) else None for key, place in columns.items()}
    name = warnings.name(cells["name"])
    if folded(name).rstrip(":") in ("total", "totals", "sum"):
        raise Refusal("It is a row of totals.")
    foe: Foe = game_format.foe(name, cells, warnings)
    others = []
    for place, cell in enumerate(row):
        if place not in columns.values() and not is_blank(cell):
            heading = cleaned(headings[place]) if place < len(headings) else ""
            if not heading:
                warnings.append(f"{quoted(cell)} stands under no heading, and is kept in the description.")
            others.append(f"{heading}: {cleaned(str(cell))}" if heading else cleaned(str(cell)))
    return replace(
        foe,
        text=warnings.text(paragraphs(cleaned(cells.get("text")), foe.text, *others)),
        note=warnings.text(cleaned(cells.get("note")), "Its note"),
        tags=tags_from(cleaned(cells.get("tags")).replace(";", ",")),
    )


def written(foes: Iterable[Foe], game_format: AnyFormat) -> bytes:
    """CSV that a spreadsheet program opens as text: a cell that would be a formula gets an apostrophe."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(["Name", *game_format.headings, "Tags", "Description", "GM note"])
    for foe in foes:
        cells = [foe.name, *game_format.cells(foe), ", ".join(foe.tags), foe.text, foe.note]
        writer.writerow(f"'{cell}" if _FORMULA.match(str(cell)) else cell for cell in cells)
    return stream.getvalue().encode("utf-8-sig")
