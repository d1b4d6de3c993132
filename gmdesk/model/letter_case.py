"""Files that people type: letter case does not matter in keys, or in the words that a field chooses from."""

from typing import Any

_CHOICES = {"pool", "kind", "reach", "size", "edges", "of", "when", "on", "defense", "into", "distance", "state", "key"}
_FREE_KEYS = {"treated", "answers"}


def lowered(value: Any, key: str = "") -> Any:
    if isinstance(value, list):
        return [lowered(one, key) for one in value]
    if isinstance(value, dict) and key not in _FREE_KEYS:
        return {name.lower(): lowered(held, name.lower()) for name, held in value.items()}
    return value.strip().lower() if isinstance(value, str) and key in _CHOICES else value
