"""The figures in a creature's prose that the rules can use: 'Speed defense as level 5', and 'ignores Armor'."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gmdesk.importing.findings import EntryWarnings, quoted
from rules.cypher.catalogue import ALL_ARMOR, POOLS, Pool
from rules.cypher.character.skill_names import members
from rules.cypher.records import Foe, FoeAttack
from rules.shared import names
from rules.words import folded

MOST_ATTACKS = 6

_TASKS = {f"{pool} defense": f"{pool}_defense_level" for pool in POOLS} | {"initiative": "initiative_level"}
_TASKS |= dict.fromkeys(("attack", "attacks", "attacking"), "attack_level")
_TASKS |= dict.fromkeys(("defends", "defend", "defense", "defenses"), "defense_level")
_TASKS |= dict.fromkeys(
    ("resists mental attacks", "resisting mental attacks", "mental defense"), "intellect_defense_level"
)

_HEADING = re.compile(r"\b(?:Modifications?|MODIFICATIONS?)\b ?:?|\b(?i:modifications?) ?:")
_NEXT_HEADING = re.compile(r"\n[A-Z][A-Za-z ]{2,20} ?:|\b(?:Combat|Interactions?|Uses?|Loot) ?:|\nCombat\n")
_AS_LEVEL = re.compile(r"\b(?:as|at) (?:if |a )?level ([0-9]{1,2})\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"\W*(?:when|whenever|while|if|unless|until|once|after|against|versus|vs|during|in|at|on|with|for|by|under|only|"
    r"from (?:hiding|surprise))\b",
    re.IGNORECASE,
)
_IGNORES = re.compile(
    r"\b(?:ignor(?:es?|ing)|bypass(?:es|ing)?|pierces|penetrates) (?:up to )?"
    r"(?:(?P<points>[0-9]{1,3}|one|two|three) (?:points? )?(?:of )?)?(?:all |any |the |a |their |its )?"
    r"(?:(?:target|foe|opponent)['’]s )?armou?r\b",
    re.IGNORECASE,
)
_DAMAGE = re.compile(
    r"\b([0-9]{1,4}) (?:additional )?(?:points?(?: of)? (?:(\w+) )?damage|(?:(\w+) )?damage|points?)\b", re.IGNORECASE
)
_SUFFERED = re.compile(
    r"\b(?:(?:it|they) takes? \d+ extra|it takes|attacks against|(?:not|n['’]t|never) ignore)", re.IGNORECASE
)
_MEANS = re.compile(
    r"(?:\b(?:its|their|his|her|a|the)|['’]s) (\w{3,20}) (?:also )?(?:inflicts?|deals?)\b", re.IGNORECASE
)


def armor_ignored(text: str) -> int:
    """The points of armor that a weapon's text says it ignores."""
    for sentence in _sentences(text):
        if (found := _IGNORES.search(sentence)) and not _SUFFERED.search(sentence):
            points = folded(found["points"] or str(ALL_ARMOR))
            return {"one": 1, "two": 2, "three": 3}.get(points) or int(points)
    return 0


def with_figures(foe: Foe, warnings: EntryWarnings) -> Foe:
    """A figure that the foe has already is kept, and so is all of its text."""
    text = re.sub("(?m)^• ", "", f"{foe.text}\n{foe.note}")
    levels: dict[str, Any] = {}
    for key, level in _task_levels(text, warnings):
        levels.setdefault(key, getattr(foe, key) or level)
    foe = replace(foe, **levels)
    for sentence in _sentences(text):
        if not _SUFFERED.search(sentence):
            for found in _IGNORES.finditer(sentence):
                foe = foe if found["points"] else _piercing(foe, sentence, found.start())
    return foe


def _sentences(text: str) -> list[str]:
    """A line that begins in lower case goes on from the one before, as in text from a PDF."""
    return [sentence[:1000] for sentence in re.split(r"(?<=[.!?])\s|\n", re.sub(r"\n(?=[a-z(])", " ", text))]


def _task_levels(text: str, warnings: EntryWarnings) -> Iterator[tuple[str, int]]:
    if heading := _HEADING.search(text):
        text = _NEXT_HEADING.split(text[heading.end() :], maxsplit=1)[0]
    for clause in (part for sentence in _sentences(text) for part in sentence.split(";")):
        # Tasks, their level, what follows it, the next level, and so on.
        tasks, *rest = _AS_LEVEL.split(clause.rpartition(": ")[2] if not heading else clause)
        for level, following in zip(rest[::2], rest[1::2], strict=True):
            named = members(re.sub(r"(?i)^\W*(?:(?:and|but|it|they|makes?) )*", "", tasks))
            keys = [_TASKS[task] for task in named if task in _TASKS]
            is_for_fights = keys or re.search(r"(?i)\b(?:attacks?|defen[sc]es?|defends|initiative)\b", tasks)
            is_conditional = _CONDITION.match(tasks) or _CONDITION.match(following.partition(",")[0]) or not keys
            if is_for_fights and is_conditional:
                said = quoted(f"{tasks.strip(' ,')} as level {level}{following.partition(',')[0]}", 120)
                warnings.append(f"{said} holds only at times, so it is left to you.")
            elif int(level):
                yield from ((key, int(level)) for key in keys)
            tasks = following.partition(",")[2] if re.match(r" (?:due|because|thanks)", following) else following


def _pool(word: str | None) -> Pool | None:
    return next((pool for pool in POOLS if pool == folded(word or "")), None)


def _piercing(foe: Foe, sentence: str, at: int) -> Foe:
    """With the damage that is named last before `at` as an attack, or with its plain attack ignoring armor."""
    amounts = list(_DAMAGE.finditer(sentence[:at]))
    into = _pool(amounts[-1][2] or amounts[-1][3]) if amounts else None
    is_plain = re.match(r"(?i)damage(?: inflicted)? ?:", sentence) and len(amounts) <= 1
    if is_plain or re.match(r"(?i)(?:\w+: )?(?:all )?(?:of )?(?:its|their|his|her) attacks $", sentence[:at]):
        foe = replace(foe, pierce=True)
        if not into:
            return foe
    if not amounts or len(foe.attacks) >= MOST_ATTACKS:
        return foe
    damage, into = int(amounts[-1][1]), into or "might"
    if any((attack.damage, attack.into) == (damage, into) for attack in foe.attacks):
        return foe
    rolled = re.search(r"(Might|Speed|Intellect) defense", sentence)
    usual: Pool = "intellect" if into == "intellect" else "speed"
    means = _MEANS.search(sentence[:at])
    name = "Past armor" if into == "might" else f"{into.capitalize()} damage"
    if means and folded(means[1]) not in folded(f"{foe.name} creature"):
        name = means[1].capitalize()
    attack = FoeAttack(
        name=names.untaken(name, {folded(other.name) for other in foe.attacks}),
        damage=damage,
        defense=_pool(rolled and rolled[1]) or usual,
        into=into,
        pierce=True,
        ranged=bool(re.search(r"(?:short|long) (?:range|distance)", sentence)),
    )
    return replace(foe, attacks=(*foe.attacks, attack))
