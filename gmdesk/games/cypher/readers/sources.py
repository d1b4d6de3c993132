"""Other tools' JSON for the Cypher System: Foundry VTT's actors, and CSRD.json."""

import re
from typing import Any

from msgspec.structs import replace

from gmdesk.games.cypher.readers import csrd, foe_rows, foundry
from gmdesk.games.cypher.readers.foundry_rolls import dig
from gmdesk.importing import markup
from gmdesk.importing.findings import EntryWarnings, Reading, Record, cleaned, paragraphs, quoted, recased
from gmdesk.importing.formats import JsonReader
from rules.cypher.records import Character, Foe
from rules.refusal import Refusal
from rules.shared.editing import tags_from

_CSRD_PROSE = ("motive", "environment", "movement", "modifications", "combat", "interactions", "uses", "loot")


def _entries(document: object) -> list[Any]:
    if isinstance(document, dict):
        return next(
            (held for key in ("creatures", "actors") if isinstance(held := document.get(key), list)), [document]
        )
    return document if isinstance(document, list) else []


def _is_actor(entry: object) -> bool:
    signs = ("pools.might", "pools.health", "health.max", "basic.level", "stats.might")
    is_item = "items" not in entry and dig(entry, "type") in foundry.ITEM_TYPES if isinstance(entry, dict) else False
    return not is_item and any(dig(entry, f"system.{sign}", f"data.{sign}") is not None for sign in signs)


def _is_listed(entry: object) -> bool:
    """In the layout of CSRD.json."""
    return isinstance(entry, dict) and {"name", "level"} <= entry.keys() and bool({"health", "damage"} & entry.keys())


def kind_of(document: object) -> str:
    entries = _entries(document)
    if any(map(_is_actor, entries)):
        return "a Foundry VTT export"
    if csrd.has_library(document):
        return "a reference in the CSRD's layout"
    return "a list of creatures in the CSRD's layout" if any(map(_is_listed, entries)) else ""


def read(document: object, reading: Reading) -> None:
    if isinstance(document, dict) and csrd.has_library(document):
        csrd.read(document, reading)
        document = document.get("creatures")
    reading.take_each(_entries(document), _entry)
    if any(isinstance(found.record, Character) for found in reading.found):
        reading.preset = "book"
    if isinstance(document, dict) and "creatures" in document and len(document) > 2:
        reading.remarks.append("Only its creatures are read.")


def _entry(entry: dict[str, Any], warnings: EntryWarnings) -> Record:
    if "system" not in entry and "data" not in entry:
        return _listed(entry, warnings)
    kind, fields = cleaned(entry.get("type")).lower(), dig(entry, "system", "data")
    if kind not in ("pc", "npc", "companion"):
        raise Refusal(f"Its type in Foundry is {quoted(kind)}, which is neither a character nor a creature.")
    name = warnings.name(entry.get("name"))
    held = [item for item in entry["items"] if isinstance(item, dict)] if isinstance(entry.get("items"), list) else []
    if dig(fields, "stats.might") is not None:
        raise Refusal("It is a character of Foundry's Numenera system, and only those of its Cypher System are read.")
    if kind == "pc":
        return foundry.character(name, fields, held, warnings)
    return _creature(name, fields, held, warnings)


def _creature(name: str, fields: object, held: list[dict[str, Any]], warnings: EntryWarnings) -> Foe:
    given = {
        "level": dig(fields, "basic.level", "level"),
        "health": dig(fields, "pools.health.max", "health.max", "pools.health.value", "health.value"),
        "damage": dig(fields, "combat.damage", "damage"),
        "armor": dig(fields, "combat.armor", "armor"),
    }
    foe = foe_rows.foe(name, given, warnings)
    texts = [markup.split(dig(fields, key)) for key in ("description", "notes", "biography")]
    # Foundry's Numenera system keeps a creature's prose in fields of its own.
    for key in _CSRD_PROSE:
        if prose := markup.split(dig(fields, f"info.{key}", key))[0]:
            texts.append((f"{key.capitalize()}: {prose}", ""))
    for item in held:
        public, secret = markup.split(dig(item, "system.description", "data.description"))
        texts.append((f"{cleaned(item.get('name'))}: {public}".rstrip(": "), secret))
    text = paragraphs(*(public for public, _ in texts))
    _compare_with_text(foe, text, warnings)
    note = warnings.text(paragraphs(*(secret for _, secret in texts)), "Its note")
    return replace(foe, text=warnings.text(paragraphs(text, foe.text)), note=note)


def _compare_with_text(foe: Foe, text: str, warnings: EntryWarnings) -> None:
    for label, figure in (("Health", foe.max_health), ("Damage", foe.damage), ("Armor", foe.armor)):
        said = re.search(rf"^{label}(?: Inflicted)? ?: ?(\d.*)", text, re.IGNORECASE | re.MULTILINE)
        if said and str(figure) not in re.findall(r"\d+", said[1]):
            warnings.append(f"{label} is {figure}, but its text says {quoted(said[1])}: {figure} is kept.")


def _prose(value: object) -> str:
    return "; ".join(map(cleaned, value)) if isinstance(value, list) else cleaned(value)


def _options(entry: dict[str, Any]) -> list[str]:
    lines = []
    for option in entry["options"] if isinstance(entry.get("options"), list) else ():
        lines.append(": ".join(filter(None, (cleaned(dig(option, "name")), cleaned(dig(option, "description"))))))
        for row in table if isinstance(table := dig(option, "table"), list) else ():
            faces = "–".join(dict.fromkeys(cleaned(dig(row, key)) for key in ("start", "end")))
            lines.append(f"{faces}: {cleaned(dig(row, 'entry'))}")
    return lines


def _listed(entry: dict[str, Any], warnings: EntryWarnings) -> Foe:
    name = recased(warnings.name(entry.get("name")))
    given = {key: entry.get(key) for key in foe_rows.FIGURES}
    if given["level"] is None and given["health"] is None and entry.get("description"):
        warnings.append("It has neither a level nor health: level 1 stands in until you set one.")
        given = {"level": 1, "armor": given["armor"], "damage": given["damage"] or 1}
    foe = foe_rows.foe(name, given, warnings)
    _compare_with_text(foe, cleaned(entry.get("description")), warnings)
    details = [
        f"{key.capitalize()}: {text}" for key in (*_CSRD_PROSE, "intrusions") if (text := _prose(entry.get(key)))
    ]
    text = paragraphs(cleaned(entry.get("description")), foe.text, *details, *_options(entry))
    return replace(foe, text=warnings.text(text), tags=tags_from(cleaned(entry.get("kind"))))


READER = JsonReader(kind_of, read)
