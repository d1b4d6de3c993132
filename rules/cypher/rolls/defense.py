"""Defending against a foe's attack (C11, C27)."""

from functools import partial

from msgspec.structs import replace

from rules.core.action import Advice, Enemy, Fighter
from rules.core.play import GameRules, Play, UnwatchedPlay
from rules.core.table import Table
from rules.cypher import zones
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.character import health
from rules.cypher.character.skills import STEP
from rules.cypher.foe_attacks import foe_attack, rider
from rules.cypher.records import Character, Foe, FoeAttack, Plan
from rules.cypher.rolls import allies, planning, resolving
from rules.dice.faces import TrialDice
from rules.shared import conditions, foes, roster
from rules.shared.belongings import items
from rules.words import dotted, mark


def stand_in(table: Table, character: Character, foe: Foe) -> tuple[Pool, str] | None:
    """A pool that may be rolled in place of a Speed defense against this foe, and what allows it."""
    allowed = (
        (effect, source)
        for source, effect in character.having("defend_with")
        if effect.holds({zones.between(table, character, foe)})
    )
    return next(((pool, source) for effect, source in allowed for pool in POOLS if pool in effect.of), None)


class Defend(planning.Rolled, frozen=True, kw_only=True):
    """Roll a defense against a foe's attack."""

    verb = "defend"
    words = ("who", "foe")

    who: Fighter
    foe: Enemy
    attack: str = ""
    pool: Pool | None = None
    into: Pool | None = None
    ranged: bool | None = None

    def apply(self, play: Play) -> None:
        if isinstance(play.table.combatants.get(self.who), Foe):
            allies.defend(play, self, self.foe, self.attack, self.ranged)
            return
        character = health.able(play.table, self.who, even_debilitated=True)
        roster.require_present(character)
        foes.engage(play, self.foe)
        foe = play.table.get(self.foe, Foe)
        attack = foe_attack(foe, self.attack)
        if (self.into or attack.into) != "might" or not self._block(play, character, foe, self._reach(attack)):
            resolving.roll(play, self.plan(play), self.routine)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        if self.routine or isinstance(table.combatants[self.who], Foe):
            return None
        character, foe = table.get(self.who, Character), table.get(self.foe, Foe)
        last = character.attempt
        is_this_turns = table.round and last and last.moment == resolving.moment(table)
        if is_this_turns and last and (last.plan.kind, last.plan.target) == ("defense", foe.id):
            return Advice(f"{character.name} has already defended against {foe.name} this turn.")
        plan = partial(self.plan, UnwatchedPlay(game, table, TrialDice(None)))
        return resolving.routine_advice(game.in_force(table), plan, replace(self, routine=True))

    def gm_advice(self, table: Table) -> Advice | None:
        foe = table.get(self.foe, Foe)
        attack = foe_attack(foe, self.attack)
        if self._reach(attack) == "ranged":
            return None
        return zones.out_of_reach(table, foe, table.combatants[self.who], "immediate", attack.name or "a plain attack")

    def caption(self, table: Table) -> str:
        return f"Defend against {table.get(self.foe, Foe).name}"

    def _reach(self, attack: FoeAttack) -> str:
        return "ranged" if (attack.ranged if self.ranged is None else self.ranged) else "melee"

    def plan(self, play: Play) -> Plan:
        character, foe = play.table.get(self.who, Character), play.table.get(self.foe, Foe)
        attack = foe_attack(foe, self.attack)
        into, reach = self.into or attack.into, self._reach(attack)
        pool, means = self.pool or attack.defense, ""
        instead = stand_in(play.table, character, foe) if attack.defense == "speed" else None
        if instead and self.pool in (None, instead[0]):
            pool, means = instead
        shield = items.ready(character, "shield") if pool == "speed" else None
        gathered = planning.gather(play, self, pool, ["defense", f"{pool}-defense", reach], foe=foe, shield=shield)
        return Plan(
            kind="defense",
            who=self.who,
            title=f"{character.name} defends against {foe.name}",
            difficulty=STEP * (attack.level or foe.attack_level or foe.level),
            veiled=True,
            bonuses=gathered.bonuses,
            conditions=gathered.conditions,
            leaves=rider(attack),
            track=attack.track,
            miss=attack.miss,
            cost=gathered.cost,
            impaired=character.state != "hale",
            target=foe.id,
            damage=((attack.damage, attack.name),),
            armor=character.armor if into == "might" and not attack.pierce else 0,
            into=into,
            means=dotted(attack.name, f"{pool.capitalize()} defense", means),
        )

    def _block(self, play: Play, character: Character, foe: Foe, reach: str) -> bool:
        for condition in character.conditions:
            if any(effect.kind == "block" and effect.holds({reach}) for effect in condition.effects):
                conditions.lift(play, character.id, condition)
                play.dice.waive()
                play.announce(f"{character.mention} {mark('blocks', 'good')} {foe.mention}.", condition.source)
                return True
        return False

    @property
    def label(self) -> str:
        return "defense"
