"""What the rules need to know of a page's text: its secrets, its front matter and its tags."""

import re
from collections.abc import Iterable

from rules.core.limits import UNPRINTABLE
from rules.text import front_matter
from rules.words import folded

SECRET_MARK = "%%"
SECRET = re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL)
PICTURE_OR_LINK = re.compile(r"(?P<picture>!?)\[(?P<label>[^\[\]\n]*)\]\((?P<address>(?:[^()\n]|\([^()\n]*\))*)\)")
"""Markdown's own kind: [label](address)."""

_FRONT_MATTER = re.compile(r"\ufeff?---[ \t]*\r?\n(|.*?\n)(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_TAG = re.compile(r"#(?<!\S#)([^\W\d][\w/-]*)")
_CUT = "\ufdd7"
"""Stands where a secret was. No page's body holds it."""
_EMPTIED_LINE = re.compile(rf"(?:[\s>#*+|{_CUT}-]|\d+[.)]|\[[ xX]\])*")
_FENCE = re.compile(r"\s*(```|~~~)")


def body(text: str) -> str:
    """Without its front matter, with plain line ends, and with any control character replaced."""
    found = _FRONT_MATTER.match(text)
    start = found.end() if found else 0
    # A secret that is opened in the front matter goes on past it.
    opened = SECRET_MARK if text.count(SECRET_MARK, 0, start) % 2 else ""
    lines = text[start:].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return opened + UNPRINTABLE.sub("\ufffd", lines)


def without_secrets(text: str) -> str:
    """The body without its secrets, and with no gap or empty row to show where one was (T16)."""
    return closed_up(SECRET.sub(_CUT, body(text)))


def closed_up(text: str) -> str:
    """With no run of spaces or of blank lines, outside code."""
    lines: list[str] = []
    in_code = False
    for line in text.split("\n"):
        if _CUT in line and _EMPTIED_LINE.fullmatch(line):
            continue
        line = re.sub(rf"^(\s*){_CUT}[ {_CUT}]*", r"\1", line).replace(_CUT, "").rstrip()
        if _FENCE.match(line):
            in_code = not in_code
        if not in_code:
            line = re.sub(r"(?<=\S) {2,}", " ", line)
            line = re.sub(r"(?<=\w) (?=[.,](?:\s|$))", "", line)
        if line or in_code or (lines and lines[-1]):
            lines.append(line)
    return "\n".join(lines).strip()


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    tidied = (" ".join(UNPRINTABLE.sub("", word).split()) for word in words)
    return tuple(dict.fromkeys(word for word in tidied if word))


def tags_and_aliases(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Tags are those of the front matter and each #word of the text."""
    found = _FRONT_MATTER.match(text)
    fields = (front_matter.fields(found[1]) if found else None) or {}
    declared = re.split(r"[,\s]+", ",".join(fields.get("tags", fields.get("tag", []))))
    written = _TAG.findall(text)
    aliases = fields.get("aliases", fields.get("alias", []))
    if len(aliases) == 1:
        aliases = aliases[0].split(",")
    return _distinct(folded(tag).lstrip("#") for tag in declared + written), _distinct(aliases)
