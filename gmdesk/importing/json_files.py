"""JSON, whole or one entry a line, handed to the reader that knows its layout."""

import json
import re

from gmdesk.importing import own
from gmdesk.importing.findings import Reading, check_count
from gmdesk.importing.formats import Readers
from gmdesk.importing.notebook import table_files
from rules.core.scene import Scene
from rules.refusal import Refusal

MAX_DEPTH = 100
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"
_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
"""A tool that cuts a text short can leave half of an emoji, which nothing can store."""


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


def read(text: str, scene: Scene, readers: Readers, reading: Reading) -> None:
    document = _parsed(text, reading)
    if isinstance(document, dict) and "gmdesk" in document:
        own.read(document, scene, readers.format, reading)
        return
    if _HALF_CHARACTER.search(text):
        document = json.loads(json.dumps(document, ensure_ascii=False).encode(errors="ignore"))
    if tables := table_files.roll_tables(document):
        table_files.read_roll_tables(tables, reading)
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
