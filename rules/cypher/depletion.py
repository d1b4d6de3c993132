"""Artifacts, which may deplete with each use (C30)."""

import re

from msgspec.structs import replace

from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Character, Item, Roll
from rules.dice.faces import told
from rules.refusal import Refusal
from rules.shared.belongings import items
from rules.words import dotted, folded, mark

AUTOMATIC = "automatic"
MOST_SIDES = 1000
_NEVER = ("", "-", "–", "—", "none", "never")
_CHANCE = r"(?:1 ?[-–] ?)?(?P<most>\d{1,4}) ?in ?(?:1?d)?(?P<sides>\d{1,4}|%)(?: ?\(.*\))?\.?"


def _chance(text: str) -> tuple[int, int]:
    """The highest face that depletes, and the die's sides."""
    found = re.fullmatch(_CHANCE, folded(" ".join(text.split())))
    if not found:
        raise Refusal(f"A depletion is written like “1 in d20”, or is automatic or none, not “{text}”.")
    most, sides = int(found["most"]), 100 if found["sides"] in ("%", "00") else int(found["sides"])
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"A depletion's die has 2 to {MOST_SIDES:,} sides, not {sides}.")
    if not 1 <= most <= sides:
        raise Refusal(f"A d{sides} has no face {most}, so the depletion cannot be “{text}”.")
    return most, sides


def tidy(text: str) -> str:
    """As it is stored: '1 in d20', 'automatic', or nothing for one that never depletes."""
    word = folded(text.strip())
    if word in _NEVER:
        return ""
    if word == AUTOMATIC:
        return AUTOMATIC
    most, sides = _chance(text)
    return f"{most} in d{sides}"


def checked(item: Item) -> Item:
    return replace(item, depletion=tidy(item.depletion))


def use(play: Play, character: Character, artifact: Item) -> None:
    items.require_working(character, artifact)
    if _roll(play, character, artifact):
        items.swap(play, character.id, artifact, replace(artifact, broken=True))


def _roll(play: Play, character: Character, artifact: Item) -> bool:
    """Log a use of it, and say whether that depletes it."""
    depletes, working = False, ""
    if artifact.depletion == AUTOMATIC and not artifact.unbreakable:
        depletes, working = True, "depletion automatic"
    elif artifact.depletion and not artifact.unbreakable:
        most, sides = _chance(artifact.depletion)
        face, dice = play.dice.keep_one(1, sides)
        depletes, working = face <= most, f"{told(dice, play.dice.typed)} against depletion {artifact.depletion}"
        shown = Roll(
            title=f"{character.name} uses {artifact.name}",
            dice=dice,
            meaning="Depleted" if depletes else "It holds",
            tone="bad" if depletes else "good",
            total=face,
            success=not depletes,
            stakes=f"depletion {artifact.depletion}",
        )
        play.show(shown, None if artifact.unidentified else "", test=False)
    fate = f", and it is {mark('depleted', 'bad')}" if depletes else ""
    public = Wording(f"{character.mention} uses {artifact.told}{fate}.") if artifact.unidentified else None
    detail = dotted(artifact.level and f"level {artifact.level}", working)
    play.announce(f"{character.mention} uses {artifact.name}{fate}.", detail, public=public)
    return depletes
