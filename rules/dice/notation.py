"""Reading a roll as people type it, with the chat commands, labels and comments of other dice rollers (T6)."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.dice.expression import Expression
from rules.dice.grammar import expression_of, two_meanings
from rules.refusal import Refusal

MAX_LENGTH = 200

_SECRET_COMMANDS = "gmroll|gmr|gr|blindroll|broll|br|selfroll|sr"
CHAT_COMMAND = re.compile(rf"\s*[/!](?:(?P<secret>{_SECRET_COMMANDS})|publicroll|pr|roll|r)(?![a-z])", re.IGNORECASE)

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SYMBOLS = _FULL_WIDTH | str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_INLINE = re.compile(r"\[\[(.*)\]\](?:\{([^{}]*)\})?", re.DOTALL)
_LABEL = re.compile(r"(?<=[\w%!)\s])\[([^\[\]]*)\]")
_WORD = re.compile(r"(?<=\s)\(?([^\W\d_]+)")
_NOTATION_WORDS = re.compile(r"[dwxefhl]|df|[kdp][hl]?|r[or]?|cs|min?|max?|floor|ceil|round")
_ADVANTAGE = re.compile(r"\b(?:with )?(?:(adv|advantage)|dis|disadv|disadvantage)\b", re.IGNORECASE)
_INSTRUCTION = re.compile(
    r"\d|\b(?:drop|keep|re-?roll|explod|plus\b|minus\b|times\b|twice|double|half|halve|highest|lowest)", re.IGNORECASE
)


class TypedRoll(Struct, frozen=True):
    expression: Expression
    written: str
    """The dice and arithmetic alone."""
    comment: str = ""
    secret: bool = False


def parse(text: str) -> Expression:
    return read(text).expression


@lru_cache(maxsize=256)
def read(text: str) -> TypedRoll:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can have at most {MAX_LENGTH} characters, and this one has {len(text):,}.")
    text, comments, secret = text.translate(_SYMBOLS).strip(), [], False
    if inline := _INLINE.fullmatch(text):
        text = inline[1]
        comments.append(inline[2] or "")
    if command := CHAT_COMMAND.match(text):
        text, secret = text[command.end() :], bool(command["secret"])
    _refuse_repeats(text)
    comments += _LABEL.findall(text.partition("#")[0])
    text, _, after_hash = text.partition("#")
    dice, words = _dice_and_words(_LABEL.sub(" ", text).strip())
    if edges := _ADVANTAGE.findall(words):
        dice, words = _with_advantage(dice, edges), _ADVANTAGE.sub("", words)
    if _INSTRUCTION.search(words):
        raise Refusal(
            f"Cannot read the roll: “{words.strip()}” may be meant to change it. Write that in dice notation, "
            "with any label in brackets (1d8[cut]+1d6[fire]), or put # before a comment."
        )
    comment = ", ".join(filter(None, (" ".join(part.split()) for part in (*comments, words, after_hash))))
    return TypedRoll(_expression(dice), "".join(dice.split()), comment, secret)


def _refuse_repeats(text: str) -> None:
    if found := re.fullmatch(r"\s*([0-9]+)\s*#\s*(([0-9]*)([dw][0-9%f]+)(.*))", text, re.IGNORECASE):
        times, roll = int(found[1]), found[2].strip()
        added = f"({roll})+({roll})+…" if found[5].strip() else f"{times * int(found[3] or 1)}{found[4]}"
        raise two_meanings(text.strip(), f"{roll} each time for {times} separate rolls", f"{added} for their sum")


def _dice_and_words(text: str) -> tuple[str, str]:
    """Words after the dice are a comment, unless the whole is notation with odd spacing."""
    for word in _WORD.finditer(text):
        if not _NOTATION_WORDS.fullmatch(word[1].lower()):
            try:
                _expression(text)
            except Refusal:
                return text[: word.start()], text[word.start() :]
            break
    return text, ""


def _with_advantage(dice: str, edges: list[str]) -> str:
    """Each of `edges` is empty for a disadvantage. One of each cancels."""
    if any(edges) and not all(edges):
        return dice
    keep = "kh1" if all(edges) else "kl1"
    changed, found = re.subn(r"(?i)(?<![\w])1?\s*[dw]\s*20(?=\s*(?:[-+*/)<>=]|$))", f"2d20{keep}", dice, count=1)
    if not found:
        raise Refusal(f"Advantage and disadvantage need a single d20. For other dice, write as in 2d6{keep}.")
    return changed


def _expression(dice: str) -> Expression:
    dice = dice.lower().strip()
    if not dice:
        raise Refusal("Say what to roll, such as 2d6+1.")
    if re.search(r"\d\s+\d", dice):
        raise Refusal(f"“{dice}” has two numbers with nothing between them.")
    if apart := re.search(r"(?<=[dw])\s*(?:\d+|%|f)!*(\s+)d\s*(\d+)", dice):
        before, after = dice[: apart.start(1)], dice[apart.end(1) :]
        dropping = f"{before}dl{apart[2]}{dice[apart.end() :]}"
        raise two_meanings(dice, f"{before}+{after} for a further die", f"{dropping} for dropping {apart[2]}")
    # No dice roller lets a space stand before the x that explodes.
    dice = re.sub(r"\sx\s*(?=[\d(])", "*", dice)
    return expression_of("".join(dice.split()))
