"""Building what screens are given of the map in play, and the part of it that players may know (M3, M4)."""

from msgspec.structs import replace

from rules.campaign.maps import areas, cover, points
from rules.campaign.maps.tokens import PlaceTokens
from rules.core.action import Action
from rules.core.maps import Map, Point
from rules.core.play import GameRules
from rules.core.table import Combatant, Foe, Table
from rules.refusal import Refusal
from rules.shared import distance
from rules.views.seen_map import Ring, SeenMap, Token


def initials(name: str) -> str:
    """'To' for Tor, 'MT' for Mill Troll, 'W12' for Wolf 12."""
    first, *rest = name.split()
    if rest and rest[-1].isdecimal():
        return first[0] + rest[-1][-2:]
    if rest and rest[0][0].isupper():
        return first[0] + rest[-1][0]
    return first[:2]


def _health(game: GameRules, table: Table, one: Combatant) -> float:
    if isinstance(one, Foe):
        left, most = one.health, one.max_health
    else:
        meters = game.summary(table, one).meters
        left, most = sum(meter.value for meter in meters), sum(meter.most for meter in meters)
    return round(min(max(left / most, 0), 1), 2) if most > 0 else 1


def tokens(game: GameRules, table: Table) -> tuple[Token, ...]:
    """Of those who are here, in the roster's order."""
    placed, active = table.tokens_in_play, table.active
    return tuple(
        Token(
            id=one.id,
            name=one.name,
            initials=initials(one.name),
            side=one.side,
            at=placed[one.id],
            portrait=one.portrait,
            is_up=one is active,
            is_out=one.out,
            hidden=one.hidden,
            health=_health(game, table, one),
            conditions=tuple(condition.label for condition in one.conditions),
        )
        for one in table.every(Combatant)
        if one.id in placed and not one.absent and one.state != "fled"
    )


def rings(game: GameRules, map_: Map) -> tuple[Ring, ...]:
    """Where each range but the last ends, in a game that has ranges (M5)."""
    if not map_.feet:
        return ()
    ends = (distance.IMMEDIATE_FEET, distance.SHORT_FEET)
    return tuple(Ring(name, feet / map_.feet) for name, feet in zip(game.distances, ends, strict=False))


def with_shown_map(known: Table, table: Table) -> Table:
    """The players' table, given the size and scale of a map that is shown, its uncovered ground and what is on that."""
    if not (table.map and table.in_play and table.in_play.shown):
        return known
    real = table.map
    seen = {who: at for who in table.tokens_in_play if (at := cover.seen_at(table, table.combatants[who]))}
    return replace(
        known,
        maps={real.id: Map(id=real.id, name="", picture="", width=real.width, height=real.height, feet=real.feet)},
        uncovered={real.id: cover.uncovered(table)},
        tokens={real.id: seen},
        in_play=table.in_play,
    )


def seen(game: GameRules, known: Table) -> SeenMap | None:
    """Of a players' table. A map that is wholly covered is as none."""
    uncovered = areas.bounds(cover.uncovered(known))
    if not (known.map and known.in_play and uncovered):
        return None
    return SeenMap(
        uncovered=uncovered,
        frame=known.in_play.frame,
        tv=known.in_play.tv,
        feet=known.map.feet,
        rings=rings(game, known.map),
        tokens=tuple(replace(token, id=known.combatants[token.id].public_id) for token in tokens(game, known)),
    )


def players_move(known: Table, owner: int | None, who: int, to: Point) -> Action:
    """A player puts their own token or an ally's on uncovered ground (M4). The shared screen has no `owner`."""
    mover = next((one for one in known.every(Combatant) if one.public_id == who), None)
    if not mover or mover.id not in known.tokens_in_play or mover.absent:
        raise Refusal("That token is not on the map.")
    if mover.side == "foe" or (mover.side == "pc" and owner not in (None, who)):
        raise Refusal("You can move your own token, or an ally’s.")
    to = points.point(*to)
    if not cover.is_uncovered(known, to):
        raise Refusal("That ground is not uncovered yet.")
    return PlaceTokens(who=(mover.id,), at=points.written(to))
