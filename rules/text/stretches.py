"""Which stretches of a text are secret (T27). Where two readings are both plausible, what either hides is hidden."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.text.stand_ins import CUT, MARK, STAND_IN, stand_in

_MARK = re.compile(r"%%(?:%(?!%))?")
_COMMENT_LINE = re.compile(r"(?:^|[\r\n])[ \t>]*(%% [^\r\n%]+)(?=[\r\n]|$)")
_COMMENT = re.compile(r"(?P<opens><!--)|--!?>")
_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[a-z][a-z0-9]*)(?P<rest>\s[^<>]{0,2000})?>", re.IGNORECASE)
_SECRET_CLASS = re.compile(r"""\bclass\s*=\s*(?:"[^"]*|'[^']*|)\bsecret\b""", re.IGNORECASE)
_ADDRESS = re.compile(r"""\bhref\s*=|\bsrc\s*=\s*(?:"[^"]*|'[^']*|\S*)[./]""", re.IGNORECASE)
_CALLOUT = re.compile(r">[ \t]*(\[![ \t]*(?:secret|gm)s?\b[^\]\r\n]{0,80}\][+-]?)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\ufeff?\s*---[ \t]*(?:\r\n?|\n)(|.*?[\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)", re.DOTALL)
_LINE_END = re.compile(r"\r\n?|\n")
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]|\Z")
_MAY_BE_CODE = re.compile(r"`|~~~|    |\t")
_SURVEYED = re.compile(rf"{_MARK.pattern}|<!--|--!?>|</?[a-zA-Z]")
_EMPTIED_LINE = re.compile(rf"^[ \t]*(?:[-*+]|\d+[.)])?[ \t]*{CUT}[ \t{CUT}]*(?:\n|\Z)", re.MULTILINE)


class Stretch(NamedTuple):
    start: int
    end: int


class _Code(NamedTuple):
    kind: str
    """The library's word: 'fence', 'code_block' (indented) or 'code_inline'."""
    end: int


class _Survey:
    """What the library makes of the whole text: which marks stand in code, and where each quotation ends."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.code_at: dict[int, _Code] = {}
        self._quotations: list[Stretch] = []
        if _MAY_BE_CODE.search(text) or _CALLOUT.search(text):
            self._parse()

    def _parse(self) -> None:
        from rules.text.parser import outline

        text = self._text
        line_ends = [found.start() for found in _LINE_END.finditer(text)] + [len(text)]
        # The library gives no place within a line, so each mark is made to carry its own.
        numbered = _SURVEYED.sub(lambda mark: mark[0] + stand_in(mark.start()), STAND_IN.sub(_blanked, text))
        for block in outline().parse(numbered):
            first, last = (block.map[0], block.map[1] - 1) if block.map else (0, 0)
            if block.type == "blockquote_open":
                self._quotations.append(Stretch(line_ends[first - 1] if first else 0, line_ends[last]))
            for token in block.children or [block]:
                places = [int(place) for place in STAND_IN.findall(token.content)]
                if not places or token.type not in ("fence", "code_block", "code_inline"):
                    continue
                if token.type == "code_inline":
                    closing = re.compile(f"(?<!`){token.markup}(?!`)|\\Z").search(text, places[-1])
                    end = closing.start() if closing else len(text)
                else:
                    lines = token.content.removesuffix("\n").count("\n")
                    end = line_ends[first + lines + (token.type == "fence")]
                self.code_at.update(dict.fromkeys(places, _Code(token.type, end)))

    def quotation_end(self, place: int) -> int:
        """Of the innermost one around this place. Without one, the end of the paragraph."""
        for quotation in reversed(self._quotations[: bisect_right(self._quotations, (place, len(self._text)))]):
            if place < quotation.end:
                return quotation.end
        blank = _BLANK_LINE.search(self._text, place)
        return blank.start() if blank else len(self._text)

    def literal_at(self, place: int) -> _Code | None:
        """Indented HTML is far more likely than code that shows it."""
        code = self.code_at.get(place)
        return code if code and code.kind != "code_block" else None


def _blanked(found: re.Match[str]) -> str:
    return "?" * len(found[0])


def front_matter(text: str) -> tuple[str, str]:
    """Its YAML, and the rest of the text."""
    found = _FRONT_MATTER.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def _enclosed(marks: Iterable[tuple[re.Match[str], int]], survey: _Survey, length: int) -> list[Stretch]:
    """Each mark comes with 1 if it opens a secret, -1 if it closes one, or 0 if it only opens a like tag inside."""
    found: list[Stretch] = []
    open_in: dict[_Code | None, list[int]] = {}
    for mark, step in marks:
        opened = open_in.setdefault(survey.literal_at(mark.start()), [])
        if step > 0 or (step == 0 and opened):
            opened.append(mark.start())
        elif step < 0 and opened:
            found.append(Stretch(opened.pop(), mark.end()))
            if mark.re is _COMMENT and opened:
                found.append(Stretch(opened[0], mark.end()))
                opened.clear()
    return found + [Stretch(opened[0], code.end if code else length) for code, opened in open_in.items() if opened]


def _html(text: str, survey: _Survey, in_page: bool) -> list[Stretch]:
    """Comments, and elements of the class 'secret' as Foundry writes them. In a page, tags with an address too."""
    comments = ((mark, 1 if mark["opens"] else -1) for mark in _COMMENT.finditer(text))
    found = _enclosed(comments, survey, len(text))
    by_name: dict[str, list[tuple[re.Match[str], int]]] = {}
    for tag in _TAG.finditer(text):
        step = -1 if tag["closes"] else 1 if _SECRET_CLASS.search(tag["rest"] or "") else 0
        by_name.setdefault(tag["name"].lower(), []).append((tag, step))
        if in_page and _ADDRESS.search(tag["rest"] or ""):
            found.append(Stretch(*tag.span()))
    for tags in by_name.values():
        found += _enclosed(tags, survey, len(text))
    return found


def _paired(marks: Sequence[re.Match[str]], end: int) -> list[Stretch]:
    """The last may be unclosed, and then goes on to `end`."""
    ends = [mark.end() for mark in marks[1::2]] + [end]
    return [Stretch(mark.start(), close) for mark, close in zip(marks[::2], ends, strict=False)]


def is_within(stretches: Sequence[Stretch], place: int) -> bool:
    """They are in order, and apart."""
    after = bisect_right(stretches, place, key=lambda stretch: stretch.start)
    return after > 0 and place < stretches[after - 1].end


def _marked(text: str, survey: _Survey, others: Sequence[Stretch]) -> list[Stretch]:
    """Between %% marks. A mark that is read wrongly would turn every later secret inside out."""
    marks = list(_MARK.finditer(text))
    by_code: dict[_Code | None, list[re.Match[str]]] = {}
    for mark in marks:
        by_code.setdefault(survey.code_at.get(mark.start()), []).append(mark)
    prose = by_code.pop(None, [])
    usual = _paired(prose, len(text))
    found = usual + [stretch for code, own in by_code.items() if code for stretch in _paired(own, code.end)]
    # In a diagram, a line that begins with a mark is a comment, even if that mark also closes another.
    found += [Stretch(*line.span(1)) for line in _COMMENT_LINE.finditer(text) if line.start(1) in survey.code_at]
    # A mark in a comment, a callout or the front matter may be no mark at all.
    outside: list[re.Match[str]] = []
    for mark in prose:
        if len(outside) % 2 or not is_within(others, mark.start()):
            outside.append(mark)
    found += _paired(outside, len(text))
    # And a stray backtick or an indent may have made code of a real one.
    lone = [(code, own[0].start()) for code, own in by_code.items() if code and len(own) % 2]
    if any(len(prose) % 2 or (code.kind != "fence" and is_within(usual, place)) for code, place in lone):
        found += _paired(marks, len(text))
    return found


def _merged(stretches: Iterable[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for stretch in sorted(stretches):
        if merged and stretch.start < merged[-1].end:
            merged[-1] = Stretch(merged[-1].start, max(merged[-1].end, stretch.end))
        else:
            merged.append(stretch)
    return merged


def find(text: str, in_page: bool = True) -> list[Stretch]:
    """In order and apart, each with its marks. Front matter is the first."""
    body = len(text) - len(front_matter(text)[1])
    found = [Stretch(0, body)] if body else []
    if not (MARK in text or "<" in text or "[!" in text):
        return found
    survey = _Survey(text)
    callouts = (Stretch(mark.start(1), survey.quotation_end(mark.start())) for mark in _CALLOUT.finditer(text))
    others = _merged([*found, *_html(text, survey, in_page), *callouts])
    return _merged([*others, *_marked(text, survey, others)])


def unmarked(secret: str) -> str:
    """A secret's own words, for the GM."""
    if callout := _CALLOUT.match(f">{secret}"):
        secret = secret[len(callout[1]) :]
    elif secret.startswith("<!--"):
        secret = secret[4:].removesuffix("-->")
    elif (tag := _TAG.match(secret)) and _SECRET_CLASS.search(tag["rest"] or ""):
        secret = _TAG.sub(lambda inner: "\n" if inner["name"].lower() in ("p", "br") else "", secret)
    return _MARK.sub("", secret)


def without_secrets(text: str) -> str:
    """With no gap to show where one was (T16)."""
    stretches = find(text, in_page=False)
    if not stretches:
        return text
    starts, ends = zip(*stretches, strict=True)
    kept = CUT.join(text[start:end] for start, end in zip((0, *ends), (*starts, len(text)), strict=True))
    kept = _EMPTIED_LINE.sub("", re.sub(rf"(?m)^[> \t]+(?={CUT})", "", kept))
    kept = re.sub(rf"(?m)^{CUT}[ {CUT}]*|[ ]{{0,9}}{CUT}(?=[ .,{CUT}]|$)", "", kept).replace(CUT, "")
    return re.sub(r"\n{3,}", "\n\n", kept).strip()
