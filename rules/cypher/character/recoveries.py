"""The recoveries that a character has in a day (C16)."""

from msgspec import Struct

from rules.cypher.records import Character


class Slot(Struct, frozen=True):
    name: str
    minutes: int


SLOTS = (Slot("one action", 0), Slot("ten minutes", 10), Slot("one hour", 60), Slot("ten hours", 600))
MOST_OF_A_LENGTH = 7


def slots(character: Character) -> tuple[Slot, ...]:
    quick = character.one_action_recoveries
    if character.having("no_quick_recovery"):
        quick -= 1
    counts = (quick, character.ten_minute_recoveries, 1, 1)
    return tuple(slot for slot, count in zip(SLOTS, counts, strict=True) for _ in range(min(count, MOST_OF_A_LENGTH)))


def slots_left(character: Character) -> tuple[Slot, ...]:
    return slots(character)[character.recoveries_used :] or SLOTS[-1:]
