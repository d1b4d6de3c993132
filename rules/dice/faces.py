"""Where faces come from: the program, real dice, or a preview's trial. All take the same path (T4)."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from math import floor

from msgspec import Struct

from rules.refusal import Refusal
from rules.words import counted, whole

FATE = 0
MAX_DICE = 1000


class Die(Struct, frozen=True, array_like=True):
    sides: int
    """0 for a Fate die."""
    face: int
    kept: bool = True


def faces_of(sides: int) -> range:
    return range(1, sides + 1) if sides else range(-1, 2)


def die_name(sides: int) -> str:
    return f"d{sides or 'F'}"


def told(dice: Sequence[Die], typed: bool) -> str:
    """Dice for the log's arithmetic: 'typed 3d4 1, 3, 2'."""
    groups = []
    for sides, group in groupby(dice, lambda die: die.sides):
        faces = [str(die.face) if die.kept else f"({die.face})" for die in group]
        groups.append(f"{len(faces) if len(faces) > 1 else ''}{die_name(sides)} {', '.join(faces)}")
    return ("typed " if typed and dice else "") + "; ".join(groups)


def read_faces(text: str) -> tuple[int, ...]:
    """Percentile dice show 100 as 00."""
    return tuple(100 if face == "00" else whole(face, "A face") for face in re.split(r"[\s,;]+", text) if face)


class Dice:
    typed = False

    def __init__(self) -> None:
        self._unlogged: list[int] = []

    def _face(self, sides: int) -> int:
        raise NotImplementedError

    def roll(self, sides: int) -> int:
        face = self._face(sides)
        self._unlogged.append(face)
        return face

    def _roll_many(self, count: int, sides: int) -> list[int]:
        if count > MAX_DICE:
            raise Refusal(f"One roll can have at most {MAX_DICE:,} dice, and this one has {count:,}.")
        faces = [self._face(sides) for _ in range(count)]
        self._unlogged += faces
        return faces

    def several(self, count: int, sides: int) -> tuple[Die, ...]:
        return tuple([Die(sides, face) for face in self._roll_many(count, sides)])

    def keep_one(self, count: int, sides: int, *, lowest: bool = False) -> tuple[int, tuple[Die, ...]]:
        """Roll a pool for its highest or lowest face."""
        if count == 1:
            face = self.roll(sides)
            return face, (Die(sides, face),)
        faces = self._roll_many(count, sides)
        kept = faces.index(min(faces) if lowest else max(faces))
        return faces[kept], tuple([Die(sides, face, place == kept) for place, face in enumerate(faces)])

    def unlogged(self) -> tuple[int, ...]:
        """The faces drawn since the last log line."""
        faces, self._unlogged = tuple(self._unlogged), []
        return faces

    def has_more(self) -> bool:
        """Whether real dice have been typed that nothing has taken yet."""
        return False

    def waive(self) -> None:
        """The roll turned out to be unnecessary, so faces typed for it are no mistake."""

    def finish(self) -> None:
        """The action is over."""


class ProgramDice(Dice):
    def __init__(self, random: Callable[[], float]) -> None:
        super().__init__()
        self._random = random

    def _face(self, sides: int) -> int:
        return floor(self._random() * sides) + 1 if sides else floor(self._random() * 3) - 1


class UnwatchedDice(ProgramDice):
    """The same faces for a forecast, which has no log to keep them for."""

    def roll(self, sides: int) -> int:
        return floor(self._random() * sides) + 1 if sides else self._face(sides)

    def begin_turn(self, who: int) -> None:
        """For dice that several fights share."""


class RealDice(Dice):
    typed = True

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = faces
        self._needed = 0

    def _face(self, sides: int) -> int:
        self._needed += 1
        if self._needed > len(self._faces):
            # Play on with a dull face, so that the refusal can say how many are needed.
            return _dull(sides)
        face = self._faces[self._needed - 1]
        if face not in faces_of(sides):
            known = faces_of(sides)
            raise Refusal(f"A {die_name(sides)} has no face {face}: it shows {known[0]} to {known[-1]}.")
        return face

    def has_more(self) -> bool:
        return self._needed < len(self._faces)

    def waive(self) -> None:
        self._needed = len(self._faces)

    def finish(self) -> None:
        if self._needed != len(self._faces):
            needs = counted(self._needed, "face") if self._needed else "no dice"
            raise Refusal(f"This takes {needs}, not {len(self._faces)}.")


class TrialDice(Dice):
    """Every die of the first pool shows `face`, and `weights` says how likely each kept face is."""

    def __init__(self, face: int | None) -> None:
        super().__init__()
        self._shown = face
        self._pool: tuple[int, int, bool] | None = None
        self.drawn: tuple[Die, ...] = ()

    def _face(self, sides: int) -> int:
        self.drawn += (Die(sides, 0),)
        return self._shown or _dull(sides)

    def keep_one(self, count: int, sides: int, *, lowest: bool = False) -> tuple[int, tuple[Die, ...]]:
        self._pool = self._pool or (count, sides, lowest)
        result = super().keep_one(count, sides, lowest=lowest)
        self._shown = None
        return result

    @property
    def keeps_one(self) -> bool:
        """Whether the roll was of the kind that `weights` knows."""
        return self._pool is not None

    @property
    def keeps_lowest(self) -> bool:
        return self._pool is not None and self._pool[2]

    def weights(self) -> dict[int, Fraction]:
        assert self._pool
        count, sides, lowest = self._pool
        ranks = {face: sides + 1 - face if lowest else face for face in faces_of(sides)}
        return {face: Fraction(rank**count - (rank - 1) ** count, sides**count) for face, rank in ranks.items()}


def _dull(sides: int) -> int:
    return faces_of(sides)[(len(faces_of(sides)) - 1) // 2]
