"""A difficulty as the number to reach, or as its level (C1)."""

import re

from rules.core.form import Form
from rules.cypher.character.skills import STEP
from rules.words import whole

HIGHEST_LEVEL = 10


def read_difficulty(text: str) -> int:
    """A plain number is the number to reach, and one after an L is a level.

    >>> read_difficulty("4"), read_difficulty("L4")
    (4, 12)
    """
    if level := re.fullmatch(r"[Ll]([0-9]+)", text.strip()):
        return STEP * whole(level[1], "A level")
    return whole(text, "A difficulty that is no level, such as L4,")


def ask_difficulty(form: Form, *, gm_only: bool = False) -> int:
    steps = range(0, STEP * HIGHEST_LEVEL + 1, STEP)
    return form.number("difficulty", "Difficulty", 3 * STEP, 0, 99, steps=steps, per_level=STEP, gm_only=gm_only)
