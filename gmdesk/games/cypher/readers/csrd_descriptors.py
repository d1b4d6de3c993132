"""The pools and skills in a descriptor's prose. Only a sentence that can mean one thing is read."""

import re

from rules.core.effects import Effect
from rules.cypher.character import skills

_POOL = r"your (might|speed|intellect) pool"
_POOL_CHANGE = re.compile(rf"(?:([+-][0-9]{{1,2}}) to )?{_POOL}")
_POOLS = re.compile(rf"[+-][0-9]{{1,2}} to {_POOL}(?:,? and (?:[+-][0-9]{{1,2}} to )?{_POOL})*")
_POINTS_TO_SHARE = re.compile(r", and [0-9]+ additional points to divide.*")

_TASKS = r"(?:tasks?|actions?|rolls?|interactions)"
_ABOUT = rf"(?:{_TASKS} (?:involving|that involves?|related to|relating to) )?"
_SKILLS = rf"(?:all |any )?{_ABOUT}(?P<skills>.+?)(?:-related|-based)?(?: (?:tasks?|actions?|rolls?))?"
_WORDINGS = {
    "trained": re.compile(rf"you(?:'re| are) trained in {_SKILLS}"),
    "struggles": re.compile(rf"{_SKILLS} (?:is|are) hindered"),
}
_EXPLANATION = re.compile(r" \(to determine [^()]*\)")
_OTHER_NAMES = {
    "balance": "balancing",
    "lies": "deception",
    "pleasant social interaction": "pleasant-interaction",
    "pleasant social interactions": "pleasant-interaction",
    "positive social interaction": "pleasant-interaction",
    "positive social interactions": "pleasant-interaction",
    "social interaction": "social",
}
_KNOWN = {*skills.COMMON, *skills.AUTOMATIC, "disguise", "tracking", "hunting", "foraging", "history", "geography"}


def effects_of(name: str, text: str) -> tuple[list[Effect], bool]:
    """The effects of one characteristic, and whether they are all of it."""
    text = " ".join(text.lower().replace("’", "'").replace("−", "-").replace("–", "-").split()).rstrip(".")
    if name.lower() in ("skill", "skills", "inability"):
        # What comes before the last sentence is color. A sentence after the rule would be an exception to it.
        *earlier, last = text.split(". ")
        found = _skills(_EXPLANATION.sub("", last))
        return found, bool(found) and not any("trained" in one or "hindered" in one for one in earlier)
    fixed = _POINTS_TO_SHARE.sub("", text)
    if not _POOLS.fullmatch(fixed):
        return [], False
    effects, amount = [], 0
    for given, pool in _POOL_CHANGE.findall(fixed):
        amount = int(given or amount)
        effects.append(Effect(kind="pool", of=(pool,), amount=amount))
    return effects, fixed == text


def _skills(sentence: str) -> list[Effect]:
    for kind, wording in _WORDINGS.items():
        if found := wording.fullmatch(sentence):
            # Being trained in one thing or another is a choice, unless the words are "tasks involving".
            is_choice = kind == "trained" and " or " in sentence and "involv" not in sentence
            words = re.split(r",? (?:and|or) |, ", found["skills"])
            named = tuple(dict.fromkeys(_OTHER_NAMES.get(word) or skills.skill_id(word) for word in words))
            if _KNOWN.issuperset(named) and not is_choice:
                return [Effect(kind=kind, of=named)]
    return []
