"""The limits on text and numbers."""

import msgspec
from msgspec import Struct

from rules.core.table import Combatant
from rules.refusal import Refusal
from rules.words import MAX_NUMBER, UNPRINTABLE, spaced

MAX_TEXT = 20_000
MAX_LINE = 2 * MAX_TEXT
MAX_PAGE, MAX_ROW = 200_000, 2000
"""Characters of a page, and of a random table's row."""


def check_values(value: object, most_text: int = MAX_TEXT, most_number: int = MAX_NUMBER) -> None:
    """Refuse text and numbers that the log or a save could not hold, however deep in an action they are."""
    if isinstance(value, str):
        if len(value) > most_text:
            raise Refusal(f"A text can have at most {most_text:,} characters, and this one has {len(value):,}.")
        if found := UNPRINTABLE.search(value):
            raise Refusal(f"Text cannot contain the unprintable character U+{ord(found[0]):04X}.")
    elif isinstance(value, int):
        if abs(value) > most_number:
            raise Refusal(f"A number cannot be beyond {most_number:,}.")
    elif isinstance(value, Struct):
        check_values(msgspec.structs.astuple(value), most_text, most_number)
    elif isinstance(value, dict):
        check_values(tuple(value.items()), most_text, most_number)
    elif isinstance(value, tuple | list):
        for part in value:
            check_values(part, most_text, most_number)


def check_growth(before: Combatant, after: Combatant) -> None:
    """Refuse a text or number that has added up past its limit. One that an older save has past it may stay so."""
    for field in after.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if old is new:
            continue
        is_time = field.endswith("_at")
        if isinstance(new, str) and len(new) > max(MAX_TEXT, len(old)):
            raise Refusal(
                f"That would make the {spaced(field)} of {after.name} {len(new):,} characters long, "
                f"and a text can have at most {MAX_TEXT:,}."
            )
        if isinstance(new, int) and not is_time and abs(new) > max(MAX_NUMBER, abs(old or 0)):
            raise Refusal(f"That would take the {spaced(field)} of {after.name} beyond {MAX_NUMBER:,}.")
