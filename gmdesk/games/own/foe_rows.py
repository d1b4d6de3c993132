"""A foe of a game from a file, as a row of a spreadsheet."""

from collections.abc import Container, Mapping
from contextlib import suppress

from gmdesk.importing import headings
from gmdesk.importing.findings import EntryWarnings, cleaned
from gmdesk.importing.formats import ImportFormat
from rules.own.definition import Definition, Stat
from rules.own.records import Character, Foe, stats_of
from rules.refusal import Refusal
from rules.words import listed, whole

COMMON = ("level", "damage", "armor")
"""Their headings are known in several languages already."""


def _figure(cell: object, stat: Stat, warnings: EntryWarnings) -> int:
    """A stat may be below 0, as no other game's figure can."""
    with suppress(Refusal):
        return whole(cleaned(cell).removesuffix(".0"), stat.name)
    return warnings.optional(cell, stat.name, stat.start)


def import_format(definition: Definition) -> ImportFormat[Character, Foe]:
    known = definition.foe_stats

    def foe(name: str, given: Mapping[str, object], warnings: EntryWarnings) -> Foe:
        health = warnings.health(given, definition.foe_health)
        stats = {key: _figure(given.get(key), stat, warnings) for key, stat in known.items()}
        return Foe(name=name, health=health, max_health=health, stats=stats)

    def check_columns(columns: Container[str]) -> list[str]:
        names = {"health": "Health"} | {key: stat.name for key, stat in known.items()}
        lacking = [name for key, name in names.items() if key not in columns]
        if len(lacking) == len(names):
            raise Refusal(f"it has no column for {listed(lacking, 'or')}, so it does not look like a list of foes")
        return [f"It has no column for {listed(lacking, 'or')}, so every foe has the usual value."] if lacking else []

    def check(record: Character | Foe) -> None:
        stats = definition.stats_of(isinstance(record, Foe))
        others = [key for key in record.stats if key not in stats]
        others += (
            [key for key in record.meters if key not in definition.meters] if isinstance(record, Character) else []
        )
        if others:
            raise Refusal(f"It has {listed(others)}, which {definition.name} lacks.")

    return ImportFormat(
        foe=foe,
        check_columns=check_columns,
        headings=("Health", *(stat.name for stat in known.values())),
        cells=lambda one: [one.max_health, *stats_of(definition, one).values()],
        figures=("health", *known),
        spellings={key: headings.bare(stat.name) for key, stat in known.items() if key not in COMMON},
        foreign=tuple(key for key in COMMON if key not in known),
        check=check,
    )
