"""Reading all of CSRD.json but its creatures, as the GM's library."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from gmdesk.games.cypher import library_file
from gmdesk.games.cypher.readers import csrd_descriptors
from gmdesk.importing.findings import FoundLibrary, Reading, check_count, cleaned, paragraphs, quoted, recased
from rules.campaign.notebook import shelves, table_rows
from rules.core.limits import check_values
from rules.core.notebook import Row
from rules.core.table import Item, Size
from rules.cypher import depletion
from rules.cypher.catalogue import POOLS, SIZES, Ability, Focus, Pool, Suggestion, Trait
from rules.cypher.library import Library, LibraryItem, LibraryTable, TierAbility, TierList
from rules.dice import notation
from rules.refusal import Refusal
from rules.shared import names
from rules.words import counted, first_few, folded, listed, one_of, slug

TABLE_SECTIONS = ("cypher_tables", "intrusion_tables", "other_tables")
SECTIONS = ("abilities", "cyphers", "artifacts", "equipment", "descriptors", "foci", "types", *TABLE_SECTIONS)
_TAKES_AN_ACTION = re.compile(r"(^|[.)]\s+)Action\b")
_Small = Annotated[int, Meta(ge=0, le=9999)]


class _Named(Struct, kw_only=True):
    name: str = ""
    description: str | None = None


class _Row(Struct):
    start: _Small
    end: _Small
    entry: str


class _Table(_Named, kw_only=True):
    table: list[_Row] = []


class _Ability(_Named, kw_only=True):
    cost: _Small | None = None
    pool: list[str] = []
    additional_cost: str | None = None
    cost_rendered: str = ""


class _Device(_Named, kw_only=True):
    tags: list[str] = []
    level_dice: str | None = None
    level_mod: _Small | None = None
    form: str | None = None
    depletion: str | None = None
    effect: str = ""
    options: list[_Table] = []


class _Variant(_Named, kw_only=True):
    notes: list[str] = []
    tags: list[str] = []
    value: list[str] = []
    levels: list[int] = []


class _Equipment(_Named, kw_only=True):
    variants: list[_Variant] = []


class _Descriptor(_Named, kw_only=True):
    characteristics: list[_Named] = []


class _Listed(Struct):
    name: str
    tier: Annotated[int, Meta(ge=1, le=6)]
    preselected: bool = False


class _Focus(_Named, kw_only=True):
    note: str | None = None
    abilities: list[_Listed] = []
    additional_equipment: str | None = None
    minor_effect: str | None = None
    major_effect: str | None = None


class _Picks(Struct):
    tier: int
    special_abilities: Annotated[int, Meta(ge=0, le=10)]


class _Type(_Named, kw_only=True):
    special_abilities: list[_Listed] = []
    special_abilities_per_tier: list[_Picks] = []


Given = TypeVar("Given", bound=_Named)
Made = TypeVar("Made")


def has_library(document: object) -> bool:
    if not isinstance(document, dict) or "name" in document:
        return False
    return any(isinstance(document.get(section), list) and document[section] for section in SECTIONS)


class _Sections:
    """One bad entry does not stop the rest."""

    def __init__(self, document: dict[str, Any], reading: Reading) -> None:
        self._document, self._reading = document, reading

    def read(self, section: str, layout: type[Given], make: Callable[[Given], Made]) -> list[Made]:
        entries = self._document.get(section) or []
        if not isinstance(entries, list):
            self._reading.skipped.append((section, "It is not a list."))
            return []
        check_count(len(entries))
        made: list[Made] = []
        taken: set[str] = set()
        for place, entry in enumerate(entries, 1):
            try:
                given = msgspec.convert(entry, layout, strict=False)
                name = re.sub(r"\bGm\b", "GM", recased(names.tidy(cleaned(given.name))))
                given.name = names.untaken(name, taken)
                record = make(given)
                check_values(record)
            except (msgspec.ValidationError, Refusal) as error:
                self._reading.skipped.append((f"Entry {place} of {section}", f"{str(error).rstrip('.')}."))
                continue
            if given.name != name:
                self._reading.remarks.append(f"Its {section} repeat {quoted(name)}: one is kept as {given.name}.")
            taken.add(folded(given.name))
            made.append(record)
        return made


def read(document: dict[str, Any], reading: Reading) -> None:
    sections = _Sections(document, reading)
    abilities = sections.read("abilities", _Ability, _ability)
    foci = sections.read("foci", _Focus, lambda given: (_focus(given), _tier_list(given.name, given.abilities)))
    tables = sections.read("cypher_tables", _Table, lambda given: _table(given, f"{given.name} Cyphers"))
    for section in TABLE_SECTIONS[1:]:
        tables += sections.read(section, _Table, lambda given: _table(given, given.name))
    known = {slug(ability.name) for ability in abilities}
    library = Library(
        abilities=tuple(abilities),
        descriptors=tuple(sections.read("descriptors", _Descriptor, _descriptor)),
        foci=tuple(replace(one, grants=tuple(name for name in one.grants if slug(name) in known)) for one, _ in foci),
        focus_lists=tuple(tier_list for _, tier_list in foci),
        type_lists=tuple(sections.read("types", _Type, _type_list)),
        items=(
            *sections.read("cyphers", _Device, lambda given: _device(given, "cypher")),
            *sections.read("artifacts", _Device, lambda given: _device(given, "artifact")),
            *sections.read("equipment", _Equipment, _equipment),
        ),
        tables=tuple(tables),
    )
    if library == Library():
        return
    reading.library = FoundLibrary(_tally(library), library_file.path(), library_file.encoded(library))
    reading.remarks.append("The library is kept for all campaigns, in place of any earlier one. Undo leaves it there.")
    for table in tables:
        if table.fault:
            reading.remarks.append(f"The table {table.name} is kept, but must be mended before a draw. {table.fault}")
    lists = (*library.type_lists, *library.focus_lists)
    if missing := sorted({one.name for each in lists for one in each.abilities if slug(one.name) not in known}):
        reading.remarks.append(f"Its types and foci name abilities that it lacks: {first_few(missing, 10)}.")
    if document.get("flavors"):
        reading.remarks.append("Its flavors are not read, though their abilities are.")


def _tally(library: Library) -> str:
    kinds = [thing.kind for thing in library.items]
    counts = (
        (len(library.abilities), "ability", "abilities"),
        (kinds.count("cypher"), "cypher", ""),
        (kinds.count("artifact"), "artifact", ""),
        (kinds.count("equipment"), "piece of equipment", "pieces of equipment"),
        (len(library.descriptors), "descriptor", ""),
        (len(library.foci), "focus", "foci"),
        (len(library.type_lists), "type", ""),
        (len(library.tables), "table", ""),
    )
    return listed(counted(number, one, many) for number, one, many in counts if number)


def _labelled(label: str, text: str | None) -> str:
    return f"{label}: {cleaned(text)}" if cleaned(text) else ""


def _ability(given: _Ability) -> Ability:
    ability = Ability(name=given.name, text=cleaned(given.description))
    if not given.cost:
        return replace(ability, costless=bool(_TAKES_AN_ACTION.search(ability.text)))
    if not given.pool:
        raise Refusal(f"{given.name} has a cost, but no pool to pay it from.")
    pool = cast(Pool, one_of(given.pool[0], POOLS, "pool"))
    if len(given.pool) > 1 or given.additional_cost not in (None, "", "+"):
        rest = f"Its full cost is {cleaned(given.cost_rendered)}; gmdesk takes {given.cost} {pool.capitalize()}."
        ability = replace(ability, text=paragraphs(ability.text, rest))
    return replace(ability, cost=given.cost, pool=pool, scales=given.additional_cost == "+")


def _descriptor(given: _Descriptor) -> Trait:
    lines, effects = [], []
    for one in given.characteristics:
        found, is_all = csrd_descriptors.effects_of(one.name, cleaned(one.description))
        effects += found
        line = _labelled(cleaned(one.name), one.description)
        if not is_all:
            line += " (The GM applies the rest of this.)" if found else " (The GM applies this.)"
        lines.append(line)
    return Trait(name=given.name, text=paragraphs(cleaned(given.description), *lines), effects=tuple(effects))


def _suggestion(text: str | None) -> Suggestion | None:
    return Suggestion(label=cleaned(text).rstrip(".")) if cleaned(text) else None


def _focus(given: _Focus) -> Focus:
    equipment = _labelled("Equipment", given.additional_equipment)
    return Focus(
        name=given.name,
        text=paragraphs(cleaned(given.description), cleaned(given.note), equipment),
        grants=tuple(_tier_list(given.name, given.abilities).at(1, fixed=True)),
        minor=_suggestion(given.minor_effect),
        major=_suggestion(given.major_effect),
    )


def _tier_list(name: str, abilities: list[_Listed]) -> TierList:
    each = (TierAbility(name=cleaned(one.name), tier=one.tier, fixed=one.preselected) for one in abilities)
    return TierList(name=name, abilities=tuple(each))


def _type_list(given: _Type) -> TierList:
    picks = {one.tier: one.special_abilities for one in given.special_abilities_per_tier}
    return replace(_tier_list(given.name, given.special_abilities), picks=picks)


def _rows(given: _Table) -> list[Row]:
    """Percentile dice write 100 as 00."""
    return [Row(row.start or 100, row.end or 100, " ".join(cleaned(row.entry).split())) for row in given.table]


def _table(given: _Table, name: str) -> LibraryTable:
    rows = tuple(_rows(given))
    die, fault = f"1d{max((row.high for row in rows), default=1)}", ""
    try:
        table_rows.check(die, sorted(rows, key=lambda row: row.low))
        rows = tuple(sorted(rows, key=lambda row: row.low))
    except Refusal as refusal:
        fault = str(refusal)
    return LibraryTable(
        name=shelves.linkable_name(name), die=die, rows=rows, text=cleaned(given.description), fault=fault
    )


def _tags(words: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (cleaned(word).lower() for word in words))))


def _device(given: _Device, kind: Literal["cypher", "artifact"]) -> LibraryItem:
    level = "+".join(filter(None, (cleaned(given.level_dice), str(given.level_mod or ""))))
    if level:
        notation.parse(level)
    form = cleaned(given.form)
    lines = [cleaned(given.effect), _labelled("Form", form.capitalize() if form.isupper() else form)]
    for option in given.options:
        lines.append(": ".join(filter(None, (cleaned(option.name), cleaned(option.description)))))
        lines += [f"{table_rows.span(row.low, row.high)}: {row.text}" for row in _rows(option)]
    chance, words = _depletion(cleaned(given.depletion))
    text = paragraphs(*lines, _labelled("Depletion", words))
    item = Item(name=given.name, kind=kind, level=level, depletion=chance, text=text)
    return LibraryItem(kind=kind, item=item, tags=_tags(given.tags))


def _depletion(words: str) -> tuple[str, str]:
    """What gmdesk rolls after each use, and whatever the GM must still read."""
    if not any(map(str.isalnum, words)):
        return "", ""
    chance, *more = re.split(r"\. | \(", words, maxsplit=1)
    try:
        return depletion.tidy(chance), words if more else ""
    except Refusal:
        return "", f"{words} (The GM applies this.)"


def _equipment(given: _Equipment) -> LibraryItem:
    lines = []
    for variant in given.variants:
        facts = [*map(cleaned, variant.notes), *(f"level {level}" for level in variant.levels), *_tags(variant.value)]
        lines.append(f"{cleaned(variant.description)} ({', '.join(facts)})" if facts else cleaned(variant.description))
    item = Item(name=given.name, text=paragraphs(*dict.fromkeys(line.strip() for line in lines)))
    notes = _tags(given.variants[0].notes) if given.variants else ()
    tags = _tags([tag for variant in given.variants for tag in variant.tags])
    return LibraryItem(kind="equipment", item=_with_figures(item, notes), tags=tags)


def _with_figures(item: Item, notes: tuple[str, ...]) -> Item:
    """As a weapon, armor or a shield, if its notes say so."""
    for armor, size in enumerate(SIZES, 1):
        if f"{size} armor" in notes:
            return replace(item, kind="armor", armor=armor)
        if f"{size} weapon" in notes:
            weapon = replace(item, kind="weapon", size=cast(Size, size))
            if not {"short range", "long range", "very long range"} & set(notes):
                return weapon
            is_bow = re.search(r"\b(long|short)?bow\b", item.name, re.IGNORECASE)
            return replace(
                weapon, reach="bow" if is_bow else "ranged", range="short" if "short range" in notes else "long"
            )
    return replace(item, kind="shield") if folded(item.name) == "shield" else item
