"""Actions: the one way in. Each is declared once, and its typed line is derived from the declaration."""

import re
from typing import Annotated, ClassVar

import msgspec
from msgspec import Struct

from rules.play import Play
from rules.refusal import Refusal
from rules.table import Character, Combatant, Foe
from rules.words import MAX_NUMBER

MAX_TEXT = 20_000

# Ids, which a typed line gives as names.
Anyone = Annotated[int, Combatant]
Pc = Annotated[int, Character]
Enemy = Annotated[int, Foe]

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef]")


class Action(Struct, frozen=True, kw_only=True):
    """The docstring of a subclass is its help. A field `extras: dict[str, str]` takes the line's other keys."""

    verb: ClassVar[str]
    words: ClassVar[tuple[str, ...]] = ()
    """The fields that a line gives by position."""
    prose: ClassVar[bool] = False
    """Whether the last of them takes all the remaining words."""

    def apply(self, play: Play) -> None:
        raise NotImplementedError

    @property
    def label(self) -> str:
        """Completes 'Undo …'."""
        return self.verb


def check_values(value: object) -> None:
    """Refuse text and numbers that the log or a save could not hold, however deep in an action they are."""
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise Refusal(f"A text can have at most {MAX_TEXT:,} characters, and this one has {len(value):,}.")
        if found := UNPRINTABLE.search(value):
            raise Refusal(f"Text cannot contain the unprintable character U+{ord(found[0]):04X}.")
    elif isinstance(value, int):
        if abs(value) > MAX_NUMBER:
            raise Refusal(f"A number cannot be beyond {MAX_NUMBER:,}.")
    elif isinstance(value, Struct):
        check_values(msgspec.structs.astuple(value))
    elif isinstance(value, dict):
        check_values(tuple(value.items()))
    elif isinstance(value, tuple | list):
        for part in value:
            check_values(part)
