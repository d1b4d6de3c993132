"""Writing the log's sentences, and reading the words that users type."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeVar

from rules.refusal import Refusal

T = TypeVar("T")
Tone = Literal["plain", "name", "secret", "good", "bad", "accent"]

MAX_NUMBER = 1_000_000
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef]")

# Emphasis is marked with Unicode noncharacters, which actions may not contain, so users' text can never pose as markup.
MARKS: dict[Tone, str] = {"name": "\ufdd0", "secret": "\ufdd1", "good": "\ufdd2", "bad": "\ufdd3", "accent": "\ufdd4"}
END = "\ufdd5"
_ID = "\ufdd6"
_MENTIONED = re.compile("\ufdd6(-?[0-9]+)")
_TONES = {mark: tone for tone, mark in MARKS.items()}
_MARK = re.compile("[\ufdd0-\ufdd5]")
_SPAN = re.compile("([\ufdd0-\ufdd4])([^\ufdd5]*)\ufdd5|([^\ufdd0-\ufdd5]+)")


def mark(text: str, tone: Tone) -> str:
    return f"{MARKS[tone]}{text}{END}" if tone != "plain" else text


def mention(name: str, who: int, hidden: bool) -> str:
    """A name that carries its bearer's id, so that the log knows whom a line is about."""
    return mark(f"{name}{_ID}{who}", "secret" if hidden else "name")


def mentioned(marked: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(int(who) for who in _MENTIONED.findall(marked)))


def mentions_someone_hidden(marked: str) -> bool:
    return MARKS["secret"] in marked


def without_ids(marked: str) -> str:
    return _MENTIONED.sub("", marked)


def plain(marked: str) -> str:
    return _MARK.sub("", without_ids(marked))


def spans(marked: str) -> Iterator[tuple[str, Tone]]:
    for opener, inside, outside in _SPAN.findall(without_ids(marked)):
        yield (inside, _TONES[opener]) if opener else (outside, "plain")


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def shortened(text: str, most: int) -> str:
    """On one line, with a mark where it is cut."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def terms(parts: Iterable[tuple[int, str]]) -> str:
    """The tail of a sum: ' + 3 light − 1 armor'."""
    return "".join(f" {'+' if amount > 0 else '−'} {abs(amount)} {why}" for amount, why in parts if amount)


def spaced(identifier: str) -> str:
    return identifier.replace("_", " ").replace("-", " ")


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    return "-".join(folded(text).replace("_", " ").replace("-", " ").split())


def whole(text: str, what: str) -> int:
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", digits):
        raise Refusal(f"{what} must be a whole number, not “{text}”.")
    if abs(int(digits)) > MAX_NUMBER:
        raise Refusal(f"{what} cannot be beyond {MAX_NUMBER:,}.")
    return int(digits)


def yes(text: str, what: str) -> bool:
    if folded(text) not in ("yes", "no"):
        raise Refusal(f"{what} must be yes or no, not “{text}”.")
    return folded(text) == "yes"


def find(typed: str, named: Iterable[tuple[str, T]]) -> T | None:
    """The thing called `typed`, or that alone starts so. Case is ignored, and '-' may stand for a space."""
    candidates = list(named)
    exact, loose = folded(typed.strip()), slug(typed)
    for name, thing in candidates:
        if folded(name) == exact:
            return thing
    for hits in (
        [pair for pair in candidates if loose and slug(pair[0]) == loose],
        [pair for pair in candidates if exact and folded(pair[0]).startswith(exact)],
        [pair for pair in candidates if loose and slug(pair[0]).startswith(loose)],
    ):
        if any(thing != hits[0][1] for _, thing in hits):
            raise Refusal(f"“{typed}” could be {_some(name for name, _ in hits)}.")
        if hits:
            return hits[0][1]
    return None


def pick(typed: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """As `find`, but a miss is refused with what there is to choose from."""
    candidates = list(named)
    found = find(typed, candidates)
    if found is None:
        hint = f": try {_some(name for name, _ in candidates)}" if candidates else ""
        raise Refusal(f"There is no {what} “{typed}”{hint}.")
    return found


def one_of(typed: str, options: Iterable[str], what: str) -> str:
    return pick(typed, ((option, option) for option in options), what)


def first_few(words: Sequence[str], most: int) -> str:
    """A list that says how many it leaves out."""
    if len(words) <= most:
        return listed(words)
    return listed([*words[:most], f"{len(words) - most:,} more"])


def _some(names: Iterable[str], most: int = 12) -> str:
    unique = list(dict.fromkeys(names))
    if len(unique) > most:
        unique = [*unique[:most], "another"]
    return listed(unique, "or")
