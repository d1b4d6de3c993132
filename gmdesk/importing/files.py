"""Telling what kind of file was given, within the limits, and handing it to its reader."""

import json
import re
from pathlib import Path

import charset_normalizer

from gmdesk.importing import own, spreadsheet
from gmdesk.importing.findings import Reading, check_count
from gmdesk.importing.formats import Readers
from gmdesk.model.campaign import Campaign
from rules.core.scene import Scene
from rules.refusal import Refusal

MAX_BYTES = 50 * 2**20
MAX_DEPTH = 100
SUFFIXES = (".json", ".db", ".jsonl", ".csv", ".tsv", ".txt", ".xlsx", ".gmdesk")

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Other code pages cannot be told from Windows-1252 in a short file, and a wrong guess would spoil its names."""
_STRANGERS = {
    b"%PDF": "it is a PDF",
    b"\x89PNG": "it is a picture",
    b"\xff\xd8\xff": "it is a picture",
    b"\xd0\xcf\x11\xe0": "it is an old or a locked Office file: save it as .xlsx or CSV",
}
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


def read(path: Path, scene: Scene, readers: Readers) -> Reading:
    """A file that cannot be read at all gives a reading with a `refusal`."""
    reading = Reading(path.name)
    try:
        _read(path, scene, readers, reading)
        if not (reading.found or reading.skipped):
            raise Refusal("it holds no characters, creatures or encounters")
    except (Refusal, OSError) as error:
        cause = (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error).rstrip(".")
        return Reading(path.name, refusal=f"Cannot import {path.name}: {cause}.")
    return reading


def _read(path: Path, scene: Scene, readers: Readers, reading: Reading) -> None:
    size = path.stat().st_size
    if not path.is_file():
        raise Refusal("it is a folder" if path.is_dir() else "it is not a plain file")
    if path.suffix.lower() == ".gmdesk":
        with Campaign(path, readers.load_game, write=False) as other:
            own.read(own.document(other, ("bestiary", "encounters")), scene, readers.format, reading)
        reading.kind = "the bestiary and encounters of another campaign"
        return
    with path.open("rb") as file:
        most = own.MAX_BYTES if file.read(len(own.OPENING)) == own.OPENING else MAX_BYTES
    if size > most:
        raise Refusal(f"it is over the limit of {most // 2**20:,} MB")
    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):
        spreadsheet.read(spreadsheet.workbook(content, MAX_BYTES), readers.format, reading)
        return
    text = _text(content, reading)
    if text.lstrip().startswith(("{", "[")) and path.suffix.lower() not in (".csv", ".tsv"):
        _read_json(_parsed(text, reading), scene, readers, reading)
    elif path.suffix.lower() == ".json":
        raise Refusal("it is not JSON with characters or creatures in it")
    else:
        spreadsheet.read({"": spreadsheet.separated(text, readers.format)}, readers.format, reading)


def _text(content: bytes, reading: Reading) -> str:
    for start, cause in _STRANGERS.items():
        if content.startswith(start):
            raise Refusal(cause)
    # Whatever is valid UTF-8 is that, however odd its emoji look to the library.
    matches = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=100)
    decoded = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if decoded is None or 20 * str(decoded).count("\0") > len(content):
        raise Refusal("it is neither text nor a spreadsheet")
    if not str(decoded).strip():
        raise Refusal("it is empty")
    if decoded.encoding == "cp1252":
        reading.remarks.append("It is read as Windows-1252. If its letters look wrong, save it as UTF-8 instead.")
    return str(decoded)


def _parsed(text: str, reading: Reading) -> object:
    try:
        document = json.loads(text, strict=False)
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    except ValueError as error:
        document = _one_a_line(text, reading)
        if not document:
            place = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
            raise Refusal(f"its JSON is broken or cut short{place}") from error
    check_count(len(document) if isinstance(document, list) else 1)
    level = [document]
    for _ in range(MAX_DEPTH):
        inside = (part for one in level for part in (one.values() if isinstance(one, dict) else one))
        level = [part for part in inside if isinstance(part, dict | list)]
    if level:
        raise Refusal(_TOO_DEEP)
    return document


def _one_a_line(text: str, reading: Reading) -> list[object]:
    """Foundry's packs: a later line replaces or deletes an earlier one with the same id."""
    lines = [(number, line) for number, line in enumerate(re.split("\r\n?|\n", text), 1) if line.strip()]
    if 2 * sum(line.startswith("{") and line.rstrip().endswith("}") for _, line in lines) < len(lines):
        return []
    check_count(len(lines))
    entries: dict[object, object] = {}
    for number, line in lines:
        try:
            entry = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            reading.skipped.append((f"Line {number}", "Its JSON is broken or cut short."))
            continue
        fields = entry if isinstance(entry, dict) else {}
        if fields.get("$$deleted"):
            entries.pop(str(fields.get("_id")), None)
        elif "$$indexCreated" not in fields:
            key = str(fields.get("_id") or number)
            if key in entries and entries[key] != entry:
                reading.remarks.append(f"Line {number} is a later version of an earlier entry, and takes its place.")
            entries[key] = entry
    return list(entries.values())


def _read_json(document: object, scene: Scene, readers: Readers, reading: Reading) -> None:
    if isinstance(document, dict) and "gmdesk" in document:
        own.read(document, scene, readers.format, reading)
        return
    json_readers = readers.json_readers()
    own_game_first = sorted(json_readers, key=lambda game_id: game_id != scene.game.id)
    for game_id in own_game_first:
        if kind := json_readers[game_id].kind_of(document):
            if game_id != scene.game.id:
                raise Refusal(f"it is {kind}, for the {game_id} game, and this is a {scene.game.id} campaign")
            reading.kind = kind
            json_readers[game_id].read(document, reading)
            return
    first = document[0] if isinstance(document, list) and document else document
    if isinstance(first, dict) and "type" in first and ("system" in first or "data" in first):
        raise Refusal("it comes from Foundry, but is not an actor of the Cypher System")
    raise Refusal("it is JSON, but holds no characters or creatures in a layout that gmdesk knows")
