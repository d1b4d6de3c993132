"""A d4 foe as a row of a spreadsheet."""

import re
from collections.abc import Container, Mapping

from gmdesk.importing.findings import EntryWarnings, cleaned
from gmdesk.importing.formats import ImportFormat
from rules.d4.foes import USUAL_HEALTH
from rules.d4.records import Character, Foe
from rules.refusal import Refusal


def check_columns(columns: Container[str]) -> list[str]:
    if "level" in columns and ("damage" in columns or "armor" in columns or "health" not in columns):
        raise Refusal("its foes have levels, as in the cypher game, and this is a d4 campaign")
    if "health" not in columns and "moves" not in columns:
        raise Refusal("it has no Health or HP column, so it does not look like a list of foes")
    return [f"It has no Health column, so every foe has {USUAL_HEALTH}."] if "health" not in columns else []


def foe(name: str, given: Mapping[str, object], warnings: EntryWarnings) -> Foe:
    health = warnings.health(given, USUAL_HEALTH)
    text = warnings.text(cleaned(given.get("moves")), "Its list of moves")
    moves = text.split("\n") if "\n" in text else re.split(r"(?<!\\)[;|]", text)
    kept = tuple(re.sub(r"\\([;|])", r"\1", move).strip() for move in moves if move.strip())
    return Foe(name=name, health=health, max_health=health, moves=kept)


def cells(entry: Foe) -> list[object]:
    return [entry.max_health, "; ".join(re.sub(r"([;|])", r"\\\1", move) for move in entry.moves)]


def check(record: Character | Foe) -> None:
    for ability in record.abilities if isinstance(record, Character) else ():
        if not ability.name.strip():
            raise Refusal("An ability has no name.")


FORMAT: ImportFormat[Character, Foe] = ImportFormat(
    foe=foe,
    check_columns=check_columns,
    headings=("Health", "Moves"),
    cells=cells,
    spellings={"moves": "moves move attacks attack actions attaques angriffe aktionen ataques acciones"},
    check=check,
    lists=("moves",),
)
