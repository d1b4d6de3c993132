"""The numbers that stand before a row."""

import re
from functools import cache
from typing import NamedTuple

from rules.refusal import Refusal
from rules.words import shortened

Span = tuple[int | None, int | None]
"""None is an open end, as in '11+' and '3 or less'."""

_MONTH = "jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez"
_DATE = re.compile(rf"[0-9]+[-. ]+(?:{_MONTH})\w*|(?:{_MONTH})\w*[-. ]+[0-9]+|[0-9]+([-/.])[0-9]+\1[0-9]+.*", re.I)
_JOINING_WORDS = re.compile(
    r"\b(?:to|thru|through|or|and|up|less|more|under|over|lower|higher|below|above|bis)\b", re.I
)
_ODD_START = re.compile(r"[*_`(\[]*(?:[<>≤≥] ?[0-9]|[0-9]+ ?[^\w\s'’\".,:] ?[0-9]+(?![0-9]*[a-z])|[0-9]+ ?%)", re.I)
_LIST_MARK = r"\s*(?:,\s*(?:or |and )?|&| or | and )\s*"
_THOUSANDS = re.compile(r"(?<!99),[0-9]{3}(?![0-9])")


class Numbered(NamedTuple):
    spans: tuple[Span, ...]
    text: str
    mark: str = ""
    """What stands between the numbers and the words, if more than a space."""
    is_range: bool = False
    """It is written as no count of things would be."""

    @property
    def low(self) -> int:
        return self.spans[0][0] or 0

    @property
    def high(self) -> int:
        return self.low if self.spans[-1][1] is None else self.spans[-1][1]


@cache
def _span(signed: bool) -> str:
    number = rf"{'[-+−–]?' if signed else ''}[0-9]{{1,6}}"
    return (
        rf"(?:(≤|<=|≥|>=) ?)?({number})(?:\s*(?:[-‐‑‒–—−]|to|thru|through|\.\.\.?|…)\s*({number})"
        r"|(\+| or (?:more|higher|above|over)\b| and up\b)|( or (?:less|lower|below|under)\b))?"
    )


@cache
def _leading(signed: bool, lists: bool) -> re.Pattern[str]:
    more = f"(?:{_LIST_MARK}{_span(signed)}){{0,100}}" if lists else ""
    mark = r"\s*[.:)](?![0-9])|\s*[,;](?![0-9])|\s+[-–—](?=\s)|(?=\s)|$"
    return re.compile(
        rf"(?P<open>[*_`]{{0,3}})(?P<bracket>[(\[])?(?P<numbers>{_span(signed)}{more})(?(bracket)[)\]])"
        rf"(?P<close>[.:)]?(?P=open))?(?P<mark>{mark})\s*(?P<text>.*)".replace("[.:)]?(?P=open)", "[.:)]?[*_`]{1,3}"),
        re.IGNORECASE,
    )


def _number(digits: str) -> int:
    """Percentile dice write 100 as 00."""
    return {"00": 100, "000": 1000}.get(digits) or int(re.sub("[−–]", "-", digits))


def _spans(numbers: str, signed: bool) -> tuple[Span, ...]:
    spans: list[Span] = []
    for bound, low, high, more, less in re.findall(_span(signed), numbers, re.IGNORECASE):
        is_least, is_most = less or bound in ("≤", "<="), more or bound in ("≥", ">=")
        spans.append((None if is_least else _number(low), None if is_most else _number(high or low)))
    return tuple(spans)


def leading(line: str, *, signed: bool = False, lists: bool = True) -> Numbered | None:
    """Only dice that go below 0 make `signed` numbers a range: otherwise '-1 to hit' is a row's words."""
    found = _leading(signed, lists).fullmatch(line)
    if not found or _THOUSANDS.search(found["numbers"]):
        return None
    spans = _spans(found["numbers"], signed)
    # In '**1 Rain**' the emphasis belongs to the words.
    text = found["text"] if found["close"] else found["open"] + found["text"]
    is_range = any(None not in span and span[0] != span[1] for span in spans) or "," in found["numbers"]
    return Numbered(spans, text, found["mark"].strip() or (found["close"] or "").strip("*_`"), is_range)


def alone(cell: str, *, signed: bool = False) -> Numbered | None:
    found = leading(cell, signed=signed)
    return found if found and not found.text else None


def is_meant_as_one(cell: str) -> bool:
    """Whether a cell holds numbers and no words of a result, understood or not."""
    rest = _JOINING_WORDS.sub("", cell)
    has_only_numbers = re.search(r"\d", rest) and not re.search(r"[^\W\d_]", rest) and not cell.startswith("+")
    return bool(has_only_numbers or _DATE.fullmatch(cell))


def starts_oddly(line: str) -> bool:
    """As '1~3 Rain' does."""
    return bool(_ODD_START.match(line))


def not_understood(numbers: str, row: str) -> Refusal:
    if _DATE.fullmatch(numbers):
        why = f"“{numbers}” is a date, as a spreadsheet makes of 1-3. Format that column as text, and type it again"
    elif alone(numbers, signed=True):
        why = f"“{numbers}” has a sign. Name dice that go below 0, such as 2dF"
    elif numbers:
        why = f"“{shortened(numbers, 20)}” is no range. Write it as 5, 1-4, 1,2,3 or 11+"
    else:
        why = "it has no range. Give every row a range, or none"
    return Refusal(f"The row “{shortened(row, 40)}” cannot be read: {why}.")
