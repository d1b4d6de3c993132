"""Telling what kind of file was given, within the limits, and handing it to its reader."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing import (
    VTT_SUFFIXES,
    cells,
    creature_notes,
    decoding,
    folder_files,
    json_files,
    maps,
    notes,
    own,
    spreadsheet,
)
from gmdesk.importing.findings import Columns, EntryWarnings, Found, Reading, check_count, cleaned, quoted
from gmdesk.importing.formats import AnyFormat, Readers
from gmdesk.model.campaign import Campaign
from rules.campaign.notebook import gallery
from rules.core.scene import Scene
from rules.core.table import Foe
from rules.refusal import Refusal
from rules.words import counted, first_few, folded

MAX_BYTES = 50 * 2**20
DATA_SUFFIXES = (".json", ".db", ".jsonl", ".csv", ".tsv", ".xlsx", *VTT_SUFFIXES)
SUFFIXES = (*DATA_SUFFIXES, *notes.SUFFIXES, ".gmdesk")

_STRANGERS = {
    b"%PDF": "it is a PDF: copy its stat blocks, and paste them into the Library",
    b"\x89PNG": "it is a picture",
    b"\xff\xd8\xff": "it is a picture",
    b"\xd0\xcf\x11\xe0": "it is an old or a locked Office file: save it as .xlsx or CSV",
    b"{\\rtf": "it is rich text: save it as plain text",
}
_TOO_LARGE = f"it is over the limit of {MAX_BYTES // 2**20} MB"


class Pasted(Struct, frozen=True):
    text: str
    name: str = "Clipboard"


Source = Path | Pasted


def sources(given: Iterable[Source]) -> list[Source]:
    """A folder without notes stands for the files in it that can be imported."""
    found: list[Source] = []
    for source in given:
        inside = []
        # A folder that is past the limit, or cannot be opened, is refused when it is read.
        with suppress(Refusal, OSError):
            if isinstance(source, Path) and source.is_dir():
                inside = folder_files.walk(source)
        data = [path for path in inside if path.suffix.lower() in DATA_SUFFIXES]
        found += data if data and not any(map(notes.is_note, inside)) else [source]
    return found


def read(source: Source, scene: Scene, readers: Readers, columns: Columns | None = None) -> Reading:
    """What cannot be read at all gives a reading with a `refusal`. `columns` is the GM's word on a spreadsheet."""
    reading = Reading(source.name or str(source), columns=columns)
    try:
        if isinstance(source, Pasted):
            if len(source.text) > MAX_BYTES:
                raise Refusal(_TOO_LARGE)
            _read_text(source.text, Path(), scene, readers, reading)
        elif source.is_dir():
            _read_folder(source, readers.format, reading)
        else:
            _read_file(source, scene, readers, reading)
        if not (reading.found or reading.skipped or reading.notebook.counts or reading.library):
            raise Refusal(" ".join(["it holds no characters, creatures or encounters.", *reading.remarks]))
    except (Refusal, OSError) as error:
        return Reading(reading.file, refusal=f"Cannot import {reading.file}: {_cause(error)}.", columns=reading.columns)
    reading.found = [_with_prose(found, readers.format) for found in reading.found]
    reading.remarks = list(dict.fromkeys(reading.remarks))
    return reading


def _cause(error: Refusal | OSError) -> str:
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error).rstrip(".")


def _with_prose(found: Found, game_format: AnyFormat) -> Found:
    if found.exact or not game_format.from_prose or not isinstance(found.record, Foe):
        return found
    warnings = EntryWarnings(found.warnings)
    foe = game_format.from_prose(found.record, warnings)
    return replace(found, record=foe, warnings=tuple(dict.fromkeys(warnings)), as_stated=found.record)


def _content(path: Path) -> bytes:
    size = path.stat().st_size
    if not path.is_file():
        raise Refusal("it is not a plain file")
    with path.open("rb") as file:
        most = own.MAX_BYTES if file.read(len(own.OPENING)) == own.OPENING else MAX_BYTES
    if size > most:
        raise Refusal(f"it is over the limit of {most // 2**20:,} MB")
    return path.read_bytes()


def _read_folder(folder: Path, game_format: AnyFormat, reading: Reading) -> None:
    paths = folder_files.walk(folder)
    written = [path for path in paths if notes.is_note(path)]
    if not written:
        raise Refusal("it has no notes (.md or .txt), spreadsheets or JSON files in it")
    if sum(path.stat().st_size for path in written if path.is_file()) > MAX_BYTES:
        raise Refusal(_TOO_LARGE)
    reading.kind = f"a folder of {counted(len(written), 'note')}"
    if others := [quoted(path.name) for path in paths if path.suffix.lower() in DATA_SUFFIXES]:
        reading.remarks.append(f"Only its notes are read. Import these by themselves: {first_few(others, 10)}.")
    parts = [_note_in_folder(path, cleaned(str(path.relative_to(folder))), game_format) for path in written]
    # An index lists creatures that have notes of their own.
    with_notes = {folded(part.found[0].record.name) for part in parts if len(part.found) == 1}
    for part in parts:
        for found in part.found:
            record = found.record
            if (
                len(part.found) > 1
                and isinstance(record, Foe)
                and "\n" not in record.text
                and folded(record.name) in with_notes
            ):
                reading.skipped.append((f"{part.file}, {record.name}", "It has a note of its own."))
            else:
                reading.found.append(found)
        reading.skipped += [(f"{part.file}, {label}", cause) for label, cause in part.skipped]
        reading.remarks += [f"{part.file}: {remark}" for remark in part.remarks]
        if part.refusal:
            reading.skipped.append((part.file, part.refusal))
        check_count(len(reading.found))


def _note_in_folder(path: Path, name: str, game_format: AnyFormat) -> Reading:
    reading = Reading(name)
    try:
        creature_notes.read(notes.parsed(path.stem, _text(_content(path), reading)), game_format, reading)
    except (Refusal, OSError) as error:
        return Reading(name, refusal=f"It cannot be read: {_cause(error)}.")
    if not (reading.found or reading.skipped):
        reading.refusal = "It has no creature's stat block."
    return reading


def _read_file(path: Path, scene: Scene, readers: Readers, reading: Reading) -> None:
    if path.suffix.lower() == ".gmdesk" and path.is_file():
        with Campaign(path, readers.load_game, write=False) as other:
            own.read(own.document(other, ("bestiary", "encounters")), scene, readers.format, reading)
        reading.kind = "the bestiary and encounters of another campaign"
        return
    if path.suffix.lower() in (*VTT_SUFFIXES, *gallery.SUFFIXES):
        maps.read(path, reading)
        return
    content = _content(path)
    if content.startswith(b"PK\x03\x04"):
        spreadsheet.read(cells.workbook(content, MAX_BYTES, reading), readers.format, reading)
    else:
        _read_text(_text(content, reading), path, scene, readers, reading)


def _text(content: bytes, reading: Reading) -> str:
    for start, cause in _STRANGERS.items():
        if content.startswith(start):
            raise Refusal(cause)
    text, encoding = decoding.decoded(content)
    if encoding == decoding.WINDOWS:
        reading.remarks.append(decoding.READ_AS_WINDOWS)
    return text


def _read_text(text: str, path: Path, scene: Scene, readers: Readers, reading: Reading) -> None:
    suffix = path.suffix.lower()
    is_sheet, is_markdown = suffix in (".csv", ".tsv"), suffix in (".md", ".markdown")
    if not text.strip():
        raise Refusal("it is empty")
    if re.search(r"(?im)^[ \t]*\[\[rolls\]\]", text) and suffix == ".toml":
        where = "Table > Edit the game" if scene.table.game_file else "“Your own game” on the welcome screen"
        raise Refusal(f"it is a game's file: open it in {where}")
    opening = r"\s*[\[{]" if suffix in (".json", ".jsonl", ".db") else r'\s*(?:\[\s*)?\{\s*"'
    if re.match(opening, text) and not is_sheet:
        json_files.read(text, scene, readers, reading)
        return
    if suffix == ".json":
        raise Refusal("it is not JSON with characters or creatures in it")
    separator = spreadsheet.separator_of(text, readers.format)
    rows = list(islice(cells.split(text[:100_000], separator), 2 * cells.HEADER_WITHIN))
    has_table = re.search(r"\| ?:?-{3}|-{3}:? ?\|", text[:100_000])
    if not is_sheet and (has_table or not spreadsheet.has_header(rows, readers.format)):
        creature_notes.read(notes.parsed(path.stem, text), readers.format, reading)
        if reading.found or reading.skipped:
            return
        widths = [len(row) for row in rows if row]
        if is_markdown or has_table or len(widths) < 2 or len(set(widths)) > 1 or widths[0] < 2:
            figure = readers.format.main_figure.capitalize()
            raise Refusal(f"it has no creature's stat block, with a line such as “{figure}: 3”, and no table of foes")
    spreadsheet.read({"": cells.separated(text, separator)}, readers.format, reading)
