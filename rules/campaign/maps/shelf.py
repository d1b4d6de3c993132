"""A campaign's maps: making one, changing it, putting it in play and showing it (M1)."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.campaign.maps import points
from rules.campaign.notebook import gallery, shelves
from rules.core.action import Action
from rules.core.maps import Area, InPlay, Map, Outline, Point
from rules.core.play import Play
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared import names
from rules.words import dotted, folded, mark

MAX_MAPS = 500
USUAL_SQUARES, MOST_SQUARES = 30, 1000
USUAL_FEET, MOST_FEET = 5, 1_000_000


def every(table: Table) -> list[Map]:
    return [one for _, one in sorted(table.maps.items())]


def named(table: Table, name: str) -> Map:
    return shelves.named(every(table), name, "map")


def in_play(table: Table) -> Map:
    if not table.map:
        raise Refusal("No map is in play.")
    return table.map


def store(play: Play, map_: Map) -> Map:
    """Adds it if it has no id, and otherwise replaces the one that has."""
    play.change(maps=shelves.with_stored(play, play.table.maps, [map_], "map", MAX_MAPS))
    return named(play.table, map_.name)


def put_in_play(play: Play, map_: Map) -> None:
    """Players see nothing of it until it is shown, even if they saw the last one."""
    if not (play.table.in_play and play.table.in_play.map == map_.id):
        play.change(in_play=InPlay(map=map_.id))


def height_for(width: float, pixels: tuple[float, float]) -> float:
    return max(round(width * pixels[1] / pixels[0], 2), 0.01)


def in_words(map_: Map) -> str:
    scale = f"{points.figure(map_.feet)} feet a square" if map_.feet else "no scale"
    return dotted(f"{points.figure(map_.width)} × {points.figure(map_.height)} squares", scale)


class ChangeMap(Action, frozen=True, kw_only=True):
    """Make a map from a picture= of the gallery, or change one: put it in play=, have it shown=, or frame= it."""

    verb = "map"
    words = ("map",)
    makes_headline = False

    map: str
    picture: str | None = None
    squares: str | None = None
    feet: str | None = None
    play: bool | None = None
    shown: bool | None = None
    frame: str | None = None
    """Two corners, or 'auto'."""
    tv: str | None = None
    """The shared screen's diagonal in inches, or 'no'."""
    name: str | None = None
    remove: bool = False
    pixels: tuple[float, float] | None = None
    """The picture's width and height, which the rules cannot read. The campaign fills them in."""

    def apply(self, play: Play) -> None:
        if self.remove:
            _remove(play, named(play.table, self.map))
            return
        if self == ChangeMap(map=self.map):
            raise Refusal("Say what to do with the map, such as picture=, play=yes or shown=yes.")
        old = shelves.exactly(every(play.table), self.map) if self.picture else named(play.table, self.map)
        new = self._edited(play, old)
        if new != old:
            new = store(play, new)
            play.confide(f"The map {mark(new.name, 'name')} is {'changed' if old else 'made'}.", in_words(new))
        self._stage(play, new)
        if self.frame is not None or self.tv is not None:
            self._frame(play, new)

    def _edited(self, play: Play, old: Map | None) -> Map:
        width = old.width if old else USUAL_SQUARES
        if self.squares is not None:
            width = points.read_number(self.squares, "The width in squares", 1, MOST_SQUARES)
        new = _resized(play, old, width) if old else Map(name=names.tidy(self.map), picture="", width=width, height=0)
        if self.picture:
            if not self.pixels:
                raise Refusal("The size of that picture has not been read.")
            key = shelves.named(gallery.every(play.table), self.picture, "picture").key
            height = height_for(width, self.pixels)
            if old and abs(height - new.height) > new.height / 100:
                raise Refusal(f"That picture has another shape than {old.name}, so make a new map of it.")
            new = replace(new, picture=key, height=new.height or height)
        if self.feet is not None:
            is_none = folded(self.feet) == "none"
            new = replace(new, feet=None if is_none else points.read_number(self.feet, "Feet", 0.01, MOST_FEET))
        if self.name is not None or not old:
            new = replace(new, name=shelves.linkable_name(new.name if self.name is None else self.name))
        return new

    def _stage(self, play: Play, map_: Map) -> None:
        if self.shown and self.play is False:
            raise Refusal("A map that is shown is in play.")
        if self.play or self.shown:
            put_in_play(play, map_)
        now = play.table.in_play
        if self.play is None and self.shown is None:
            return
        if not now or now.map != map_.id:
            told = "is not in play"
        elif self.play is False:
            play.change(in_play=None)
            told = "is put away"
        elif self.shown is None:
            told = "is in play"
        else:
            # A page that is up on the shared screen would stand in front of it.
            play.change(in_play=replace(now, shown=self.shown), on_screen=None if self.shown else play.table.on_screen)
            told = "is shown to the players" if self.shown else "is hidden from the players"
        play.confide(f"The map {mark(map_.name, 'name')} {told}.")

    def _frame(self, play: Play, map_: Map) -> None:
        now = play.table.in_play
        if not now or now.map != map_.id:
            raise Refusal(f"Put {map_.name} in play before framing it.")
        if self.frame is not None and folded(self.frame) == "auto":
            now = replace(now, frame=None, tv=None)
        elif self.frame is not None:
            corners = points.read(self.frame)
            if len(corners) != 2 or corners[0].x == corners[1].x or corners[0].y == corners[1].y:
                raise Refusal('A frame is two opposite corners, such as frame="2,1 14,9", or frame=auto.')
            now = replace(now, frame=points.box_around(corners))
        if self.tv is not None and folded(self.tv) == "no":
            now = replace(now, tv=None)
        elif self.tv is not None:
            # With no frame the map would slide under the miniatures as more of it is uncovered.
            frame = now.frame or points.box_around((Point(0.0, 0.0), Point(map_.width, map_.height)))
            now = replace(now, frame=frame, tv=points.read_number(self.tv, "The screen's diagonal in inches", 5, 200))
        play.change(in_play=now)
        if now.tv:
            play.confide("The shared screen shows the map at one inch a square.")
        else:
            play.confide(f"The shared screen shows {'a part of the map' if now.frame else 'all that is uncovered'}.")


def _remove(play: Play, gone: Map) -> None:
    table = play.table
    encounters = dict(table.encounters)
    for one in table.encounters.values():
        if one.map == gone.id:
            encounters[one.id] = replace(one, map=None, groups=tuple(replace(group, spots=()) for group in one.groups))
    play.change(
        maps=shelves.without(table.maps, gone),
        uncovered={number: area for number, area in table.uncovered.items() if number != gone.id},
        tokens={number: tokens for number, tokens in table.tokens.items() if number != gone.id},
        encounters=encounters,
        in_play=None if table.map is gone else table.in_play,
    )
    play.confide(f"The map {mark(gone.name, 'name')} is removed.")


def _resized(play: Play, old: Map, width: float) -> Map:
    """With another number of squares. All that is on it keeps its place on the picture."""
    if width == old.width:
        return old
    factor = width / old.width
    new = replace(old, width=width, height=max(round(old.height * factor, 2), 0.01))

    def moved(at: Point) -> Point:
        return points.point(at.x * factor, at.y * factor)

    def moved_all(outline: Outline) -> Outline:
        return tuple(map(moved, outline))

    def moved_area(area: Area) -> Area:
        return Area(tuple(map(moved_all, area.outlines)))

    table = play.table
    if old.id in table.uncovered:
        play.change(uncovered=table.uncovered | {old.id: moved_area(table.uncovered[old.id])})
    if old.id in table.tokens:
        play.change(tokens=table.tokens | {old.id: {who: moved(at) for who, at in table.tokens[old.id].items()}})
    if table.in_play and table.in_play.map == old.id and (frame := table.in_play.frame):
        play.change(in_play=replace(table.in_play, frame=points.box_around(moved_all(points.corners(frame)))))
    _move_spots(play, old, moved_all)
    return replace(
        new,
        walls=tuple(map(moved_all, old.walls)),
        rooms=tuple(replace(room, ground=moved_area(room.ground)) for room in old.rooms),
        pins=tuple(replace(pin, at=moved(pin.at)) for pin in old.pins),
    )


def _move_spots(play: Play, map_: Map, moved: Callable[[Outline], Outline]) -> None:
    for one in play.table.encounters.values():
        if one.map == map_.id:
            groups = tuple(replace(group, spots=moved(group.spots)) for group in one.groups)
            play.change(encounters=play.table.encounters | {one.id: replace(one, groups=groups)})
