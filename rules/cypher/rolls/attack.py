"""A character's attack (C10, C20, C22, C28)."""

from functools import partial

from msgspec.structs import replace

from rules.core.action import Advice, Enemy, Fighter
from rules.core.play import GameRules, Play, UnwatchedPlay
from rules.core.table import Combatant, Item, Table
from rules.cypher import zones
from rules.cypher.catalogue import ALL_ARMOR, Ability, Pool, Strike
from rules.cypher.character import health, weapons
from rules.cypher.character.skills import STEP
from rules.cypher.foe_attacks import foe_attack
from rules.cypher.records import Character, Distance, Foe, Plan, Terms
from rules.cypher.rolls import planning, resolving
from rules.dice.faces import TrialDice
from rules.refusal import Refusal
from rules.shared import conditions, foes, roster
from rules.shared.belongings import items
from rules.words import dotted, first_few

AREA_MISS = 1
"""What an area attack with power deals to those whom it misses (C22)."""


def attack_pool(weapon: Item | None, strike: Strike | None) -> tuple[Pool, ...]:
    """The pools that an attack may roll, the usual one first."""
    if strike and strike.pool:
        return (strike.pool,)
    if weapon is None:
        return ("intellect",)
    if weapon.ranged:
        return ("speed",)
    return ("speed", "might") if weapon.reach == "finesse" else ("might", "speed")


def resisted_with(strike: Strike | None, pierce: bool) -> Pool:
    """An Intellect attack that no armor stops, or that deals no damage, is on the mind. Any other is dodged."""
    if not strike or strike.damage is None or strike.pool not in (None, "intellect"):
        return "speed"
    return "intellect" if pierce or strike.pierces >= ALL_ARMOR or not strike.damage else "speed"


class Attack(planning.Rolled, frozen=True, kw_only=True):
    """A character attacks a foe with a weapon or an ability, or an ally does with its own attack."""

    verb = "attack"
    words = ("who", "foe")

    who: Fighter
    foe: Enemy
    weapon: str = ""
    ranged: bool | None = None
    pool: Pool | None = None
    power: int = 0
    power_pool: Pool | None = None
    surprise: bool = False
    disadvantaged: bool = False
    pierce: bool = False
    against: Pool | None = None
    """The foe's defense that resists it, in place of the usual one."""
    extra: int = 0
    also: tuple[Enemy, ...] = ()
    """Further foes in an ability's area."""
    second: str = ""
    """The other of two light weapons."""
    second_foe: Enemy | None = None
    second_effort: int = 0

    def apply(self, play: Play) -> None:
        if isinstance(play.table.combatants.get(self.who), Foe):
            from rules.cypher.rolls import allies

            allies.attack(play, self, self.foe, self.weapon, self.ranged)
            return
        character = health.able(play.table, self.who)
        roster.require_present(character)
        ability = self._ability(character)
        weapon = self._weapon(character, ability)
        if play.switch("range") == "enforce" and (too_far := self._out_of_reach(play.table)):
            raise Refusal(too_far.text)
        if self.also and not (ability and ability.attack and ability.attack.area):
            raise Refusal("Only an ability with an area can attack further foes at once.")
        others = [other for other in dict.fromkeys(self.also) if other != self.foe]
        for who in dict.fromkeys(filter(None, (self.foe, *others, self.second_foe))):
            foes.engage(play, who)
        # Each foe has its own conditions, so each is planned from the table as it is before anything is used up.
        area = [replace(replace(self, foe=other).trial(play.game, play.table), cost={}) for other in others]
        plan = self.plan(play, ability, weapon)
        two_weapons = self.second or self.second_foe or self.second_effort
        second = self._off_hand(play, plan, weapon) if two_weapons else None
        remembered = weapon.name if weapon else character.last_weapon
        play.put(play.table.get(self.who, Character), last_weapon=remembered, last_target=self.foe)
        if area and not self.routine:
            resolving.roll_area(play, [plan, *area])
        else:
            for each in (plan, *area):
                resolving.roll(play, each, self.routine)
        if second:
            resolving.roll(play, second)
        if ability and ability.attack and ability.attack.pushes and not play.table.combatants[self.foe].out:
            zones.push(play, self.foe, self.who)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        if warning := conditions.lost_turn_advice(game, table, self.who) or self._out_of_reach(table):
            return warning
        if self.routine or self.also or self.second or isinstance(table.combatants[self.who], Foe):
            return None
        plan = partial(self.trial, game, table)
        return resolving.routine_advice(game.in_force(table), plan, replace(self, routine=True))

    @property
    def is_on_several(self) -> bool:
        return bool(self.also) or self.second_foe not in (None, self.foe)

    def caption(self, table: Table) -> str:
        targets = dict.fromkeys(filter(None, (self.foe, *self.also, self.second_foe)))
        return f"Attack {first_few([table.get(who, Foe).name for who in targets], 3)}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    def trial(self, game: GameRules, table: Table) -> Plan:
        """A character's plan, with nothing spent or changed."""
        character = table.get(self.who, Character)
        ability = self._ability(character)
        return self.plan(UnwatchedPlay(game, table, TrialDice(None)), ability, self._weapon(character, ability))

    def _out_of_reach(self, table: Table) -> Advice | None:
        attacker = table.get(self.who, Combatant)
        reach, means = self._reach(attacker)
        targets = [table.get(who, Foe) for who in (self.foe, *self.also)]
        found = [zones.out_of_reach(table, attacker, foe, reach, means) for foe in targets]
        if isinstance(attacker, Character) and (self.second or self.second_foe):
            other = weapons.weapon_named(attacker, self.second or "light", None)
            foe = table.get(self.second_foe or self.foe, Foe)
            found.append(zones.out_of_reach(table, attacker, foe, weapons.reach(other), other.name))
        return next(filter(None, found), None)

    def _reach(self, attacker: Combatant) -> tuple[Distance, str]:
        """How far the attack reaches, and what it is made with."""
        if isinstance(attacker, Foe):
            blow = foe_attack(attacker, self.weapon)
            return "long" if blow.ranged or self.ranged else "immediate", blow.name or "a plain attack"
        assert isinstance(attacker, Character)
        ability = self._ability(attacker)
        if weapon := self._weapon(attacker, ability):
            return weapons.reach(weapon), weapon.name
        assert ability and ability.attack
        return "immediate" if ability.attack.reach == "melee" else ability.attack.range, ability.name

    def _ability(self, character: Character) -> Ability | None:
        """The one that attacks. One that only eases the roll is left to the planning."""
        ability = character.ability(self.ability) if self.ability else None
        return None if ability and planning.boosts(ability) else ability

    def _weapon(self, character: Character, ability: Ability | None) -> Item | None:
        strike = ability.attack if ability else None
        if ability and not strike:
            raise Refusal(f"{ability.name} is not an attack.")
        if self.pierce and not (strike and strike.piercing is not None):
            raise Refusal("Only an ability with a form that ignores armor can pierce.")
        if self.extra and not (ability and ability.scales):
            raise Refusal("Only an ability that reaches further for more points takes extra ones.")
        if ability and strike and strike.damage is not None:
            if self.weapon:
                raise Refusal(f"{ability.name} uses no weapon.")
            return None
        wanted = strike.reach == "ranged" if strike else self.ranged
        if ability and self.ranged not in (None, wanted):
            raise Refusal(f"{ability.name} is a {'ranged' if wanted else 'melee'} attack.")
        weapon = weapons.weapon_named(character, self.weapon, wanted)
        items.require_working(character, weapon)
        if ability and strike and strike.light_only and weapon.size != "light":
            raise Refusal(f"{ability.name} needs a light weapon, and {weapon.name} is {weapon.size}.")
        return weapon

    def plan(self, play: Play, ability: Ability | None, weapon: Item | None) -> Plan:
        character, foe = play.table.get(self.who, Character), play.table.get(self.foe, Foe)
        strike = ability.attack if ability else None
        pools = attack_pool(weapon, strike)
        if self.pool not in (None, *pools):
            raise Refusal(f"This attack rolls {' or '.join(pool.capitalize() for pool in pools)}, not {self.pool}.")
        fight = play.table.fight
        facts = {
            "surprise": self.surprise,
            "disadvantaged": self.disadvantaged,
            "unready": fight is not None and foe.id not in fight.begun,
        }
        kinds = ["attack", *(fact for fact, holds in facts.items() if holds)]
        handling: Terms = ()
        if weapon:
            kinds += [weapon.size, weapon.reach, "ranged" if weapon.ranged else "melee"]
            handling = weapons.handling(character, weapon, play.game.in_force(play.table))
            base = [(weapons.damage(weapon), weapon.name)]
        else:
            assert ability and strike
            kinds.append(strike.reach)
            base = [((strike.piercing if self.pierce else strike.damage) or 0, ability.name)]
        if ability and strike and strike.extra:
            base.append((strike.extra, ability.name))
        pierced = max(weapon.pierces if weapon else 0, strike.pierces if strike else 0)
        gathered = planning.gather(
            play,
            self,
            self.pool or pools[0],
            kinds,
            ability=ability,
            foe=foe,
            power=self.power,
            power_pool=self.power_pool,
            extra=self.extra,
        )
        return Plan(
            kind="attack",
            who=self.who,
            target=foe.id,
            title=f"{character.name} attacks {foe.name}",
            difficulty=STEP * foe.defends_as(self.against or resisted_with(strike, self.pierce)),
            armor=0 if self.pierce else max(foe.armor - pierced, 0),
            ignores_armor=self.pierce or pierced >= ALL_ARMOR,
            miss=AREA_MISS if self.power and strike and strike.area else 0,
            conditions=gathered.conditions,
            veiled=True,
            bonuses=(*gathered.bonuses, *handling),
            cost=gathered.cost,
            impaired=character.state != "hale",
            damage=(*base, *gathered.damage) if weapon or base[0][0] else (),
            means=dotted(
                ability.name if ability else "", weapon.name if weapon else "", strike.aside if strike else ""
            ),
            leaves=strike.leaves if strike else None,
        )

    def _off_hand(self, play: Play, first: Plan, weapon: Item | None) -> Plan:
        character = play.table.get(self.who, Character)
        if not character.having("two_weapons"):
            raise Refusal(f"{character.name} cannot attack with two weapons at once.")
        attack = Attack(
            who=self.who,
            foe=self.second_foe or self.foe,
            weapon=self.second or "light",
            effort=self.second_effort,
            surprise=self.surprise,
            disadvantaged=self.disadvantaged,
            bonus=self.bonus,
            assets=self.assets,
            when=self.when,
        )
        other = attack._weapon(character, None)
        if not (weapon and other and weapon.size == other.size == "light"):
            raise Refusal("Both of two weapons must be light.")
        if other == weapon and other in character.items:
            raise Refusal(f"{other.name} is only one weapon: name another for the second attack.")
        exerted = self.power or any(why == "effort" for _, why in first.bonuses)
        if self.second_effort and exerted and character.tier == 1:
            raise Refusal("At the first tier, effort or power goes on only one of the two attacks.")
        second = replace(attack, pool=None if other.ranged else self.pool).plan(play, None, other)
        for pool, due in second.cost.items():
            if due + first.cost.get(pool, 0) > character.points(pool):
                raise Refusal(f"{character.name} has too little {pool.capitalize()} to pay for both attacks.")
        return second
