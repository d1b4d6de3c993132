"""What a game says about the things that its characters carry."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rules.core.table import Item


class Findable(Struct, frozen=True):
    """A kind of item that comes from the game's own list."""

    kind: str
    listed: Callable[[Any], Sequence[Item]]
    """It is given the game."""
    form: Callable[..., Any]
    """It is given the form, the scene and `who` finds one."""


def _as_it_is(item: Item) -> Item:
    return item


class ItemRules(Struct, frozen=True):
    keys: Mapping[str, tuple[str, ...]]
    """The kinds of item, each with the fields that mean something."""
    checked: Callable[[Item], Item] = _as_it_is
    """An item that was typed or imported, as it is stored. It may refuse."""
    findable: Findable | None = None
