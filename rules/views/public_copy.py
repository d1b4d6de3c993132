"""The players' copy of a record, built field by field, so that a new field is the GM's until it is listed."""

from collections.abc import Mapping
from functools import lru_cache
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
        return _with_only(value, PUBLIC[Character] + own_fields)
    return _remembered_copy(ThisOne(value))


def _with_only(record: Struct, fields: tuple[str, ...]) -> Struct:
    return type(record)(**{name: _copy(getattr(record, name)) for name in fields})


class ThisOne:
    """A key for one very record. Not every record can be hashed by its value."""

    def __init__(self, record: Struct) -> None:
        self.record = record

    def __hash__(self) -> int:
        return id(self.record)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ThisOne) and other.record is self.record


@lru_cache(maxsize=2000)
def _remembered_copy(key: ThisOne) -> Struct:
    """Records never change, and an action leaves nearly all of a party's items and abilities as they were."""
    return _with_only(key.record, PUBLIC.get(type(key.record), key.record.__struct_fields__))
