"""A page's tags and aliases."""

import re
from collections.abc import Iterable

from rules.text import front_matter, stretches
from rules.words import UNPRINTABLE, folded

_CODE_OR_TAG = re.compile(r"^ {0,3}(```|~~~)(?s:.*?)(?:^ {0,3}\1|\Z)|`[^`\n]*`|(?<!\S)#([\w/-]+)", re.MULTILINE)
"""A scan and no parse, as a vault of thousands of pages is read in one go."""


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    tidied = (" ".join(UNPRINTABLE.sub("", word).split()) for word in words)
    return tuple(dict.fromkeys(word for word in tidied if word))


def tags_and_aliases(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Tags are those of the front matter, and each #word outside code that is more than a number."""
    yaml, body = stretches.front_matter(text)
    fields = (front_matter.fields(yaml) if yaml else None) or {}
    declared = [tag for value in fields.get("tags", fields.get("tag", [])) for tag in re.split(r"[,\s]+", value)]
    written = [tag for _, tag in _CODE_OR_TAG.findall(body if "#" in body else "") if re.search(r"[^\W\d]", tag)]
    listed = fields.get("aliases", fields.get("alias", []))
    aliases = listed[0].split(",") if len(listed) == 1 else listed
    return _distinct(folded(tag).lstrip("#") for tag in declared + written), _distinct(aliases)
