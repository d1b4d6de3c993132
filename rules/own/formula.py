"""Dice notation in which braces hold names and whole numbers (G4)."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct

from rules.dice import notation, rolling
from rules.dice.expression import Expression, pools
from rules.dice.faces import RealDice
from rules.refusal import Refusal
from rules.words import slug, whole

TARGET = "target."
Values = Mapping[str, int]
"""By the key of each name."""


def key_of(name: str) -> str:
    """A name as a record stores it and a line types it: 'Hit points' is hit_points."""
    return slug(name).replace("-", "_")


class Name(Struct, frozen=True):
    sign: int
    key: str
    spelled: str


class Braces(Struct, frozen=True):
    names: tuple[Name, ...]
    number: int
    counts_dice: bool
    """Whether it stands before a d."""

    def value(self, values: Values) -> int:
        total = self.number
        for name in self.names:
            total += name.sign * values[name.key]
        return total

    def in_words(self, word_for: Callable[[Name], str]) -> str:
        parts = [f"{'+' if name.sign > 0 else '−'} {word_for(name)}" for name in self.names]
        if self.number or not parts:
            parts.append(f"{'+' if self.number >= 0 else '−'} {abs(self.number)}")
        words = " ".join(parts).removeprefix("+ ")
        return f"({words})" if len(parts) > 1 or self.counts_dice or words.startswith("−") else words


class Formula(Struct, frozen=True):
    around: tuple[str, ...]
    """The notation before, between and after its braces."""
    braces: tuple[Braces, ...]

    @property
    def names(self) -> list[Name]:
        return [name for braces in self.braces for name in braces.names]

    def has_no_dice_left(self, values: Values) -> bool:
        return any(braces.counts_dice and braces.value(values) < 1 for braces in self.braces)

    def expression(self, values: Values) -> Expression:
        return _expression(self.around, self._numbers(values))

    def rolls_dice(self, values: Values) -> bool:
        return any(pools(self.expression(values)))

    def number(self, values: Values) -> int:
        """Of one that has no dice."""
        return rolling.roll(self.expression(values), RealDice(()))[0]

    def filled_in(self, values: Values) -> str:
        """'2d6 + 1'"""
        text = _joined(self.around, [str(number) for number in self._numbers(values)])
        return re.sub(r"\+\s*-", "- ", re.sub(r"-\s*-", "+ ", text)).replace("-", "−")

    def in_words(self, word_for: Callable[[Name], str] = lambda name: name.spelled) -> str:
        """'2d6 + Grit'"""
        words = [braces.in_words(word_for) for braces in self.braces]
        if self.around == ("", ""):
            return words[0].removeprefix("(").removesuffix(")")
        return _joined(tuple(part.replace("-", "−") for part in self.around), words)

    def _numbers(self, values: Values) -> tuple[int, ...]:
        """A count of dice is at least 1."""
        return tuple([max(one.value(values), 1) if one.counts_dice else one.value(values) for one in self.braces])


def read(text: str) -> Formula:
    if len(text) > notation.MAX_LENGTH:
        raise Refusal(f"It can have at most {notation.MAX_LENGTH} characters, and has {len(text):,}.")
    parts = re.split(r"\{([^{}]*)\}", re.sub("[−–—]", "-", text.strip()))
    around, insides = tuple(parts[::2]), parts[1::2]
    if any("{" in part or "}" in part for part in around):
        raise Refusal("Its braces do not pair up.")
    if re.search(r"[\d}]\s*\{|\}\s*\d", text):
        raise Refusal("Braces stand for a number, so they need +, -, * or / between them and another.")
    counts = [bool(re.match(r"\s*[dw]\s*(?:[\d%f]|$)", after, re.IGNORECASE)) for after in around[1:]]
    return Formula(around, tuple(map(_braces, insides, counts)))


def _braces(inside: str, counts_dice: bool) -> Braces:
    signed = inside.strip()
    pieces = re.split(r"([+-])", signed if signed.startswith(("+", "-")) else f"+{signed}")
    names, number = [], 0
    for symbol, term in zip(pieces[1::2], map(str.strip, pieces[2::2]), strict=True):
        sign = 1 if symbol == "+" else -1
        if not term or re.search(r"[*/()]|^\d+\D", term):
            raise Refusal(f"“{{{inside}}}” can hold only names and whole numbers, joined by + and -.")
        if term.isdecimal():
            number += sign * whole(term, "A number")
        elif of_target := re.fullmatch(r"target\s*\.(.*)", term, re.IGNORECASE):
            names.append(Name(sign, TARGET + key_of(of_target[1]), f"target’s {of_target[1].strip()}"))
        else:
            names.append(Name(sign, key_of(term), term))
    return Braces(tuple(names), number, counts_dice)


def _joined(around: tuple[str, ...], fillings: list[str]) -> str:
    return around[0] + "".join(filling + after for filling, after in zip(fillings, around[1:], strict=True))


@lru_cache(maxsize=1024)
def _expression(around: tuple[str, ...], numbers: tuple[int, ...]) -> Expression:
    def within_the_pool(found: re.Match[str]) -> str:
        return f"{found['pool']}{min(int(found['kept']), int(found['count']))}"

    text = _joined(around, [str(number) for number in numbers])
    # A pool that has shrunk keeps all that it has.
    typed = notation.read(re.sub(r"(?i)(?P<pool>(?P<count>\d+)d\d+k[hl]?)(?P<kept>\d+)", within_the_pool, text))
    if typed.comment:
        raise Refusal(f"“{typed.comment}” is not dice notation.")
    return typed.expression
