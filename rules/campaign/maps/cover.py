"""The cover, and what players may see past it (M3, M4).

What is stored is the uncovered ground itself, so it tells nothing of the rooms or of the order that it was made in.
"""

from typing import ClassVar

from msgspec.structs import replace

from rules.campaign.maps import areas, points, rooms, shelf
from rules.core.action import Action
from rules.core.maps import Area, Map, Point, Room
from rules.core.play import Play
from rules.core.table import Combatant, Table
from rules.refusal import Refusal
from rules.shared.foes import RevealCard
from rules.words import folded

SLIVER = 0.05
"""Squares of ground that only rounding has left."""


def uncovered(table: Table) -> Area:
    """Of the map in play."""
    return table.uncovered.get(table.in_play.map, Area()) if table.in_play else Area()


def is_uncovered(table: Table, at: Point) -> bool:
    return areas.contains(uncovered(table), at)


def seen_at(table: Table, combatant: Combatant) -> Point | None:
    """Where players see their token, if they do."""
    at = table.tokens_in_play.get(combatant.id)
    is_shown = table.in_play and table.in_play.shown
    return at if at and is_shown and not combatant.hidden and is_uncovered(table, at) else None


def room_to_change(table: Table, at: Point, uncovers: bool) -> Room | None:
    """The uppermost room at a point that has ground left to uncover, or to cover."""
    left_over = areas.without if uncovers else areas.within
    found = rooms.at(shelf.in_play(table), at)
    return next((room for room in found if areas.size(left_over(room.ground, uncovered(table))) > SLIVER), None)


def _hidden_in_the_open(table: Table) -> list[int]:
    """The hidden foes whose tokens are on uncovered ground."""
    standing = ((table.combatants[who], at) for who, at in table.tokens_in_play.items())
    return [one.id for one, at in standing if one.hidden and not one.out and is_uncovered(table, at)]


class _ChangeCover(Action, frozen=True, kw_only=True):
    words = ("where",)
    prose = True
    makes_headline = False
    uncovers: ClassVar[bool]

    where: str = ""
    room: str = ""
    keep: bool = False
    """Whether the shape also becomes a room."""

    def apply(self, play: Play) -> None:
        map_, before = shelf.in_play(play.table), play.table
        what, area = self._meant(play, map_)
        combine = areas.joined if self.uncovers else areas.without
        play.change(uncovered=play.table.uncovered | {map_.id: combine(uncovered(before), area)})
        play.confide(f"{what} is {self.verb}ed.", kind="turn")
        _offer_to_reveal(play, before)

    def _meant(self, play: Play, map_: Map) -> tuple[str, Area]:
        if bool(self.where.strip()) == bool(self.room):
            raise Refusal(f"Say what to {self.verb}: a point in a room, two corners, an outline, all, or room=NAME.")
        if folded(self.where.strip()) == "all":
            return "The whole map", areas.whole(map_)
        outline = points.read(self.where)
        if len(outline) > 1:
            area = rooms.shape(map_, outline)
            if self.keep and areas.size(area) >= areas.LEAST_ROOM:
                rooms.add_drawn(play, map_, area)
            return "A part of the map", area
        if outline:
            room = room_to_change(play.table, outline[0], self.uncovers) or rooms.required_at(map_, outline[0])
        else:
            room = rooms.named(map_, self.room)
        return rooms.title(room), areas.within(areas.with_walls(room), areas.whole(map_))


class Uncover(_ChangeCover, frozen=True, kw_only=True):
    """Uncover the room at X,Y, the rectangle X,Y X,Y, a longer outline, or all. With keep=yes a shape stays a room."""

    verb = "uncover"
    uncovers = True

    @property
    def label(self) -> str:
        return "uncovering"


class Cover(_ChangeCover, frozen=True, kw_only=True):
    """Cover the room at X,Y, the rectangle X,Y X,Y, a longer outline, or all."""

    verb = "cover"
    uncovers = False

    @property
    def label(self) -> str:
        return "covering"


def _offer_to_reveal(play: Play, before: Table) -> None:
    """A card for those just uncovered. Any who are covered again leave the card that they were on."""
    now, earlier = _hidden_in_the_open(play.table), _hidden_in_the_open(before)
    covered_again = set(earlier) - set(now)
    cards = []
    for card in play.table.cards:
        if isinstance(card, RevealCard):
            card = replace(card, foes=tuple(who for who in card.foes if who not in covered_again))
        cards.append(card)
    play.change(cards=tuple(cards))
    if found := tuple(who for who in now if who not in earlier):
        play.leave(RevealCard(who=None, foes=found))
