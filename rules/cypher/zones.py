"""Where everyone stands, and what reaches how far: by zones (C25), or by tokens on a map (M5, M6)."""

from typing import get_args

from rules.core.action import Action, Advice, Anyone, Offer
from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Combatant, Table
from rules.cypher import labels
from rules.cypher.records import Character, Distance, Foe
from rules.refusal import OpenRefusal, Refusal, within
from rules.shared import distance, turns, zone_names
from rules.shared.zone_names import FARTHEST
from rules.words import mark

DISTANCES: tuple[Distance, ...] = get_args(Distance)
TOWARD_FEET, AWAY_FEET, PUSH_FEET, NEXT_TO_FEET = 50, 30, 15, 5


def between(table: Table, one: Combatant, other: Combatant) -> Distance:
    return DISTANCES[distance.between(table, one, other).range]


def _party_zones(table: Table) -> set[int]:
    return {character.zone for character in table.present(Character)} or {0}


def zone_at(table: Table, how_far: str) -> int:
    """So far beyond the foremost character, or behind the hindmost where the zones end first."""
    party, apart = _party_zones(table), [*map(str, DISTANCES)].index(how_far)
    if max(party) + apart <= FARTHEST:
        return max(party) + apart
    return max(min(party) - apart, -FARTHEST)


def update_distances(play: Play) -> None:
    table = play.table
    party, tokens = table.present(Character), table.tokens_in_play
    # Hundreds of foes stand in a few places.
    by_place: dict[object, Distance] = {}
    for foe in table.every(Foe):
        place = foe.zone, tokens.get(foe.id)
        if place not in by_place:
            ranges = (distance.between(table, foe, character).range for character in party)
            by_place[place] = DISTANCES[min(ranges, default=min(abs(foe.zone), distance.LONG))]
        if foe.distance != by_place[place]:
            play.put(foe, distance=by_place[place])


def arrive(play: Play, who: int, how_far: str) -> None:
    foe = play.table.get(who, Foe)
    if foe.side == "foe" or how_far:
        play.put(foe, zone=zone_at(play.table, how_far or foe.distance))


def regroup(play: Play) -> None:
    for combatant in play.table.every(Combatant):
        if combatant.side != "foe" and combatant.zone:
            play.put(combatant, zone=0)


def push(play: Play, who: int, away_from: int) -> None:
    pushed, pusher = play.table.combatants[who], play.table.combatants[away_from]
    if labels.is_pinned(play.game, play.table, pushed):
        play.confide(f"{pushed.mention} is pinned, and stays put.")
        return
    if distance.between(play.table, pushed, pusher).measured:
        from rules.campaign.maps import tokens

        if tokens.slide(play, pushed, pusher, -PUSH_FEET):
            tokens.announce_slide(play, pushed, pusher, -PUSH_FEET, f"{pushed.mention} is driven back.")
        else:
            play.confide(f"{pushed.mention} is against a wall, and stays put.")
        return
    zone = pushed.zone + 1 if pushed.zone >= pusher.zone else pushed.zone - 1
    if abs(zone) > FARTHEST:
        play.confide(f"{pushed.mention} is in the last zone, and stays put.")
        return
    play.put(pushed, zone=zone)
    play.announce(f"{pushed.mention} is driven back.", zone_names.way(play.table, pushed.zone, zone))


def out_of_reach(table: Table, attacker: Combatant, foe: Combatant, reach: Distance, means: str) -> Advice | None:
    apart = between(table, attacker, foe)
    if DISTANCES.index(apart) <= DISTANCES.index(reach):
        return None
    text = f"{foe.name} is at {apart} range, and {means} reaches only {reach}."
    return Advice(text, Offer(f"Move closer to {foe.name}", CloseIn(who=attacker.id, toward=foe.id)))


class Go(Action, frozen=True, kw_only=True):
    """Move toward= or away= from someone, by one zone or across the map; or to a zone=N, or to= one by its name."""

    verb = "go"
    words = ("who",)
    who: Anyone
    toward: Anyone | None = None
    away: Anyone | None = None
    zone: int | None = None
    to: str | None = None

    def apply(self, play: Play) -> None:
        mover = play.table.get(self.who, Combatant)
        if [self.toward, self.away, self.zone, self.to].count(None) != 3:
            raise Refusal("Say where to, with one of toward=NAME, away=NAME, zone=N or to=ZONE.")
        if mover.absent or mover.state == "fled":
            raise Refusal(f"{mover.name} {'is absent' if mover.absent else 'has fled'}.")
        if labels.is_pinned(play.game, play.table, mover):
            raise Refusal(f"{mover.name} is pinned, and cannot move.")
        zone = self.zone if self.to is None else zone_names.called(play.table, self.to)
        if zone is None:
            other = play.table.get(self.toward or self.away, Combatant)
            if other is not mover and distance.between(play.table, mover, other).measured:
                self._cross_the_map(play, mover, other)
                return
            # An older save may have someone past the last zone, who must be able to come back.
            zone = max(-FARTHEST, min(mover.zone, FARTHEST)) + self._step(mover, other)
            whither = f" {'toward' if self.toward else 'away from'} {other.mention}"
            public_whither = "" if other.hidden else whither
        else:
            name = zone_names.name_of(play.table, zone)
            whither = public_whither = f" to {mark(name, 'name')}" if name else ""
        if zone == mover.zone:
            raise Refusal(f"{mover.name} is already in that zone.")
        play.put(mover, zone=within(zone, -FARTHEST, FARTHEST, "A zone"))
        turns.mark_acted(play, self.who)
        detail = zone_names.way(play.table, mover.zone, zone)
        public = Wording(f"{mover.mention} moves{public_whither}.", detail)
        play.announce(f"{mover.mention} moves{whither}.", detail, public=public)

    def _cross_the_map(self, play: Play, mover: Combatant, other: Combatant) -> None:
        from rules.campaign.maps import tokens

        left_to_go = distance.between(play.table, mover, other).length - NEXT_TO_FEET
        if self.toward and left_to_go < 0.1:
            raise Refusal(f"{mover.name} is already next to {other.name}.")
        feet = min(left_to_go, TOWARD_FEET) if self.toward else -AWAY_FEET
        if not tokens.slide(play, mover, other, feet):
            raise OpenRefusal(f"A wall stops {mover.name}. Drag the token to go round it.")
        turns.mark_acted(play, self.who)
        text = f"{mover.mention} moves {'toward' if self.toward else 'away from'} {other.mention}."
        tokens.announce_slide(play, mover, other, feet, text, f"{mover.mention} moves." if other.hidden else text)

    def _step(self, mover: Combatant, other: Combatant) -> int:
        if mover is other:
            raise Refusal(f"{mover.name} can only move toward or away from someone else.")
        if mover.zone != other.zone:
            closer = 1 if other.zone > mover.zone else -1
            return closer if self.toward else -closer
        if self.toward:
            return 0
        # From the same zone, each side falls back the way that it came.
        return 1 if mover.side == "foe" else -1

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    @property
    def label(self) -> str:
        return "move"


class CloseIn(Go, frozen=True):
    """The step that is offered before an attack, and is part of that one action (C15)."""

    @property
    def spends_turn_of(self) -> int | None:
        return None
