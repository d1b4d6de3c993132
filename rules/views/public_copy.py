"""The players' copy of a record, built field by field, so that a new field is the GM's until it is listed."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct

from rules.core.table import Character, Item
from rules.text import secrets

T = TypeVar("T")

PUBLIC: Mapping[type[Struct], tuple[str, ...]] = {
    Character: (
        *("id", "public_id", "side", "name", "state", "conditions", "absent", "zone", "portrait"),
        *("player", "items", "money", "last_weapon", "last_target", "standing"),
    ),
    Item: (
        *("name", "kind", "text", "reach", "range", "size", "damage", "bonus", "pierces", "armor", "slows", "level"),
        *("uses", "depletion", "stowed", "unbreakable", "broken", "out_of_ammo", "true_name", "standing"),
    ),
}
"""A game's `public_fields` adds those of its own character."""


def public_copy(value: T, own_fields: tuple[str, ...] = ()) -> T:
    """Each text in it loses its secrets (T27). What is neither a character nor an item is public as a whole."""
    copied: T = _copy(value, own_fields)
    return copied


def _copy(value: Any, own_fields: tuple[str, ...] = ()) -> Any:
    if isinstance(value, str):
        return secrets.for_players(value)
    if isinstance(value, tuple):
        return tuple(map(_copy, value)) if type(value) is tuple else value
    if isinstance(value, dict):
        return {key: _copy(one) for key, one in value.items()}
    if not isinstance(value, Struct):
        return value
    if isinstance(value, Character):
        fields = PUBLIC[Character] + own_fields
    else:
        fields = PUBLIC.get(type(value), value.__struct_fields__)
    return type(value)(**{name: _copy(getattr(value, name)) for name in fields})
