"""What an update would change on a character's sheet, in words."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rules.core.table import Character
from rules.words import spaced

_WORDS = {"xp": "XP", "note": "The GM's note", "effort_steps": "Effort", "steps": "Advancement"}
_NEVER_SHOWN = ("origin", "attempt", "helped_by", "last_weapon")


def changes(old: Character, new: Character) -> list[str]:
    """Such as 'Money 35 → 20' and 'Items: gains Rope; loses Dirk'."""
    fields = (field for field in old.__struct_fields__ if field not in _NEVER_SHOWN)
    pairs = ((field, getattr(old, field), getattr(new, field)) for field in fields)
    return [_change(field, before, after) for field, before, after in pairs if before != after]


def _change(field: str, before: object, after: object) -> str:
    label = _WORDS.get(field, field.replace("_", " ").capitalize())
    if isinstance(before, tuple | dict) and isinstance(after, tuple | dict):
        return f"{label}: {'; '.join(_differences(_by_name(before), _by_name(after))) or 'in another order'}"
    if field in ("note", "notes", "portrait") or _name(before) == _name(after):
        return f"{label}: {'added to' if field == 'note' else 'replaced'}"
    return f"{label} {_name(before)} → {_name(after)}"


def _name(value: object) -> str:
    if isinstance(value, Struct):
        return str(getattr(value, "name", "") or getattr(value, "label", "one"))
    return "none" if value is None or value == "" else str(value)


def _by_name(held: tuple[object, ...] | dict[str, object]) -> dict[str, object]:
    if isinstance(held, dict):
        return {spaced(key): value for key, value in held.items()}
    return {_name(one): one for one in held}


def _differences(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    kinds = {
        "gains": [name for name in after if name not in before],
        "loses": [name for name in before if name not in after],
        "changes": [name for name in after if name in before and before[name] != after[name]],
    }
    return (f"{verb} {', '.join(names)}" for verb, names in kinds.items() if names)
