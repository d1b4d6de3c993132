"""What the items of a Foundry VTT character add to its rolls."""

import re
from typing import Any

from gmdesk.importing.findings import EntryWarnings, cleaned
from rules.cypher.character.skill_names import has_condition, members
from rules.cypher.character.skills import GROUPS, STEP, skill_id
from rules.cypher.records import Training
from rules.words import MAX_NUMBER

RATINGS = {"trained": 1, "specialized": 2, "inability": -1}
"""In steps."""
MOST_ASSETS = 2

_TRAINING: dict[int, Training] = {1: "trained", 2: "specialized", -1: "struggles"}
_SHIELD = re.compile(r"-(with|without)-(?:a-)?shield$")


def dig(value: object, *paths: str) -> Any:
    """The first of these dotted paths that leads to something."""
    for path in paths:
        found = value
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        if found is not None:
            return found
    return None


def word(fields: object, *paths: str) -> str:
    return cleaned(dig(fields, *paths)).lower()


def roll_settings(fields: object) -> object:
    return dig(fields, "settings.rollButton", "rollButton")


def signed_figure(value: object, what: str, warnings: EntryWarnings) -> int:
    if re.fullmatch(r"-[0-9]{1,6}", cleaned(value)):
        return max(int(cleaned(value)), -MAX_NUMBER)
    return warnings.optional(value, what)


def roll_bonus(name: str, fields: object, warnings: EntryWarnings, *, with_steps: bool = True) -> int:
    """What an item's roll button adds beside any training: its assets, its bonus and its further steps."""
    roll = roll_settings(fields)
    steps = signed_figure(dig(roll, "additionalSteps"), f"The steps of {name}", warnings) if with_steps else 0
    if word(roll, "stepModifier") == "hindered":
        steps = -steps
    assets = min(warnings.optional(dig(roll, "assets"), f"The assets of {name}"), MOST_ASSETS)
    if any(word(roll, f"effort{place}") not in ("", "0") for place in (1, 2, 3)):
        warnings.append(f"The effort set for {name} is left out: choose it with each roll.")
    if word(roll, "freeEffort") not in ("", "0"):
        warnings.append(f"The free effort of {name} is left out: add it as a bonus when you spend effort on it.")
    if word(roll, "macroUuid"):
        warnings.append(f"The macro of {name} is left out.")
    return STEP * (steps + assets) + signed_figure(dig(roll, "bonus"), f"The bonus of {name}", warnings)


class Skills:
    """Training from two sources is specialized, and an inability cancels one step (C2)."""

    def __init__(self) -> None:
        self.bonuses: dict[str, int] = {}
        self._trained: dict[str, int] = {}
        self._unable: dict[str, None] = {}
        self._variants: set[str] = set()

    def add(self, name: str, steps: int, bonus: int, *, is_initiative: bool = False) -> list[str]:
        """Returns the skills that the name stands for."""
        skills = [skill_id(member) for member in members(name)] or [skill_id(name)]
        # A member beside its own group would count as a second training.
        covered = {member for skill in skills for member in GROUPS.get(skill, ())}
        skills = [skill for skill in skills if skill not in covered]
        if is_initiative and not has_condition(name):
            skills.append("initiative")
        for skill in dict.fromkeys(skills):
            self._add(skill, steps, bonus)
        return skills

    def _add(self, skill: str, steps: int, bonus: int) -> None:
        # The rules here ease a shield and light weapons by themselves.
        if shield := _SHIELD.search(skill):
            skill = skill[: shield.start()]
            self._variants.add(skill)
            bonus = max(bonus - STEP, 0) if shield[1] == "with" else bonus
        elif skill in ("light-weapons", "shield", "shields"):
            bonus = 0
        known = self._trained.get(skill, 0)
        if steps < 0:
            self._unable[skill] = None
        elif steps:
            self._trained[skill] = max(known, steps) if skill in self._variants else min(known + steps, 2)
        # Foundry rolls one item at a time, so the bonuses of two never add up.
        if bonus:
            self.bonuses[skill] = max(bonus, self.bonuses.get(skill, bonus))

    def steps(self, skill: str) -> int:
        return self._trained.get(skill, 0) - (1 if skill in self._unable else 0)

    def training(self) -> dict[str, Training]:
        return {skill: _TRAINING[steps] for skill in (*self._trained, *self._unable) if (steps := self.steps(skill))}

    def cancelled(self) -> list[str]:
        return [skill for skill in self._unable if skill in self._trained]
