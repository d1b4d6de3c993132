"""A Cypher foe from loose figures, and as a row of a spreadsheet."""

import re
from collections.abc import Container, Mapping
from typing import Any, get_args

import msgspec

from gmdesk.games.cypher.readers.foe_prose import with_figures
from gmdesk.importing.findings import EntryWarnings, cleaned, is_blank, paragraphs, quoted
from gmdesk.importing.formats import ImportFormat
from gmdesk.importing.stat_lines import TARGET
from rules.cypher.catalogue import check_effects
from rules.cypher.character.homebrew import check_sense
from rules.cypher.character.skills import STEP
from rules.cypher.foe_attacks import in_words
from rules.cypher.foes import MAX_LEVEL
from rules.cypher.records import DEFENSE_LEVELS, Character, Distance, Foe, FoeAttack
from rules.refusal import Refusal, within
from rules.shared.names import MAX_NAME
from rules.words import MAX_NUMBER, folded, spaced

FIGURES = ("level", "health", "damage", "armor")
_TASKS = ("attack_level", "defense_level", "initiative_level", *DEFENSE_LEVELS)
SPELLINGS = {
    "attacks": "attacks attack attaques angriffe ataques",
    "distance": "distance",
    "pierce": "ignoresarmor",
} | {key: key.replace("_", "") for key in _TASKS}
HEADINGS = tuple(spaced(key).capitalize() for key in (*FIGURES, "attacks", "distance", *_TASKS, "ignores_armor"))

_WITH_TARGET = re.compile(rf"(?:level )?([0-9]{{1,2}}){TARGET}", re.IGNORECASE)
_POOL = "(?:might|speed|intellect)"
_ATTACK = re.compile(
    rf"(?P<name>.+): (?P<damage>\d{{1,6}}) damage(?: to (?P<into>{_POOL}))?(?:, (?P<defense>{_POOL}) defense)?"
    r"(?P<pierce>, ignores armor)?(?P<ranged>, ranged)?(?:, level (?P<level>\d\d?))?(?P<area>, area)?"
    r"(?:, (?P<miss>\d{1,6}) if defended)?"
    r"(?:, (?P<track>[1-3]) steps? down the track)?"
    r"(?:, leaves (?P<condition>.+?)(?: for (?P<rounds>[1-9]\d{0,2}) rounds?)?)?",
    re.IGNORECASE | re.ASCII,
)


def check_columns(columns: Container[str]) -> list[str]:
    if "level" not in columns:
        raise Refusal("it has no Level column, which foes need in a cypher campaign; it may be for the d4 game")
    usual = {"health": "three times its level", "damage": "its level"}
    return [f"It has no {key} column, so a foe's {key} is {rule}." for key, rule in usual.items() if key not in columns]


def _level(given: Mapping[str, object], warnings: EntryWarnings) -> int:
    guess = None
    if is_blank(given.get("level")) and not is_blank(given.get("health")):
        guess = min(max(round(EntryWarnings().figure(given["health"], "Health") / STEP), 1), MAX_LEVEL)
    with_target = _WITH_TARGET.fullmatch(cleaned(given.get("level")))
    level = warnings.figure(with_target[1] if with_target else given.get("level"), "Level", guess)
    if with_target and int(with_target[2]) != STEP * level:
        warnings.append(
            f"Level is {quoted(with_target[0])}, but {with_target[2]} is not {STEP} × {level}: {level} is used."
        )
    if not 1 <= level <= MAX_LEVEL:
        warnings.append(f"Its level is {level}, and levels usually run from 1 to {MAX_LEVEL}.")
    return level


def foe(name: str, given: Mapping[str, object], warnings: EntryWarnings) -> Foe:
    """A figure that is not among those `given` follows from the level; one that is blank does too, with a warning."""
    level = _level(given, warnings)
    health = warnings.health(given, STEP * level)
    before = len(warnings)
    damage = warnings.figure(given.get("damage", level), "Damage", level)
    armor = warnings.optional(given.get("armor"), "Armor")
    worded = [key for key in ("damage", "armor") if warnings[before:] and re.search(r"\D", cleaned(given.get(key)))]
    prose = [f"{key.capitalize()}: {cleaned(given[key])}" for key in worded]
    attacks = []
    for line in cleaned(given.get("attacks")).splitlines():
        if found := _ATTACK.fullmatch(line.strip()):
            fields = {key: folded(text) for key, text in found.groupdict().items() if text}
            fields_and_name = fields | {"name": warnings.name(found["name"]), "ranged": bool(found["ranged"])}
            fields_and_name |= {"area": bool(found["area"]), "condition": (found["condition"] or "")[:MAX_NAME]}
            fields_and_name["pierce"] = bool(found["pierce"])
            attacks.append(msgspec.convert(fields_and_name, FoeAttack, strict=False))
        elif not is_blank(line):
            prose.append(f"Attacks: {line}")
    more: dict[str, Any] = {key: warnings.optional(given.get(key), spaced(key).capitalize()) or None for key in _TASKS}
    if (distance := folded(cleaned(given.get("distance")))) in get_args(Distance):
        more["distance"] = distance
    elif not is_blank(distance):
        warnings.append(f"Distance is {quoted(distance)}: immediate is used.")
    more["pierce"] = folded(cleaned(given.get("pierce"))) in ("yes", "y", "x", "true", "1")
    more |= {"level": level, "health": health, "max_health": health, "damage": damage, "armor": armor}
    return Foe(name=name, text=paragraphs(*prose), attacks=tuple(attacks), **more)


def cells(entry: Foe) -> list[object]:
    attacks = "\n".join(f"{attack.name}: {in_words(attack)}" for attack in entry.attacks)
    tasks = [getattr(entry, key) or "" for key in _TASKS]
    pierce = "yes" if entry.pierce else ""
    return [entry.level, entry.max_health, entry.damage, entry.armor, attacks, entry.distance, *tasks, pierce]


def check(record: Character | Foe) -> None:
    if isinstance(record, Foe):
        for attack in record.attacks:
            within(min(attack.damage, attack.level or 0), 0, MAX_NUMBER, f"Each figure of {attack.name}")
        return
    for trait in record.traits():
        if not trait.name.strip():
            raise Refusal("A type, descriptor, focus or ability has no name.")
        check_sense(trait)
    try:
        check_effects(tuple(effect for _, effect in record.effects()))
    except ValueError as error:
        raise Refusal(f"An effect is wrong: {error}.") from error


FORMAT: ImportFormat[Character, Foe] = ImportFormat(
    foe=foe,
    check_columns=check_columns,
    headings=HEADINGS,
    cells=cells,
    figures=FIGURES,
    spellings=SPELLINGS,
    foreign=(),
    check=check,
    main_figure="level",
    from_prose=with_figures,
)
