"""Reading the Cypher catalogue: ours, and the GM's homebrew on top of it."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from gmdesk.bundled import resource
from gmdesk.model.letter_case import lowered
from gmdesk.storage import folders
from rules.cypher.catalogue import Ability, Catalogue, CharacterType, Focus, Trait
from rules.refusal import Refusal
from rules.words import listed, slug

SHELVES: dict[str, type[Trait]] = {"types": CharacterType, "descriptors": Trait, "foci": Focus, "abilities": Ability}
MAX_BYTES = 1_000_000


@cache
def stock() -> Catalogue:
    text = b"\n".join(resource("cypher", f"{shelf}.toml").read_bytes() for shelf in SHELVES)
    return msgspec.toml.decode(text, type=Catalogue)


def load_catalogue() -> tuple[Catalogue, tuple[str, ...]]:
    """With a sentence for each file or entry that was left out. An entry named like one of ours replaces it."""
    shelves: dict[str, Any] = {shelf: {slug(one.name): one for one in getattr(stock(), shelf)} for shelf in SHELVES}
    problems: list[str] = []
    source: dict[tuple[str, str], str] = {}
    for path in sorted(path for path in folders.homebrew_folder().glob("*") if path.suffix.lower() == ".toml"):
        for shelf, entry in _entries(path, problems):
            if earlier := source.get((shelf, slug(entry.name))):
                problems.append(f"Homebrew {path.name}, “{entry.name}”: {earlier} already has one of that name.")
            else:
                source[shelf, slug(entry.name)], shelves[shelf][slug(entry.name)] = path.name, entry
    for key, focus in list(shelves["foci"].items()):
        if unknown := [name for name in focus.grants if slug(name) not in shelves["abilities"]]:
            problems.append(f"Homebrew {source['foci', key]}, “{focus.name}”: there is no ability {listed(unknown)}.")
            del shelves["foci"][key]
    return Catalogue(**{shelf: tuple(entries.values()) for shelf, entries in shelves.items()}), tuple(problems)


def _entries(path: Path, problems: list[str]) -> Iterator[tuple[str, Trait]]:
    from rules.cypher.character.homebrew import check_entry

    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"a file can have at most {MAX_BYTES:,} bytes")
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        cause = "save it as UTF-8" if isinstance(error, UnicodeError) else error
        problems.append(f"Homebrew {path.name} cannot be read: {cause}.")
        return
    for heading, entries in tables.items():
        if (shelf := heading.lower()) not in SHELVES:
            problems.append(f"Homebrew {path.name}: “{heading}” is none of {listed(SHELVES, 'or')}.")
            continue
        for place, fields in enumerate(entries if isinstance(entries, list) else [entries], 1):
            try:
                yield shelf, check_entry(msgspec.convert(lowered(fields), SHELVES[shelf], strict=False))
            except (msgspec.ValidationError, Refusal) as error:
                named = isinstance(fields, dict) and fields.get("name")
                entry = f"“{str(named)[:60]}”" if named else f"entry {place} of {shelf}"
                problems.append(f"Homebrew {path.name}, {entry}: {str(error).rstrip('.')}.")
