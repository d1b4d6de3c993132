"""gmdesk's own JSON: characters, bestiary entries, encounters, the notebook and maps, outside any campaign."""

import base64
import hashlib
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing import LISTS, SHELVES, maps
from gmdesk.importing.findings import EntryWarnings, Reading, Record, quoted
from gmdesk.importing.formats import AnyFormat
from gmdesk.importing.notebook import own_json
from gmdesk.importing.own_loot import checked_items, checked_loot
from gmdesk.model import pictures
from gmdesk.model.campaign import Campaign
from gmdesk.model.letter_case import lowered
from gmdesk.storage.savefile import picture_key
from rules.campaign import bestiary, encounters
from rules.campaign.encounters import Prepared
from rules.campaign.imported_records import Stash
from rules.core.limits import check_values
from rules.core.scene import Scene
from rules.core.table import Character, Foe
from rules.refusal import Refusal, within
from rules.shared import editing, names, zone_names
from rules.shared.belongings import money
from rules.words import UNPRINTABLE, first_few, folded, listed

VERSION = 1
OPENING = b'{\n  "gmdesk": '
"""How an export begins."""
MAX_BYTES = 1000 * 2**20
MOST_NUMBER = 10**15
"""These limits are wider than those on typing, because the first release let notes and numbers add up past them."""

_LOCAL = {"id", "origin", "last_target", "attempt", "place", "counted", "true_name", "seen_as", "reveal_on_turn"}
_LOCAL |= {"public_id", "side", "stat_block", "zone", "helped_by"}
"""Fields that mean something only in the campaign that they come from."""

S = TypeVar("S", bound=Struct)


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
    }


def portable(value: object, clock: int = 0) -> Any:
    """As JSON values, without defaults. A time (a field ending in `_at`) counts from `clock`."""
    if isinstance(value, tuple):
        return [portable(one, clock) for one in value]
    if not isinstance(value, Struct):
        return msgspec.to_builtins(value)
    fields = {
        key: held - clock if key.endswith("_at") else portable(held, clock)
        for key, default in _defaults(type(value)).items()
        if key not in _LOCAL and (held := getattr(value, key)) != default
    }
    if isinstance(value, Foe):
        fields["health"] = fields.pop("max_health")
    return fields


def fingerprint(record: Record, clock: int) -> str:
    return hashlib.sha256(msgspec.json.encode(portable(record, clock), order="sorted")).hexdigest()[:20]


def document(campaign: Campaign, shelves: Collection[str] = SHELVES) -> dict[str, Any]:
    """Encounters bring the entries that they use."""
    table = campaign.table
    party = table.every(Character) if "characters" in shelves else []
    prepared = encounters.every(table) if "encounters" in shelves else []
    used = {group.entry for one in prepared for group in one.groups}
    foes = [foe for who, foe in sorted(table.bestiary.items()) if "bestiary" in shelves or who in used]
    keys = {one.portrait for one in (*party, *foes) if one.portrait}
    stash = portable(Stash.of(table)) if "characters" in shelves else {}
    notebook = own_json.document(campaign) if "notebook" in shelves else {}
    if notebook:
        keys.update(picture.key for picture in table.pictures.values())
    drawn = maps.document(campaign) if "maps" in shelves else []
    keys.update(one["picture"] for one in drawn)
    return {
        "gmdesk": VERSION,
        "game": campaign.game.id,
        "characters": portable(tuple(party), table.clock),
        **({"stash": stash} if stash else {}),
        "bestiary": portable(tuple(foes)),
        "encounters": [portable(encounters.prepared(table, one)) for one in prepared],
        **({"notebook": notebook} if notebook else {}),
        **({"maps": drawn} if drawn else {}),
        "pictures": {key: base64.b64encode(campaign.file.picture(key)).decode() for key in sorted(keys)},
    }


def read(given: dict[str, Any], scene: Scene, game_format: AnyFormat, reading: Reading) -> None:
    if str(given["gmdesk"]) != str(VERSION):
        raise Refusal(f"it is in format {quoted(given['gmdesk'])}, which this gmdesk does not know; a newer one may")
    if (game := folded(str(given.get("game", scene.game.id)))) != scene.game.id:
        raise Refusal(f"it is for the {game[:20]} game, and this is a {scene.game.id} campaign")
    reading.kind = "gmdesk's own JSON"
    reading.most_text, reading.most_number = MAX_BYTES, MOST_NUMBER
    if unknown := given.keys() - {"gmdesk", "game", "pictures", "stash", *SHELVES}:
        reading.remarks.append(_left_out(sorted(unknown)))
    for shelf in LISTS:
        if not isinstance(given.get(shelf, []), list):
            raise Refusal(f"its “{shelf}” must be a list")
    reading.take_each(
        given.get("characters", []), lambda one, warnings: _character(one, warnings, scene, game_format, given, reading)
    )
    reading.take_each(
        given.get("bestiary", []), lambda one, warnings: _foe(one, warnings, scene, game_format, given, reading)
    )
    reading.take_each(given.get("encounters", []), lambda one, warnings: _encounter(one, warnings, scene))
    if "stash" in given:
        try:
            reading.stash = _stash(given["stash"], scene)
        except Refusal as refusal:
            reading.skipped.append(("The stash", str(refusal)))
    reading.found = [replace(found, exact=True) for found in reading.found]
    reading.notebook = own_json.read(given, reading)
    if "maps" in given:
        reading.notebook += maps.read_own(given, reading)


def _left_out(keys: list[str]) -> str:
    return f"Left out, as gmdesk does not know it: {first_few([quoted(key) for key in keys], 10)}."


def _anchored(value: Any, clock: int) -> Any:
    if isinstance(value, list):
        return [_anchored(one, clock) for one in value]
    if not isinstance(value, dict):
        return value
    return {
        key: held + clock if key.endswith("_at") and isinstance(held, int) else _anchored(held, clock)
        for key, held in value.items()
    }


def _unknown(given: Any, record: object) -> Iterator[str]:
    if isinstance(record, tuple):
        for one, other in zip(given, record, strict=True):
            yield from _unknown(one, other)
    elif isinstance(record, Struct):
        for key, held in given.items():
            if key in record.__struct_fields__:
                yield from _unknown(held, getattr(record, key))
            else:
                yield key


def _name(fields: dict[str, Any], warnings: EntryWarnings) -> str:
    """A name that could have been typed stays exactly as it is."""
    name = fields.get("name")
    if isinstance(name, str) and name.strip() and not UNPRINTABLE.search(name):
        return names.tidy(name)
    return warnings.name(name)


def _converted(fields: dict[str, Any], kind: type[S], warnings: EntryWarnings) -> S:
    kept = {key: value for key, value in fields.items() if key not in _LOCAL}
    kept["name"] = _name(fields, warnings)
    try:
        record = msgspec.convert(kept, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"{str(error)[:300].replace('$.', '')}.") from error
    if unknown := list(_unknown(kept, record)):
        warnings.append(_left_out(unknown))
    return record


def _check_figures(scene: Scene, game_format: AnyFormat, record: Character | Foe) -> None:
    """What the GM could not set by hand cannot come from a file either."""
    for edit in editing.edits(scene.game, scene.table, record):
        if isinstance(edit.value, int):
            within(edit.value, -MOST_NUMBER if edit.low < 0 else edit.low, MOST_NUMBER, edit.label)
        elif edit.choices and edit.value not in edit.choices:
            raise Refusal(f"{edit.label} must be {listed(edit.choices, 'or')}, not {quoted(edit.value)}.")
    game_format.check(record)


def _character(
    given: dict[str, Any],
    warnings: EntryWarnings,
    scene: Scene,
    game_format: AnyFormat,
    whole: dict[str, Any],
    reading: Reading,
) -> Record:
    character = _converted(_anchored(lowered(given), scene.table.clock), scene.game.character, warnings)
    _check_figures(scene, game_format, character)
    carried = checked_items(scene.game, character.items)
    return replace(character, items=carried, portrait=_portrait(character, warnings, whole, reading), hidden=False)


def _portrait(portrayed: Character | Foe, warnings: EntryWarnings, whole: dict[str, Any], reading: Reading) -> str:
    """The key under which its picture will be stored."""
    if not portrayed.portrait:
        return ""
    try:
        image = base64.b64decode(whole["pictures"][portrayed.portrait], validate=True)
        pictures.check(image)
    except (LookupError, TypeError, ValueError, Refusal):
        warnings.append("Its portrait is missing or damaged, and is left out.")
        return ""
    reading.pictures[key := picture_key(image)] = image
    return key


def _foe(
    given: dict[str, Any],
    warnings: EntryWarnings,
    scene: Scene,
    game_format: AnyFormat,
    whole: dict[str, Any],
    reading: Reading,
) -> Record:
    fields = lowered(given)
    if "max_health" in fields:
        fields["health"] = fields.pop("max_health")
    figures = {key: fields.pop(key) for key in game_format.figures if key in fields}
    base = game_format.foe(_name(fields, warnings), figures, warnings)
    foe = bestiary.fresh(
        _converted(portable(base) | {"max_health": base.max_health} | fields, scene.game.foe, warnings)
    )
    _check_figures(scene, game_format, foe)
    return replace(foe, loot=checked_loot(scene.game, foe.loot), portrait=_portrait(foe, warnings, whole, reading))


def _encounter(given: dict[str, Any], warnings: EntryWarnings, scene: Scene) -> Record:
    encounter = _converted(lowered(given), Prepared, warnings)
    encounters.check_counts([group.count for group in encounter.groups])
    groups = tuple(replace(one, foe=names.tidy(one.foe)) for one in encounter.groups)
    loot, zones = checked_loot(scene.game, encounter.loot), zone_names.changed((), encounter.zone_names)
    return replace(encounter, groups=groups, loot=loot, zone_names=zones)


def _stash(given: object, scene: Scene) -> Stash:
    try:
        stash = msgspec.convert(lowered(given), Stash, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"{str(error)[:300].replace('$.', '')}.") from error
    check_values(stash)
    checked = checked_loot(scene.game, stash)
    return replace(stash, items=checked.items, currency=money.currency_named(stash.currency))
