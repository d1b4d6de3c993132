"""The skills that a name as players write it stands for: 'All tasks involving lies or trickery' is deception."""

import re

from rules.words import folded

_EXCEPTION = re.compile(
    r"\([^()]*\)|[,;]? (?:but not|but|except|other than|excluding|not including) .*|, \w+ or otherwise"
)
_LIST_IN_BRACKETS = re.compile(r"\((?:including|such as|like|e\.g\.,?) ([^()]*)\)")
_SEPARATOR = re.compile(r" ?[,;/&] ?(?:(?:and|or) )?| (?:and/or|and|or|including|such as) ")
_TASK = r"(?:tasks?|actions?|rolls?|checks?|skills?|activities|attempts?)"
_OPENING = re.compile(
    rf"^(?:(?:all|any|other|either) )*(?:(?:{_TASK}|anything|interactions(?= involving)) (?:that |which )?"
    r"(?:involving|involves?|(?:related|relating|pertaining|relates?) to|requiring|requires?|having to do with"
    r"|to|of) )?"
)
_ENDING = re.compile(rf"(?:[- ](?:related|based))?(?: {_TASK})?$")
_QUALIFIERS = {"might", "speed", "intellect", "light", "medium", "heavy", "melee", "ranged", "bladed", "bashing"}
_QUALIFIERS |= {"pleasant", "positive", "physical", "mental"}
"""Words that share the noun of the member after them, as in 'Might and Speed defense'."""
_NEED_AN_OBJECT = {"identifying", "understanding", "using", "repairing", "finding", "remembering", "training"}
_NEED_AN_OBJECT |= {"overcoming", "resisting", "detecting", "assessing", "making", "building", "operating"}
_LEAD = re.compile(
    r".* (?:of|against|through|to) |(?:resisting|detecting|ignoring|overcoming|recognizing|identifying|assessing) "
)
"""What holds for the next member too: 'resisting fear or intimidation' is no training in intimidation."""
_USUAL_NAMES = {
    "intimidation": "intimidate|intimidating(?: others| people| another creature)?",
    "persuasion": "persuading|persuade|persuading others",
    "deception": "deceiving|deceive|deceit|lies|lie|telling lies",
    "perception": "perceiving|perceive",
    "stealth": "sneak|being stealthy",
    "balancing": "balance",
    "climbing": "climb",
    "jumping": "jump",
    "running": "run",
    "swimming": "swim",
    "disguise": "disguises|disguising",
    "social": "social interactions?|social situations",
    "pleasant interaction": "(?:pleasant|positive)(?: social)? interactions?",
    "noticing details": "noticing (?:small|minor) details",
    "initiative": "determining initiative",
}
CONDITION = re.compile(r"[ (](?:when|whenever|while|if|unless|during|only|underwater|involving|related to)\b")
_WHERE = r" \(?(?:in|at|on|with|against|among|towards?) (?!(?:a )?shield)"


def has_condition(name: str) -> bool:
    """'Persuasion and deception when dealing with children' is training in neither plain skill."""
    parts = [_bare(part) for part in _SEPARATOR.split(" ".join(folded(name).split()))]
    skill, *where = re.split(_WHERE, parts[-1], maxsplit=1)
    return any(map(CONDITION.search, parts)) or (bool(where) and _usual(skill) in _USUAL_NAMES)


def members(name: str) -> list[str]:
    """In lower case, under the names that the rules use. What the name makes an exception of is left out."""
    if has_condition(name):
        return [" ".join(folded(name).split())]
    text = _LIST_IN_BRACKETS.sub(r", \1", " ".join(folded(name).split()).replace("defence", "defense"))
    text = _EXCEPTION.sub("", text).replace("and/or", "or")
    parts = [_bare(part) for part in _SEPARATOR.split(text)]
    parts = [part for part in parts if part not in ("", "etc", "so on", "the like")]
    for place in range(1, len(parts)):
        lead = _LEAD.match(parts[place - 1])
        if lead and not re.match(r"\w+ing\b|.* defense$|initiative", parts[place]) and not _LEAD.match(parts[place]):
            parts[place] = lead[0] + parts[place]
    for place in reversed(range(len(parts) - 1)):
        first, _, rest = parts[place + 1].partition(" ")
        shares_noun = parts[place] in _QUALIFIERS and first in _QUALIFIERS
        shares_object = parts[place] in _NEED_AN_OBJECT and first.endswith("ing")
        if rest and (shares_noun or shares_object):
            parts[place] += f" {rest}"
    return list(dict.fromkeys(map(_usual, parts)))


def _bare(part: str) -> str:
    return _ENDING.sub("", _OPENING.sub("", part.strip(" .:")))


def _usual(member: str) -> str:
    return next((usual for usual, others in _USUAL_NAMES.items() if re.fullmatch(others, member)), member)
