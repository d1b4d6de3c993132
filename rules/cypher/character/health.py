"""Pools, armor and the damage track (C10 to C12)."""

from collections.abc import Mapping

from rules.core.action import Action, Anyone
from rules.core.play import Play
from rules.core.table import Table
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.records import Character, Foe, Terms
from rules.refusal import Refusal, within
from rules.shared import foes
from rules.words import MAX_NUMBER, dotted, mark, signed

TRACK = ("hale", "impaired", "debilitated", "dead")


def armor_terms(character: Character) -> Terms:
    worn = [(item.armor, item.name) for item in character.items if item.kind == "armor" and item.in_use]
    return (*worn, *((effect.amount, source) for source, effect in character.having("armor")))


def state_of(play: Play, points: list[int]) -> str:
    empty = points.count(0)
    return TRACK[empty] if empty in (0, len(POOLS)) or play.switch("damage_track") == "yes" else "hale"


def recount(play: Play, who: int) -> None:
    character = play.table.combatants[who]
    if isinstance(character, Character):
        armor = max(sum(amount for amount, _ in armor_terms(character)), 0)
        state = state_of(play, [character.points(pool) for pool in POOLS])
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
    character = play.table.get(who, Character)
    if not changes:
        return character
    points = {pool: max(character.points(pool) + sign * changes.get(pool, 0), 0) for pool in POOLS}
    return play.put(character, state=state_of(play, list(points.values())), **points)


def losses(character: Character, amount: int, into: Pool) -> dict[Pool, int]:
    """Where damage lands, with what one pool cannot take spilling into the next."""
    lost = {}
    for pool in dict.fromkeys((into, *POOLS)):
        if taken := min(amount, character.points(pool)):
            lost[pool], amount = taken, amount - taken
    return lost


def moved(changes: Mapping[Pool, int], sign: int = 1) -> str:
    return ", ".join(f"{pool.capitalize()} {signed(sign * points)}" for pool, points in changes.items() if points)


def became(before: str, after: str) -> str:
    """A clause for the log, if the state has changed."""
    if before == after:
        return ""
    return f" and is {mark(after, 'good' if TRACK.index(after) < TRACK.index(before) else 'bad')}"


def restore(play: Play, who: int, gains: Mapping[Pool, int], deed: str, working: str = "") -> None:
    """Add points up to the maximums, and log it as '<name> <deed> <points>'."""
    character = play.table.get(who, Character)
    if character.state == "dead":
        raise Refusal(f"{character.name} is dead, and the dead are not healed.")
    gained = {pool: min(points, character.missing().get(pool, 0)) for pool, points in gains.items()}
    after = shift(play, who, gained)
    text = f"{character.mention} {deed} {sum(gained.values())}{became(character.state, after.state)}."
    play.announce(text, dotted(working, moved(gained)))


class Damage(Action, frozen=True, kw_only=True):
    """Deal damage. Armor counts against a foe's health and against Might, unless pierce=yes."""

    verb = "damage"
    words = ("who", "amount")

    who: tuple[Anyone, ...]
    amount: int
    pool: Pool = "might"
    pierce: bool = False

    def apply(self, play: Play) -> None:
        within(self.amount, 0, MAX_NUMBER, "Damage")
        for who in self.who:
            found = play.table.combatants.get(who)
            target = found if isinstance(found, Foe) else play.table.get(who, Character)
            armor = 0 if self.pierce or self.pool != "might" else target.armor
            amount = max(self.amount - armor, 0)
            working = f"{self.amount} − {armor} armor" if armor else ""
            if isinstance(target, Foe):
                foes.hurt(play, target, amount, working)
                continue
            lost = losses(target, amount, self.pool)
            after = shift(play, who, lost, -1)
            text = f"{target.mention} takes {amount}{became(target.state, after.state)}."
            play.announce(text, dotted(working, moved(lost, -1)))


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
                foes.heal(play, target, self.amount)
            else:
                restore(play, who, {self.pool: self.amount}, "regains")
