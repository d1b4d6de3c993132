"""Taking values out of a game's file, with a note of each mistake (G10)."""

import difflib
import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from rules.core.limits import check_values
from rules.own.toml_lines import Place
from rules.refusal import Refusal, within
from rules.shared.names import MAX_NAME
from rules.words import MAX_NUMBER, first_few, folded, shortened

S = TypeVar("S", bound=str)


class Fault(Struct, frozen=True):
    place: Place
    cause: str


def nearest(typed: str, words: Iterable[str]) -> str:
    """The end of a sentence about a wrong word."""
    known = {folded(word): word for word in words}
    if near := difflib.get_close_matches(folded(typed[:MAX_NAME]), known, 1):
        return f"; did you mean {known[near[0]]}?"
    return f"; here there can be {first_few(list(known.values()), 12)}." if known else "."


class Part:
    """A value of the file, which may be missing. A mistake is noted, and something harmless stands in for it."""

    def __init__(self, value: object, place: Place, faults: list[Fault]) -> None:
        self.value, self.place, self.faults = value, place, faults

    def __bool__(self) -> bool:
        return self.value is not None

    def fault(self, cause: str) -> None:
        self.faults.append(Fault(self.place, cause))

    def _must_be(self, what: str) -> None:
        self.fault(f"It must be {what}." if self else f"It is missing, and must be {what}.")

    def named(self, most: int = MAX_NUMBER) -> dict[str, "Part"]:
        """A table whose keys are the writer's own."""
        if not isinstance(self.value, dict):
            if self:
                self._must_be("a table, such as { Name = 1 }")
            return {}
        if len(self.value) > most:
            self.fault(f"There can be at most {most}, and there are {len(self.value):,}.")
        return {key: Part(one, (*self.place, key), self.faults) for key, one in list(self.value.items())[:most]}

    def fields(self, *keys: str) -> dict[str, "Part"]:
        """A table with these keys, in any letter case."""
        found = {key: Part(None, (*self.place, key), self.faults) for key in keys}
        for key, part in self.named().items():
            if key.lower() not in found:
                part.fault(f"There is no such key{nearest(key, keys)}")
                # What is wrong with the key that was meant would only say it again.
                for meant in difflib.get_close_matches(key.lower(), keys, 1):
                    found[meant] = found[meant] or part
            elif found[key.lower()] and str(found[key.lower()].place[-1]).lower() == key.lower():
                part.fault("It is given twice.")
            else:
                found[key.lower()] = part
        return found

    def listed(self, most: int = MAX_NUMBER, *, needed: bool = False) -> list["Part"]:
        if not isinstance(self.value, list) or (needed and not self.value):
            if self or needed:
                self._must_be("a list of one or more, in square brackets")
            return []
        if len(self.value) > most:
            self.fault(f"There can be at most {most}, and there are {len(self.value):,}.")
        return [Part(one, (*self.place, place), self.faults) for place, one in enumerate(self.value[:most])]

    def text(self, *, needed: bool = False) -> str:
        if not isinstance(self.value, str) or (needed and not self.value.strip()):
            if self or needed:
                self._must_be("some words in quotes")
            return ""
        try:
            check_values(self.value)
        except Refusal as refusal:
            self.fault(str(refusal))
        return self.value.strip()

    def name(self) -> str:
        name = " ".join(self.text(needed=True).split())
        if len(name) > MAX_NAME:
            self.fault(f"A name can have at most {MAX_NAME} characters, and this one has {len(name):,}.")
        elif re.search("[{}]", name):
            self.fault("A name cannot have braces in it.")
        return name

    def whole(self, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,18}", value.strip()):
            value = int(value)
        if type(value) is not int or abs(value) > 10**18:
            self._must_be("a whole number")
            return max(least, 0)
        try:
            return within(value, least, most, "It")
        except Refusal as refusal:
            self.fault(str(refusal))
            return max(least, 0)

    def flag(self) -> bool:
        if self and not isinstance(self.value, bool):
            self._must_be("true or false, without quotes")
        return self.value is True

    def word(self, words: Iterable[S]) -> S | None:
        typed, known = self.text(), {folded(word): word for word in words}
        if isinstance(self.value, str) and folded(typed) not in known:
            self.fault(f"It cannot be “{shortened(typed, 40)}”{nearest(typed, known.values())}")
        return known.get(folded(typed))
