"""Pools, armor and the damage track (C10 to C12)."""

from collections.abc import Mapping
from typing import cast

from rules.core.action import Action, Anyone
from rules.core.log import Amount
from rules.core.play import Play
from rules.core.table import Item, Table
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.records import Character, Foe, Terms
from rules.refusal import Refusal, within
from rules.shared import foe_health
from rules.words import MAX_NUMBER, counted, dotted, mark, signed

TRACK = ("hale", "impaired", "debilitated", "dead")


def armor_that_counts(character: Character) -> list[Item]:
    """The best piece worn (C10). Imported pieces, which have their own Speed cost, add up as they do in Foundry."""
    worn = [item for item in character.items if item.kind == "armor" and item.in_use]
    best_first = sorted((item for item in worn if item.slows is None), key=lambda item: -item.armor)
    return best_first[:1] + [item for item in worn if item.slows is not None]


def armor_terms(character: Character) -> Terms:
    worn = [(item.armor, item.name) for item in armor_that_counts(character)]
    return (*worn, *((effect.amount, source) for source, effect in character.having("armor")))


def state_of(play: Play, points: list[int], track: int) -> str:
    steps = points.count(0) + track
    if steps >= len(POOLS):
        return "dead"
    return TRACK[steps] if steps and play.switch("damage_track") == "yes" else "hale"


def recount(play: Play, who: int) -> None:
    character = play.table.combatants[who]
    if isinstance(character, Character):
        armor = max(sum(amount for amount, _ in armor_terms(character)), 0)
        state = state_of(play, [character.points(pool) for pool in POOLS], character.track)
        if (armor, state) != (character.armor, character.state):
            play.put(character, armor=armor, state=state)


def able(table: Table, who: int, even_debilitated: bool = False) -> Character:
    character = table.get(who, Character)
    if character.state == "dead":
        raise Refusal(f"{character.name} is dead and can do nothing.")
    if character.state == "debilitated" and not even_debilitated:
        raise Refusal(f"{character.name} is debilitated and may only crawl, defend, roll initiative and recover.")
    return character


def shift(play: Play, who: int, changes: Mapping[Pool, int], sign: int = 1) -> Character:
    """Move points, and store the state that follows."""
    return _shifted(play, play.table.get(who, Character), changes, sign)


def _shifted(play: Play, character: Character, changes: Mapping[Pool, int], sign: int) -> Character:
    if not changes:
        return character
    points = [character.might, character.speed, character.intellect]
    for pool, amount in changes.items():
        place = POOLS.index(pool)
        points[place] = max(points[place] + sign * amount, 0)
    might, speed, intellect = points
    state = state_of(play, points, character.track)
    return play.put(character, state=state, might=might, speed=speed, intellect=intellect)


def losses(character: Character, amount: int, into: Pool) -> dict[Pool, int]:
    """Where damage lands, with what one pool cannot take spilling into the next."""
    if 0 < amount <= character.points(into):
        return {into: amount}
    lost = {}
    for pool in (into, *POOLS):
        if amount and pool not in lost and (points := character.points(pool)):
            lost[pool] = min(amount, points)
            amount -= lost[pool]
    return lost


def wound(play: Play, who: int, amount: int, into: Pool, track: int = 0) -> dict[Pool, int]:
    """Deal damage that armor has been taken off, and steps down the damage track. Returns where it landed."""
    character = play.table.get(who, Character)
    lost = losses(character, amount, into)
    if play.watched:
        for pool, points in lost.items():
            play.record(Amount(who, pool, -points))
    _shifted(play, character, lost, -1)
    if track:
        steps = min(character.track + track, len(POOLS)) - character.track
        play.record(Amount(who, "track", steps))
        step_track(play, who, steps)
    return lost


def step_track(play: Play, who: int, steps: int) -> None:
    character = play.table.get(who, Character)
    play.put(character, track=max(character.track + steps, 0))
    recount(play, who)


def steps_down(track: int) -> str:
    return f"{counted(track, 'step')} down the damage track" if track else ""


def suffer(play: Play, who: int, amount: int, working: str, into: Pool = "might", track: int = 0) -> None:
    before = play.table.get(who, Character)
    lost = wound(play, who, amount, into, track)
    fate = became(before.state, play.table.combatants[who].state)
    play.announce(f"{before.mention} takes {amount}{fate}.", dotted(working, moved(lost, -1), steps_down(track)))


def give_back(play: Play, amount: Amount) -> str:
    character = play.table.get(amount.who, Character)
    if amount.key == "track":
        step_track(play, amount.who, -amount.points)
        return f"damage track {character.track} → {play.table.get(amount.who, Character).track}"
    pool = cast(Pool, amount.key)
    points = max(min(-amount.points, character.missing().get(pool, 0)), -character.points(pool))
    shift(play, amount.who, {pool: points})
    return moved({pool: points})


def moved(changes: Mapping[Pool, int], sign: int = 1) -> str:
    return ", ".join(f"{pool.capitalize()} {signed(sign * points)}" for pool, points in changes.items() if points)


def became(before: str, after: str) -> str:
    """A clause for the log, if the state has changed."""
    if before == after:
        return ""
    return f" and is {mark(after, 'good' if TRACK.index(after) < TRACK.index(before) else 'bad')}"


def restore(play: Play, who: int, gains: Mapping[Pool, int], deed: str, working: str = "", lead: str = "") -> None:
    """Add points up to the maximums, and log it as '<name> <deed> <points>'."""
    character = play.table.get(who, Character)
    if character.state == "dead":
        raise Refusal(f"{character.name} is dead, and the dead are not healed.")
    gained = {pool: min(points, character.missing().get(pool, 0)) for pool, points in gains.items()}
    after = shift(play, who, gained)
    for pool, points in gained.items():
        play.record(Amount(who, pool, points))
    text = f"{lead}{character.mention} {deed} {sum(gained.values())}{became(character.state, after.state)}."
    play.announce(text, dotted(working, moved(gained)))


class Damage(Action, frozen=True, kw_only=True):
    """Deal damage. Armor counts against a foe's health and against Might, unless pierce=yes."""

    verb = "damage"
    words = ("who", "amount")

    who: tuple[Anyone, ...]
    amount: int
    pool: Pool = "might"
    pierce: bool = False
    track: int = 0

    def apply(self, play: Play) -> None:
        within(self.amount, 0, MAX_NUMBER, "Damage")
        within(self.track, 0, len(POOLS), "The steps down the damage track")
        for who in self.who:
            found = play.table.combatants.get(who)
            target = found if isinstance(found, Foe) else play.table.get(who, Character)
            armor = 0 if self.pierce or self.pool != "might" else target.armor
            amount = max(self.amount - armor, 0)
            working = f"{self.amount} − {armor} armor" if armor else ""
            if isinstance(target, Foe) and self.track:
                raise Refusal(f"{target.name} has no damage track: only characters do.")
            if isinstance(target, Foe):
                foe_health.hurt(play, target, amount, working)
            else:
                suffer(play, who, amount, working, self.pool, self.track)


class Heal(Action, frozen=True, kw_only=True):
    """Restore a pool, or a foe's health."""

    verb = "heal"
    words = ("who", "amount")

    who: tuple[Anyone, ...]
    amount: int
    pool: Pool = "might"

    def apply(self, play: Play) -> None:
        within(self.amount, 0, MAX_NUMBER, "Healing")
        for who in self.who:
            target = play.table.combatants.get(who)
            if isinstance(target, Foe):
                foe_health.heal(play, target, self.amount)
            else:
                restore(play, who, {self.pool: self.amount}, "regains")
