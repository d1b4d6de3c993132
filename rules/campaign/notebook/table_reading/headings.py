"""What a table's title and the headings of its columns say."""

import re

_DICE = r"[0-9]*(?:d(?:[0-9]+|%|f)|w[0-9]+)(?:k[hl][0-9]*)?(?:\s*[-+*]\s*(?:[0-9]*d)?[0-9]+)*"
_AMONG_WORDS = re.compile(rf"(?<![\w.]){_DICE}(?![\w%])", re.IGNORECASE)
_ONLY_DICE = re.compile(rf"(?:(?:roll|dice|die|/r)\b\W*)?\(?{_DICE}\)?(?:\s+(?:roll|result))?:?", re.IGNORECASE)

ROLL = ("roll", "rolls", "range", "dice", "die", "dice roll", "die roll", "total", "wurf")
WEIGHT = ("weight", "weights", "weighting", "chance", "chances", "odds", "probability", "frequency", "%", "percent")
LOW, HIGH = ("min", "from", "low", "start"), ("max", "to", "high", "end")
COUNTER = ("", "#", "no", "nr", "id", "number")
RESULT = ("result", "results", "entry", "outcome", "effect", "description", "text", "name", "names", "item", "event")


def bare(heading: str) -> str:
    return heading.strip(" *_`").removeprefix("# ")


def word(heading: str) -> str:
    """'Chance (%)' is 'chance'."""
    return re.sub(r"(?<=\w) ?\(?%\)?$", "", bare(heading).casefold().rstrip(".:"))


def dice_in(heading: str) -> str:
    found = _AMONG_WORDS.search(heading.replace("_", " "))
    return found[0] if found else ""


def is_only_dice(heading: str) -> bool:
    return bool(_ONLY_DICE.fullmatch(bare(heading).strip("[]")))


def is_for_ranges(heading: str) -> bool:
    return is_only_dice(heading) or word(heading) in ROLL


def is_known(cells: list[str]) -> bool:
    """Whether a row can only be the headings."""
    words = set(map(word, cells))
    has_ends = not words.isdisjoint(LOW) and not words.isdisjoint(HIGH)
    has_numbers = is_for_ranges(cells[0]) or not words.isdisjoint((*ROLL, *WEIGHT))
    return has_ends or (has_numbers and sum(map(bool, cells)) > 1)
