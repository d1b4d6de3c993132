"""Pins, and encounters that are set out on a map (M7)."""

from collections.abc import Iterator
from itertools import groupby
from math import dist

from msgspec.structs import replace

from rules.campaign import bestiary
from rules.campaign.maps import cover, points, shelf, tokens
from rules.campaign.notebook import pages
from rules.core.action import Action
from rules.core.maps import Map, Pin, Point
from rules.core.notebook import Page
from rules.core.play import Play
from rules.core.table import Encounter, Table
from rules.refusal import Refusal
from rules.words import counted, mark, pick

MAX_PINS = 500
REACH = 0.5
"""How near to a pin a typed point must be to mean it."""

Pinned = Page | Encounter | Map


def target_of(table: Table, pin: Pin) -> Pinned | None:
    return table.pages.get(pin.target) or table.encounters.get(pin.target) or table.maps.get(pin.target)


def on(table: Table, map_: Map) -> Iterator[tuple[Pin, Pinned]]:
    """A pin whose target has been removed leads nowhere, and is left out."""
    for pin in map_.pins:
        if target := target_of(table, pin):
            yield pin, target


def set_out(map_: Map, encounter: Encounter, around: Point | None = None) -> Encounter:
    """With a spot for each foe. Those that have none stand around the others, or else around this point."""
    groups = encounter.groups
    if encounter.map != map_.id:
        groups = tuple(replace(group, spots=()) for group in groups)
    taken = [spot for group in groups for spot in group.spots[: group.count]]
    pinned = [pin.at for pin in map_.pins if pin.target == encounter.id]
    usual = around or next(iter([*taken, *pinned]), points.point(map_.width / 2, map_.height / 2))
    filled = []
    for group in groups:
        spots = group.spots[: group.count]
        more = tokens.gathered(map_, spots[0] if spots else usual, group.count - len(spots), [*taken, *pinned])
        taken += more
        filled.append(replace(group, spots=(*spots, *more)))
    return replace(encounter, map=map_.id, groups=tuple(filled))


def with_spots(table: Table, encounter: Encounter, group: int, text: str) -> Encounter:
    """Set out on the map in play, with the group of this number at these points."""
    map_ = shelf.in_play(table)
    spots = tuple(points.read_on(map_, text))
    groups = list(set_out(map_, encounter, spots[0] if spots else None).groups)
    if not 1 <= len(spots) <= groups[group - 1].count:
        raise Refusal(
            f"That group has {counted(groups[group - 1].count, 'foe')}, so give a point for each, or just one."
        )
    groups[group - 1] = replace(groups[group - 1], spots=spots)
    return set_out(map_, replace(encounter, map=map_.id, groups=tuple(groups)))


def bring_on(play: Play, encounter: Encounter) -> None:
    """Its map is put in play and its foes appear on their spots. Those on covered ground are hidden (M4)."""
    assert encounter.map
    map_ = play.table.maps[encounter.map]
    if play.table.map is not map_:
        shelf.ChangeMap(map=map_.name, play=True).apply(play)
    for group in set_out(map_, encounter).groups:
        entry = play.table.bestiary[group.entry]
        covered = {spot: not cover.is_uncovered(play.table, spot) for spot in group.spots}
        for is_covered, alike in groupby(sorted(group.spots, key=covered.__getitem__), key=covered.__getitem__):
            spots = list(alike)
            bestiary.place(play, entry, len(spots), group.hidden or is_covered, group.ally, group.distance)
            tokens.put(play, dict(zip(play.table.roster[-len(spots) :], spots, strict=True)))


class ChangePin(Action, frozen=True, kw_only=True):
    """Pin a page=, an encounter= or a map= at X,Y; or move the pin that is there to= a point, or remove= it."""

    verb = "pin"
    words = ("at",)
    prose = True
    makes_headline = False

    at: str
    page: str = ""
    encounter: str = ""
    map: str = ""
    to: str = ""
    remove: bool = False

    def apply(self, play: Play) -> None:
        map_ = shelf.in_play(play.table)
        if sum(map(bool, (self.page, self.encounter, self.map, self.to, self.remove))) != 1:
            raise Refusal("Say one of page=, encounter=, map=, to= or remove=yes.")
        at = _one_point(map_, self.at)
        pins = dict(on(play.table, map_))
        if self.to or self.remove:
            old = min(pins, key=lambda pin: dist(pin.at, at), default=None)
            if not old or dist(old.at, at) > REACH:
                raise Refusal(f"There is no pin at {points.written(at)}.")
            target = pins.pop(old)
        else:
            target = self._target(play.table, map_)
        if not self.remove:
            at = _one_point(map_, self.to) if self.to else at
            pins[Pin(at, target.id)] = target
        if len(pins) > MAX_PINS:
            raise Refusal(f"A map can have at most {MAX_PINS} pins.")
        map_ = shelf.store(play, replace(map_, pins=tuple(pins)))
        if self.encounter and isinstance(target, Encounter):
            play.change(encounters=play.table.encounters | {target.id: set_out(map_, target, at)})
        done = "removed" if self.remove else f"at {points.written(at)}"
        play.confide(f"The pin of {mark(target.name, 'name')} is {done}.", kind="turn")

    def _target(self, table: Table, here: Map) -> Pinned:
        if self.page:
            return pages.named(table, self.page)
        if self.encounter:
            return pick(self.encounter, ((one.name, one) for one in table.encounters.values()), "encounter called")
        other = shelf.named(table, self.map)
        if other is here:
            raise Refusal("A pin leads to another map than its own.")
        return other


def _one_point(map_: Map, text: str) -> Point:
    found = points.read_on(map_, text)
    if len(found) != 1:
        raise Refusal("A pin stands at one point, X,Y.")
    return found[0]
