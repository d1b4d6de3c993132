"""Converting a save of format 1 to format 2. It knows both as plain JSON, so no later change to the rules alters it."""

import json
import re
import sqlite3
from collections import defaultdict
from typing import Any

Record = dict[str, Any]
_NAME_IN_LOG = re.compile("\ufdd0([^\ufdd5]*)\ufdd5")


def convert(database: sqlite3.Connection) -> None:
    records = {key: json.loads(image) for key, image in database.execute("SELECT key, json FROM records")}
    rows = database.execute("SELECT id, before, after FROM steps").fetchall()
    steps = [(step, json.loads(before), json.loads(after)) for step, before, after in rows]
    images = [records, *(side for _, before, after in steps for side in (before, after))]
    foes = _foes_by_name(images)
    for image in images:
        for key, record in image.items():
            if record and key == "table":
                _convert_table(record, foes)
            elif record and key.startswith(("combatants/", "bestiary/")):
                _convert_combatant(record, on_table=key.startswith("combatants/"))
    database.executemany(
        "UPDATE records SET json = ? WHERE key = ?", ((_encoded(records[key]), key) for key in records)
    )
    database.executemany(
        "UPDATE steps SET before = ?, after = ? WHERE id = ?",
        ((_encoded(before), _encoded(after), step) for step, before, after in steps),
    )
    _convert_log(database, foes)
    database.execute("CREATE TABLE drafts (key TEXT PRIMARY KEY, text TEXT NOT NULL)")


def _encoded(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()


def _foes_by_name(images: list[Record]) -> dict[str, set[int]]:
    """Format 1 knew whom a line was about only by the name in it."""
    foes = defaultdict(set)
    for image in images:
        for key, record in image.items():
            if record and key.startswith("combatants/") and record["side"] == "foe":
                seen_as = record.get("seen_as") if record["hidden"] else record["name"]
                if seen_as:
                    foes[seen_as].add(record["id"])
    return dict(foes)


def _convert_combatant(record: Record, on_table: bool) -> None:
    record["stat_block"] = "character" if record["side"] == "pc" else "foe"
    record["public_id"] = record["id"] if on_table and not record["hidden"] else 0
    record.pop("seen_as", None)
    if on_table and "distance" in record:
        record["zone"] = ("immediate", "short", "long").index(record["distance"])
    for ability in record.get("abilities", ()):
        _convert_ability(ability)
    focus = record.get("focus") or {}
    if focus.get("minor", {}).get("condition") == "cannot move":
        focus["minor"]["pins"] = True


def _convert_ability(ability: Record) -> None:
    """A character holds copies of their abilities, and these three now say what they do to zones."""
    attack = ability.get("attack")
    if ability["name"] == "Onslaught" and attack:
        attack["range"] = "short"
    elif ability["name"] == "Control the Field" and attack:
        attack["pushes"] = True
        attack.pop("aside", None)
    elif ability["name"] == "Push" and "pool" in ability:
        ability["pushes"] = True


def _convert_table(table: Record, foes: dict[str, set[int]]) -> None:
    table["next_public_id"] = table["next_id"]
    if roll := table["public_roll"]:
        roll["about"] = sorted(who for name, ids in foes.items() if roll["title"].endswith(f" {name}") for who in ids)
    for card in table["cards"]:
        _convert_card(card)


def _convert_card(card: Record) -> None:
    """Its `amounts` and `facts` become fields."""
    card["public_id"] = card["id"] if card["who"] else 0
    amounts, facts = card.pop("amounts"), card.pop("facts")
    if card["kind"] in ("minor_effect", "major_effect"):
        card["suggestions"] = {
            option["variant"]: _suggestion(option, amounts, facts)
            for option in card["options"]
            if option["variant"] not in ("", "other")
        }
        return
    card.update(amounts | facts)
    if card["kind"] == "rest":
        card["bandaged"] = bool(card["bandaged"])


def _suggestion(option: Record, amounts: dict[str, int], facts: dict[str, str]) -> Record:
    variant = option["variant"]
    return {
        "label": option["label"],
        "damage": option["amount"],
        "pushes": variant == "knock-back",
        "pins": facts.get(variant) == "cannot move",
        "condition": facts.get(variant, ""),
        "rounds": amounts.get(f"{variant} rounds") or None,
        "loses_turn": bool(amounts.get(f"{variant} loses")),
    }


def _convert_log(database: sqlite3.Connection, foes: dict[str, set[int]]) -> None:
    for column in ("about", "amounts", "opening", "facts"):
        database.execute(f"ALTER TABLE log ADD COLUMN {column} TEXT NOT NULL DEFAULT ''")
    for line, public in database.execute("SELECT id, public FROM log WHERE public != ''").fetchall():
        about = sorted({who for name in _NAME_IN_LOG.findall(public) for who in foes.get(name, ())})
        if about:
            database.execute("UPDATE log SET about = ? WHERE id = ?", (",".join(map(str, about)), line))
