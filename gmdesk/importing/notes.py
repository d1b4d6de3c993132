"""Markdown notes, as Obsidian keeps them: the walk over a folder, and a note's front matter."""

import os
import re
from pathlib import Path

import yaml
from msgspec import Struct

from gmdesk.importing.findings import check_count

SUFFIXES = (".md", ".markdown", ".txt")
MOST_FRONT_MATTER = 20_000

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


def walk(folder: Path) -> list[Path]:
    """Every file, in order. Hidden ones, such as Obsidian's settings and its trash, are passed over."""
    found: list[Path] = []
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        found += [Path(place, name) for name in sorted(names) if not name.startswith(".")]
        check_count(len(found), "files")
    return found


def is_note(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def parsed(title: str, text: str) -> Note:
    """Front matter that is not a YAML mapping stays in the body, where its lines can still be read."""
    text = "\n".join(text.splitlines())
    if not (front := _FRONT_MATTER.match(text[:MOST_FRONT_MATTER])):
        return Note(title, {}, text)
    try:
        # This loader builds nothing but text, lists and mappings.
        fields = yaml.load(front[1] or "{}", yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        fields = None
    if not isinstance(fields, dict):
        return Note(title, {}, text)
    properties = {}
    for key, held in fields.items():
        # Figures may be gathered under a key such as "stats".
        for name, value in held.items() if isinstance(held, dict) else [(key, held)]:
            values = value if isinstance(value, list) else [value]
            properties[name.lower()] = [one for one in values if isinstance(one, str)]
    return Note(title, properties, text[front.end() :], front[0].count("\n") + 1)
