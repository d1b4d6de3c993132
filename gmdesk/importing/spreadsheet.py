"""Spreadsheets of foes, as people keep them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing import cells, headings
from gmdesk.importing.cells import HEADER_WITHIN, MAX_COLUMNS, Date, Row, UnsavedFormula
from gmdesk.importing.findings import (
    Columns,
    EntryWarnings,
    Reading,
    check_count,
    cleaned,
    is_blank,
    paragraphs,
    quoted,
)
from gmdesk.importing.formats import AnyFormat
from rules.core.table import Foe
from rules.refusal import Refusal
from rules.shared.editing import tags_from
from rules.words import first_few, folded, listed, shortened

_FORMULA = re.compile(r"'*[=+\-@]")
_LAST_EXPORTED = ["Tags", "Description", "GM note"]


class _Header(Struct, frozen=True):
    row_number: int = 0
    headings: Row = ()
    columns: dict[str, int] = {}

    @property
    def is_sure(self) -> bool:
        return "name" in self.columns and len(self.columns) > 1


def _has_number(row: Row) -> bool:
    return any(re.fullmatch(r"[0-9]+(?:\.0| ?\([0-9]+\))?", cleaned(cell)) for cell in row)


def _header(number: int, row: Row, game_format: AnyFormat) -> _Header:
    """Of two spellings of a field, the one listed first wins."""
    words = [headings.bare(cell) for cell in row[:MAX_COLUMNS]]
    columns = {}
    for key, spellings in headings.spellings(game_format).items():
        if places := [words.index(word) for word in spellings if word in words]:
            columns[key] = places[0]
    return _Header(number, row, columns)


def _filled(rows: Iterable[Row]) -> Iterator[tuple[int, Row]]:
    for number, row in enumerate(rows, 1):
        if row and any(cell is not None and str(cell).strip() for cell in row):
            yield number, row


def _first_header(rows: Iterable[tuple[int, Row]], game_format: AnyFormat) -> _Header:
    """A title above it may be 'Monster'. If no row is sure to be the header, the likeliest is taken."""
    tried = [_header(number, row, game_format) for number, row in islice(rows, HEADER_WITHIN)]
    for header in tried:
        if header.is_sure and game_format.main_figure in header.columns:
            return header
    best = max(tried, key=lambda header: len(header.columns), default=_Header())
    if len(best.columns) > 1:
        return best
    return max(tried, key=lambda header: min(sum(not is_blank(cell) for cell in header.headings), 2), default=best)


def has_header(rows: Iterable[Row], game_format: AnyFormat) -> bool:
    header = _first_header(_filled(rows), game_format)
    return header.is_sure and not _has_number(header.headings)


def separator_of(text: str, game_format: AnyFormat) -> str:
    """The one that gives the best header, or else the most rows with several cells."""

    def merit(separator: str) -> tuple[int, int, int]:
        rows = list(islice(_filled(cells.split(text[:100_000], separator)), HEADER_WITHIN))
        header = _first_header(rows, game_format)
        return len(header.columns), sum(len(row) > 1 for _, row in rows), len(header.headings)

    return max(cells.SEPARATORS, key=merit)


def read(sheets: Mapping[str, Iterable[Row]], game_format: AnyFormat, reading: Reading) -> None:
    reading.kind = "a spreadsheet of foes"
    causes = {}
    for title, rows in sheets.items():
        filled = []
        for number, row in _filled(rows):
            filled.append((number, cells.within_limit(row)))
            check_count(len(filled) - HEADER_WITHIN)
        try:
            read_sheet(filled, f"{title}, row" if len(sheets) > 1 else "Row", game_format, reading)
        except Refusal as refusal:
            causes[title] = str(refusal)
    if causes and len(causes) == len(sheets):
        raise Refusal(next(iter(causes.values())))
    reading.remarks += [f"The sheet {quoted(title)} is left out: {cause}." for title, cause in causes.items()]


def _as_chosen(header: _Header, game_format: AnyFormat, reading: Reading) -> _Header:
    """Takes the GM's word on the columns, or leaves the question in the reading if a heading is not known."""
    shown = tuple(shortened(cleaned(cell), 30) for cell in header.headings)
    if reading.columns and reading.columns.headings == shown and reading.columns.chosen:
        if _has_number(header.headings) and not header.is_sure:
            return _Header(header.row_number - 1, (), reading.columns.places)
        return replace(header, columns=reading.columns.places)
    if not reading.columns and len(shown) > 1 and len(header.columns) < sum(map(bool, shown)):
        fields = ("name", *game_format.figures, *game_format.lists, "tags", "text", "note")
        reading.columns = Columns(shown, fields, header.columns)
    return header


def _checked(header: _Header, game_format: AnyFormat, reading: Reading) -> _Header:
    """Without the columns for which the game has no field."""
    unknown = [
        quoted(cell) for place, cell in enumerate(header.headings) if cell and place not in header.columns.values()
    ]
    try:
        if "name" not in header.columns:
            raise Refusal("no row names its columns" if len(header.columns) < 2 else "it has no Name column")
        reading.remarks += game_format.check_columns(header.columns)
    except Refusal as refusal:
        if not unknown:
            raise
        wanted = listed(map(headings.label, ("name", *game_format.figures)))
        raise Refusal(
            f"{refusal}; gmdesk looks for the headings {wanted}, and does not know {first_few(unknown, 8)}"
        ) from refusal
    columns = {key: place for key, place in header.columns.items() if key not in game_format.foreign}
    if others := [quoted(cell) for place, cell in enumerate(header.headings) if cell and place not in columns.values()]:
        reading.remarks.append(f"Kept in the description, as gmdesk has no such field: {first_few(others, 20)}.")
    return replace(header, columns=columns)


def read_sheet(rows: list[tuple[int, Row]], where: str, game_format: AnyFormat, reading: Reading) -> None:
    """A later header holds for the rows beneath it."""
    first = _as_chosen(_first_header(rows, game_format), game_format, reading)
    header, trouble = _checked(first, game_format, reading), ""
    for number, row in rows:
        if number <= first.row_number:
            continue
        if list(row) == list(first.headings):
            header, trouble = _checked(first, game_format, reading), ""
        elif not _has_number(row) and len((later := _header(number, row, game_format)).columns) > 1:
            try:
                header, trouble = _checked(later, game_format, reading), ""
            except Refusal as refusal:
                trouble = f"The table that begins in row {number} is left out: {refusal}."
        elif trouble:
            reading.skipped.append((f"{where} {number}", trouble))
        else:
            place = header.columns["name"]
            name = shortened(cleaned(row[place] if place < len(row) else ""), 60)
            label = f"{where} {number} ({name})" if name else f"{where} {number}"
            # An export has every figure in a column, so its prose adds nothing.
            exported = list(header.headings[-3:]) == _LAST_EXPORTED
            reading.take(label, partial(_foe, row, header, game_format), exact=exported)


def _unguarded(cell: object) -> object:
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell) else cell


def _check_cells(given: Mapping[str, object], game_format: AnyFormat) -> None:
    needed = [key for key in ("name", *game_format.figures) if key in given]
    if formulas := [headings.label(key) for key in needed if isinstance(given[key], UnsavedFormula)]:
        are = "is a formula" if len(formulas) == 1 else "are formulas"
        raise Refusal(
            f"{listed(formulas)} {are} with no saved value: open the file in a spreadsheet program and save it."
        )
    if dated := [key for key in game_format.figures if isinstance(given.get(key), Date)]:
        raise Refusal(f"Its {dated[0]} is a date ({given[dated[0]]}), as a spreadsheet makes of 3/8: type one number.")


def _foe(row: Row, header: _Header, game_format: AnyFormat, warnings: EntryWarnings) -> Foe:
    given = {key: _unguarded(row[place]) if place < len(row) else None for key, place in header.columns.items()}
    _check_cells(given, game_format)
    name = warnings.name(given["name"])
    if folded(name).rstrip(":") in ("total", "totals", "sum", "summe", "gesamt"):
        raise Refusal("It is a row of totals.")
    foe: Foe = game_format.foe(name, given, warnings)
    others = []
    for place, cell in enumerate(row):
        if isinstance(cell, UnsavedFormula):
            warnings.append(f"{quoted(cell)} is a formula with no saved value, and is read as text.")
        if place not in header.columns.values() and not is_blank(cell):
            heading = cleaned(header.headings[place]) if place < len(header.headings) else ""
            if not heading:
                warnings.append(f"{quoted(cell)} stands under no heading, and is kept in the description.")
            others.append(f"{heading}: {cleaned(str(cell))}" if heading else cleaned(str(cell)))
    return replace(
        foe,
        text=warnings.text(paragraphs(cleaned(given.get("text")), foe.text, *others)),
        note=warnings.text(cleaned(given.get("note")), "Its note"),
        tags=tags_from(cleaned(given.get("tags")).replace(";", ",")),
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
