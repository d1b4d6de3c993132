"""Markdown notes, as Obsidian keeps them."""

import re
from pathlib import Path

from msgspec import Struct

from rules.text import front_matter

SUFFIXES = (".md", ".markdown", ".txt")

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)


class Note(Struct, frozen=True):
    title: str
    """The name of its file, without the suffix."""
    properties: dict[str, list[str]]
    """Its front matter, with the keys in lower case."""
    body: str
    first_line: int = 1
    """Where the body begins in the file."""

    def first(self, *keys: str) -> str:
        return next((value for key in keys for value in self.properties.get(key, ()) if value.strip()), "")


def is_note(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def parsed(title: str, text: str) -> Note:
    """Front matter that is not a YAML mapping stays in the body, where its lines can still be read."""
    text = "\n".join(text.splitlines())
    front = _FRONT_MATTER.match(text[: front_matter.MAX_LENGTH])
    if not front or (properties := front_matter.fields(front[1] or "")) is None:
        return Note(title, {}, text)
    return Note(title, properties, text[front.end() :], front[0].count("\n") + 1)
