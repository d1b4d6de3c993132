"""Tokens: putting them on the map in play, and moving them in a straight line (M4, M6)."""

from collections.abc import Collection, Mapping
from math import dist

from rules.campaign.maps import cover, points, shelf
from rules.core.action import Action, Anyone
from rules.core.log import Wording
from rules.core.maps import Map, Point
from rules.core.play import Play
from rules.core.table import Combatant, Table
from rules.refusal import Refusal
from rules.words import counted, first_few

SHORT_OF_A_WALL = 0.5
NEXT_TO = 1.5
"""In squares, so that it takes in a diagonal."""
_AROUND = sorted(
    (Point(x, y) for x in range(-8, 9) for y in range(-8, 9)), key=lambda step: (dist(step, (0, 0)), -step.y, -step.x)
)


def put(play: Play, spots: Mapping[int, Point]) -> None:
    play.change(tokens=play.table.tokens | {shelf.in_play(play.table).id: {**play.table.tokens_in_play, **spots}})


def _is_clear(map_: Map, start: Point, end: Point, to_spare: float = 0) -> bool:
    return start == end or points.to_wall(map_, start, points.heading(start, end)) >= dist(start, end) + to_spare


def _in_the_way(table: Table, movers: Collection[int]) -> list[Point]:
    """Those in sight leave no gap for someone hidden, which would give them away (T16)."""
    hidden = table.hidden_ids()
    ignored = {*movers} if hidden.issuperset(movers) else {*movers, *hidden}
    return [at for who, at in table.tokens_in_play.items() if who not in ignored]


def kept_together(table: Table, spots: Mapping[int, Point]) -> dict[int, Point]:
    """For several who are dragged. Any whom the drag would part from the first by a wall stand beside the first."""
    map_, before, (first, *others) = shelf.in_play(table), table.tokens_in_play, spots
    stood_by = (who for who in others if {first, who} <= before.keys() and _is_clear(map_, before[first], before[who]))
    parted = [who for who in stood_by if not _is_clear(map_, spots[first], spots[who])]
    taken = [*_in_the_way(table, spots), *(at for who, at in spots.items() if who not in parted)]
    return {**spots, **dict(zip(parted, gathered(map_, spots[first], len(parted), taken), strict=True))}


def gathered(map_: Map, middle: Point, count: int, taken: Collection[Point] = ()) -> list[Point]:
    """Free spots a square apart around a point, on its side of any wall. If there are too few, the rest share it."""
    spots: list[Point] = []
    for step in _AROUND:
        if len(spots) == count:
            break
        spot = points.point(middle.x + step.x, middle.y + step.y)
        if any(dist(spot, other) < 0.75 for other in taken):
            continue
        if _is_clear(map_, middle, spot, to_spare=0.3):
            spots.append(spot)
    return spots + [middle] * (count - len(spots))


def slide(play: Play, mover: Combatant, other: Combatant, feet: float) -> bool:
    """Move a token toward another's, or below 0 away from it, until just before a wall. Returns whether it moved."""
    map_, placed = shelf.in_play(play.table), play.table.tokens_in_play
    assert map_.feet
    start, there = placed[mover.id], placed[other.id]
    if start == there:
        # From the same point, each side falls back the way that it does among zones.
        step = Point(1 if mover.side == "foe" else -1, 0)
    else:
        step = points.heading(start, there) if feet > 0 else points.heading(there, start)
    squares = max(min(abs(feet) / map_.feet, points.to_wall(map_, start, step) - SHORT_OF_A_WALL), 0)
    end = points.point(start.x + step.x * squares, start.y + step.y * squares)
    put(play, {mover.id: end})
    return end != start


def announce_slide(play: Play, mover: Combatant, other: Combatant, feet: float, text: str, public: str = "") -> None:
    """Players are told how far it went only if they saw it, and saw what it went by."""
    squares = dist(play.before.tokens_in_play[mover.id], play.table.tokens_in_play[mover.id])
    scale = shelf.in_play(play.table).feet
    assert scale
    length = length_in_words(scale, squares)
    # Points are kept to two decimals, so a whole move can fall a little short.
    if squares < abs(feet) / scale - 0.02:
        length += ", up to a wall"
    is_seen = _is_seen_moving(play, mover) and cover.seen_at(play.table, other)
    play.announce(text, length, public=Wording(public or text, length if is_seen else ""))


def length_in_words(feet_a_square: float | None, squares: float) -> str:
    if feet_a_square:
        # Down, so that 14.6 feet is never told as the 15 at which a range ends.
        return counted(int(round(squares * feet_a_square, 1)), "foot", "feet")
    return counted(round(squares), "square")


def _is_seen_moving(play: Play, combatant: Combatant) -> bool:
    """Whether players see both where the token was and where it is."""
    return bool(cover.seen_at(play.before, combatant) and cover.seen_at(play.table, combatant))


def _neighbour(table: Table, mover: Combatant, *, for_players: bool) -> str:
    """', next to Ogre', if the token stands by one of the other side."""
    at = table.tokens_in_play[mover.id]
    near = [(dist(at, spot), who) for who, spot in table.tokens_in_play.items() if dist(at, spot) <= NEXT_TO]
    for _, who in sorted(near):
        other = table.combatants[who]
        is_opposed = (other.side == "foe") != (mover.side == "foe") and not (other.out or other.absent)
        if is_opposed and (not for_players or cover.seen_at(table, other)):
            return f", next to {other.mention}"
    return ""


class PlaceTokens(Action, frozen=True, kw_only=True):
    """Put tokens on the map in play: each at its own X,Y, or all around one. With off=yes, take them off."""

    verb = "place"
    words = ("who", "at")
    prose = True
    makes_headline = False

    who: tuple[Anyone, ...]
    at: str = ""
    off: bool = False

    def apply(self, play: Play) -> None:
        map_ = shelf.in_play(play.table)
        bearers = [play.table.get(who, Combatant) for who in self.who]
        spots = points.read_on(map_, self.at)
        if bool(spots) == self.off:
            raise Refusal("Give a point X,Y, or write off=yes.")
        if self.off:
            others = {who: at for who, at in play.table.tokens_in_play.items() if who not in self.who}
            self._take_off(play, bearers)
            play.change(tokens=play.table.tokens | {map_.id: others})
            return
        if len(spots) == 1 and len(bearers) > 1:
            spots = gathered(map_, spots[0], len(bearers), _in_the_way(play.table, self.who))
        if len(spots) != len(bearers):
            raise Refusal(f"Give one point, or one for each token: that is {len(spots)} for {len(bearers)}.")
        put(play, dict(zip(self.who, spots, strict=True)))
        were_on_it = all(who in play.before.tokens_in_play for who in self.who)
        if were_on_it and len(bearers) == 1:
            _tell_of_move(play, map_, bearers[0])
        elif were_on_it:
            play.confide(f"{_named(bearers)} move.", kind="turn")
        else:
            play.confide(f"{_named(bearers)} {'is' if len(bearers) == 1 else 'are'} put on the map.", kind="turn")

    def _take_off(self, play: Play, bearers: list[Combatant]) -> None:
        for one in bearers:
            if one.id not in play.table.tokens_in_play:
                raise Refusal(f"{one.name} has no token on this map.")
        play.confide(f"{_named(bearers)} {'is' if len(bearers) == 1 else 'are'} taken off the map.", kind="turn")

    @property
    def label(self) -> str:
        return "move"


def _named(bearers: list[Combatant]) -> str:
    return first_few([one.mention for one in bearers], 4)


def _tell_of_move(play: Play, map_: Map, mover: Combatant) -> None:
    squares = dist(play.before.tokens_in_play[mover.id], play.table.tokens_in_play[mover.id])
    moves = f"{mover.mention} moves {length_in_words(map_.feet, squares)}"
    text = f"{moves}{_neighbour(play.table, mover, for_players=False)}."
    if _is_seen_moving(play, mover):
        public = Wording(f"{moves}{_neighbour(play.table, mover, for_players=True)}.")
        play.announce(text, public=public, kind="turn")
    else:
        play.confide(text, kind="turn")
