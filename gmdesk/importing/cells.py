"""The rows of a CSV file or a workbook, with nothing dropped or taken in silence."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from warnings import catch_warnings

from gmdesk.importing.findings import Reading, check_count, is_blank, quoted
from rules.refusal import Refusal
from rules.words import first_few

Row = Sequence[object]

HEADER_WITHIN = 50
"""Rows that are not empty."""
MAX_COLUMNS = 200
SEPARATORS = ",;\t|"

_MERGED = re.compile(r'<(?:\w+:)?mergeCell [^<>]*?ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_HIDDEN_ROW = re.compile(r'<(?:\w+:)?row (?=[^<>]*\bhidden="(?:1|true)")[^<>]*?\br="([0-9]+)"')


class UnsavedFormula(str):
    """A formula that no spreadsheet program has worked out yet."""


class Date(str):
    """A date or a time, as ISO 8601 writes it. A spreadsheet program makes one of a figure such as 3/8."""


def within_limit(row: Row) -> Row:
    if any(not is_blank(cell) for cell in row[MAX_COLUMNS:]):
        raise Refusal(f"it has over {MAX_COLUMNS} columns, which is the limit")
    return row[:MAX_COLUMNS]


def split(text: str, separator: str) -> Iterator[Row]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def separated(text: str, separator: str) -> Iterator[Row]:
    """Refuses a quote that is left open, as it would swallow the rows after it."""
    lines = io.StringIO(text, newline=None).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for row in reader:
            if reader.line_num > start + 1:
                spanned = (re.sub('" +', '"', line) for line in lines[start : reader.line_num])
                next(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            yield row
            number, start = number + 1, reader.line_num
    except csv.Error as error:
        if reader.line_num == start + 1:
            raise Refusal(f"a cell in row {number} is far too long") from error
        raise Refusal(f"a quote is opened in row {number} and never closed: close it, or take it out") from error


def workbook(content: bytes, most_bytes: int, reading: Reading) -> dict[str, list[Row]]:
    import openpyxl

    try:
        # It warns of styles and extensions that it does not keep, which mean nothing here.
        with zipfile.ZipFile(io.BytesIO(content)) as archive, catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise Refusal(f"unpacked, it is over the limit of {most_bytes // 2**20} MB")
            if "xl/workbook.xml" not in archive.namelist():
                raise Refusal("it is an archive or a document, but not an .xlsx workbook")
            values = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
            sheets = {}
            for sheet in values.worksheets:
                if sheet.sheet_state != "visible":
                    reading.remarks.append(f"The sheet {quoted(sheet.title)} is hidden, and is left out.")
                    continue
                # The streaming reader, which keeps a large workbook cheap, tells nothing of merged or hidden cells.
                xml = archive.read(vars(sheet)["_worksheet_path"]).decode(errors="replace")
                rows = _rows(sheet, formulas[sheet.title] if re.search(r"<(?:\w+:)?f[ >]", xml) else None)
                _spread(rows, _MERGED.findall(xml))
                if hidden := _HIDDEN_ROW.findall(xml):
                    reading.remarks.append(
                        f"Hidden rows of {quoted(sheet.title)} are read too: {first_few(hidden, 10)}."
                    )
                sheets[sheet.title] = list[Row](rows)
        return sheets
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything from the XML and zip readers.
        raise Refusal("it is a damaged workbook") from error


def _rows(sheet: Any, with_formulas: Any) -> list[list[object]]:
    sheet.reset_dimensions()
    written: Iterator[Row] = iter(())
    if with_formulas:
        with_formulas.reset_dimensions()
        written = with_formulas.iter_rows(values_only=True)
    rows, filled = [], 0
    for cells in islice(sheet.iter_rows(), 2**20):
        row = [_value(cell.value) for cell in cells]
        for place, formula in enumerate(next(written, ())):
            if formula is not None and row[place] is None and cells[place].data_type == "n":
                row[place] = UnsavedFormula(getattr(formula, "text", formula))
        rows.append(list(within_limit(row)))
        filled += any(row)
        check_count(filled - HEADER_WITHIN)
    return rows


def _value(value: object) -> object:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Date(str(value).removesuffix(" 00:00:00"))
    return value


def _spread(rows: list[list[object]], merged: list[str]) -> None:
    """A merged cell counts in each of its rows, and a merged number in each of its columns too."""
    from openpyxl.worksheet.cell_range import CellRange

    for area in map(CellRange, merged):
        first, *others = rows[area.min_row - 1 : area.max_row] or [[]]
        if area.min_col > len(first):
            continue
        value = first[area.min_col - 1]
        last = min(area.max_col, MAX_COLUMNS) if isinstance(value, int | float) else area.min_col
        for row in (first, *others):
            if any(cell is not None for cell in row):
                row.extend([None] * (last - len(row)))
                row[area.min_col - 1 : last] = [value] * (last - area.min_col + 1)
