"""Maps in files: a Universal VTT file (M2), a plain picture, or gmdesk's own JSON."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing import VTT_SUFFIXES
from gmdesk.importing.findings import Reading, cleaned
from gmdesk.model.campaign import Campaign
from gmdesk.model.maps import picture
from gmdesk.model.maps.ground import PlayersGround
from gmdesk.storage.savefile import picture_key
from gmdesk.storage.writing import write_whole
from rules.campaign.maps import areas, cover, points, portable, shelf
from rules.campaign.notebook.additions import Additions
from rules.core.limits import check_values
from rules.core.maps import Outline, Point, PortableMap
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared import links, names
from rules.words import counted


class _Point(Struct):
    x: float
    y: float


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: list[_Point]


class _Vtt(Struct):
    resolution: _Resolution
    image: str | None = None
    line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None


class Found(NamedTuple):
    map: PortableMap
    picture: bytes


def read(path: Path, reading: Reading) -> None:
    found = read_file(path)
    reading.kind = f"a map with {counted(len(found.map.rooms), 'room')}" if found.map.rooms else "a map"
    reading.notebook = Additions(maps=(found.map,))
    reading.pictures[found.map.picture] = found.picture


def put_in_play(campaign: Campaign, path: Path) -> None:
    """As one action. A map that the campaign has already is not added again."""
    try:
        new, image = read_file(path)
    except (Refusal, OSError) as error:
        cause = str(error.strerror).lower() if isinstance(error, OSError) else str(error).rstrip(".")
        raise Refusal(f"Cannot make a map of {path.name}: {cause}.") from error
    known = shelf.every(campaign.table)
    if same := next((one for one in known if one.picture == new.picture and one.walls == new.walls), None):
        campaign.do(shelf.ChangeMap(map=same.name, play=True))
    else:
        name = names.untaken(new.name, {links.key(one.name) for one in known})
        campaign.do(portable.AddMap(map=replace(new, name=name)), pictures=[image])


def read_file(path: Path) -> Found:
    """A refusal completes 'Cannot import FILE: '."""
    if path.stat().st_size > picture.MAX_BYTES:
        raise Refusal(f"it is over the limit of {picture.MAX_BYTES // 10**6} MB for a map")
    if not path.is_file():
        raise Refusal("it is not a plain file")
    content = path.read_bytes()
    name = names.tidy(links.linkable(cleaned(path.stem))[: names.MAX_NAME].strip() or "Map")
    if path.suffix.lower() in VTT_SUFFIXES:
        return _from_vtt(name, _parsed(content))
    height = shelf.height_for(shelf.USUAL_SQUARES, picture.checked_size(content, "it"))
    portable.check_size(shelf.USUAL_SQUARES, height)
    return Found(
        PortableMap(name=name, picture=picture_key(content), width=shelf.USUAL_SQUARES, height=height), content
    )


def _parsed(content: bytes) -> _Vtt:
    try:
        return msgspec.convert(json.loads(content, strict=False), _Vtt, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"it is not a Universal VTT map ({cleaned(str(error)[:200].replace('$.', ''))})") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("its JSON is broken or cut short, so export the map again") from error


def _from_vtt(name: str, vtt: _Vtt) -> Found:
    if not vtt.image:
        raise Refusal("it has no picture, so export the map again with its image")
    try:
        # Some programs write a data URL, whose base 64 follows a comma.
        image = base64.b64decode(vtt.image.rpartition(",")[2])
    except ValueError as error:
        raise Refusal("its picture is damaged, so export the map again") from error
    width, height = vtt.resolution.map_size.x, vtt.resolution.map_size.y
    portable.check_size(width, height)
    width, height = points.point(width, height)
    origin = vtt.resolution.map_origin or _Point(0, 0)

    def lines(given: Iterable[list[_Point]]) -> tuple[Outline, ...]:
        moved = [[Point(one.x - origin.x, one.y - origin.y) for one in line] for line in given]
        portable.check_points([at for line in moved for at in line])
        return tuple(part for line in moved for part in _on_the_picture(line, width, height))

    walls, doors = lines(vtt.line_of_sight or ()), lines(portal.bounds for portal in vtt.portals or ())
    picture.checked_size(image, "its picture")
    rooms = areas.rooms_between((*walls, *doors), width, height)
    found = PortableMap(
        name=name,
        picture=picture_key(image),
        width=width,
        height=height,
        feet=shelf.USUAL_FEET,
        walls=walls,
        rooms=rooms,
    )
    portable.check(found)
    return Found(found, image)


def _on_the_picture(line: list[Point], width: float, height: float) -> Iterator[Outline]:
    """The stretches of a line that may touch it. An export of part of a map keeps the walls of the whole."""

    def may_touch(ends: tuple[Point, Point]) -> bool:
        box = points.box_around(ends)
        return box.right >= -1 and box.bottom >= -1 and box.left <= width + 1 and box.top <= height + 1

    for touches, stretch in groupby(pairwise(points.point(*at) for at in line), may_touch):
        if touches:
            pairs = list(stretch)
            yield (pairs[0][0], *(end for _, end in pairs))


def document(campaign: Campaign) -> list[Any]:
    """For gmdesk's own JSON. Each `picture` is a key of the document's `pictures`."""
    return [msgspec.to_builtins(portable.of(campaign.table, one)) for one in shelf.every(campaign.table)]


def read_own(whole: dict[str, Any], reading: Reading) -> Additions:
    """A map that is wrong is skipped, and the rest are read."""
    given = whole["maps"]
    if not isinstance(given, list) or len(given) > shelf.MAX_MAPS:
        raise Refusal(f"its “maps” must be a list of at most {shelf.MAX_MAPS}")
    found = []
    for place, entry in enumerate(given, 1):
        try:
            found.append(_own_map(msgspec.convert(entry, PortableMap), whole, reading))
        except (msgspec.ValidationError, UnicodeError, Refusal) as error:
            name = cleaned(entry.get("name")) if isinstance(entry, dict) else ""
            reading.skipped.append((name[:60] or f"Map {place}", cleaned(str(error)[:300].replace("$.", ""))))
    return Additions(maps=tuple(found))


def _own_map(given: PortableMap, whole: dict[str, Any], reading: Reading) -> PortableMap:
    check_values((given.name, *(room.name for room in given.rooms)))
    portable.check(given)
    try:
        image = base64.b64decode(whole["pictures"][given.picture], validate=True)
    except (LookupError, TypeError, ValueError) as error:
        raise Refusal("Its picture is missing or damaged.") from error
    picture.checked_size(image)
    reading.pictures[key := picture_key(image)] = image
    return replace(given, name=names.tidy(links.linkable(given.name)), picture=key)


class MapPlan:
    """Tells which maps are new to a campaign, over all the files of one import, and finds each a free name."""

    def __init__(self, table: Table) -> None:
        self._names = {links.key(one.name) for one in table.maps.values()}
        self._held = {(one.picture, one.walls): one.name for one in table.maps.values()}

    def sort(
        self,
        found: Sequence[PortableMap],
        called: Mapping[str, Mapping[str, str]],
        known: list[str],
        renamed: list[str],
    ) -> tuple[PortableMap, ...]:
        """`called` has the new names of the file's pages and encounters, which its pins must follow."""
        new, maps_called, held = [], {}, dict(self._held)
        for one in found:
            name = held.get((one.picture, one.walls))
            if name:
                known.append(one.name)
            else:
                name = self._held[one.picture, one.walls] = names.untaken(one.name, self._names)
                self._names.add(links.key(name))
                new.append(replace(one, name=name))
                if name != one.name:
                    renamed.append(name)
            maps_called[links.key(one.name)] = name
        return tuple(_relinked(one, {**called, "map": maps_called}) for one in new)


def _relinked(map_: PortableMap, called: Mapping[str, Mapping[str, str]]) -> PortableMap:
    def now(kind: str, name: str) -> str:
        return called[kind].get(links.key(name), name)

    return replace(
        map_,
        pins=tuple(replace(pin, name=now(pin.kind, pin.name)) for pin in map_.pins),
        encounters=tuple(replace(one, encounter=now("encounter", one.encounter)) for one in map_.encounters),
    )


def export_as_seen(campaign: Campaign, path: Path) -> str:
    """The whole map in play, black where it is covered. Returns what was written, in words."""
    if path.suffix.lower() != ".png":
        raise Refusal("The map in play is exported as a picture: end the name in .png, or use --only maps for JSON.")
    map_ = shelf.in_play(campaign.table)
    ground = PlayersGround(picture.of(campaign.file, map_.picture), map_, cover.uncovered(campaign.table))
    write_whole(path, picture.encoded(ground.whole(), "PNG"))
    return f"Wrote the map to {path}."
