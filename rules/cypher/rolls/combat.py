"""Attack and defense (C10, C11, C20, C22)."""

from msgspec.structs import replace

from rules.core.action import Enemy
from rules.core.play import Play
from rules.core.table import Item
from rules.cypher.catalogue import POOLS, Ability, Pool, Strike
from rules.cypher.character import health, traits, weapons
from rules.cypher.character.skills import STEP
from rules.cypher.records import Character, Foe, FoeAttack, Plan, Terms
from rules.cypher.rolls import planning, resolving
from rules.refusal import Refusal
from rules.shared import conditions, foes, items, roster
from rules.words import dotted, mark, pick


def attack_pool(weapon: Item | None, strike: Strike | None) -> tuple[Pool, ...]:
    """The pools that an attack may roll, the usual one first."""
    if strike and strike.pool:
        return (strike.pool,)
    if weapon is None:
        return ("intellect",)
    if weapon.ranged:
        return ("speed",)
    return ("speed", "might") if weapon.reach == "finesse" else ("might", "speed")


class Attack(planning.Rolled, frozen=True, kw_only=True):
    """Attack a foe with a weapon or an ability."""

    verb = "attack"
    words = ("who", "foe")

    foe: Enemy
    weapon: str = ""
    ranged: bool | None = None
    pool: Pool | None = None
    power: int = 0
    power_pool: Pool | None = None
    surprise: bool = False
    disadvantaged: bool = False
    pierce: bool = False
    extra: int = 0
    also: tuple[Enemy, ...] = ()
    """Further foes in an ability's area."""
    second: str = ""
    """The other of two light weapons."""
    second_foe: Enemy | None = None
    second_effort: int = 0

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who)
        roster.require_present(character)
        ability = traits.ability_of(character, self.ability) if self.ability else None
        ability = None if ability and planning.boosts(ability) else ability
        weapon = self._weapon(character, ability)
        if self.also and not (ability and ability.attack and ability.attack.area):
            raise Refusal("Only an ability with an area can attack further foes at once.")
        others = [other for other in dict.fromkeys(self.also) if other != self.foe]
        for who in dict.fromkeys(filter(None, (self.foe, *others, self.second_foe))):
            foes.engage(play, who)
        plan = self.plan(play, ability, weapon)
        later = [self._against(play, replace(plan, cost={}), other) for other in others]
        if self.second or self.second_foe or self.second_effort:
            later.append(self._off_hand(play, plan, weapon))
        remembered = weapon.name if weapon else character.last_weapon
        play.put(play.table.get(self.who, Character), last_weapon=remembered, last_target=self.foe)
        for each in (plan, *later):
            resolving.roll(play, each)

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
        plan = Plan(
            kind="attack",
            who=self.who,
            title="",
            difficulty=None,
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
        return self._against(play, plan, self.foe)

    def _against(self, play: Play, plan: Plan, who: int) -> Plan:
        foe = play.table.get(who, Foe)
        return replace(
            plan,
            title=f"{play.table.combatants[self.who].name} attacks {foe.name}",
            difficulty=STEP * (foe.defense_level or foe.level),
            target=who,
            armor=0 if self.pierce else foe.armor,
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


def foe_attack(foe: Foe, name: str) -> FoeAttack:
    if not name:
        return FoeAttack(name="", damage=foe.damage)
    if not foe.attacks:
        raise Refusal(f"{foe.name} has no special attacks.")
    return pick(name, ((attack.name, attack) for attack in foe.attacks), f"attack of {foe.name} called")


def stand_in(character: Character, foe: Foe) -> tuple[Pool, str] | None:
    """A pool that may be rolled in place of a Speed defense against this foe, and what allows it."""
    allowed = ((effect, source) for source, effect in character.having("defend_with") if effect.holds({foe.distance}))
    return next(((pool, source) for effect, source in allowed for pool in POOLS if pool in effect.of), None)


class Defend(planning.Rolled, frozen=True, kw_only=True):
    """Roll a defense against a foe's attack."""

    verb = "defend"
    words = ("who", "foe")

    foe: Enemy
    attack: str = ""
    pool: Pool | None = None
    into: Pool | None = None
    ranged: bool | None = None

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who, even_debilitated=True)
        roster.require_present(character)
        foes.engage(play, self.foe)
        foe = play.table.get(self.foe, Foe)
        attack = foe_attack(foe, self.attack)
        if (self.into or attack.into) != "might" or not self._block(play, character, foe, self._reach(attack)):
            resolving.roll(play, self.plan(play))

    def _reach(self, attack: FoeAttack) -> str:
        return "ranged" if (attack.ranged if self.ranged is None else self.ranged) else "melee"

    def plan(self, play: Play) -> Plan:
        character, foe = play.table.get(self.who, Character), play.table.get(self.foe, Foe)
        attack = foe_attack(foe, self.attack)
        into, reach = self.into or attack.into, self._reach(attack)
        pool, means = self.pool or attack.defense, ""
        instead = stand_in(character, foe) if attack.defense == "speed" else None
        if instead and self.pool in (None, instead[0]):
            pool, means = instead
        gathered = planning.gather(play, self, pool, ["defense", f"{pool}-defense", reach], foe=foe)
        shield = items.ready(character, "shield") if pool == "speed" else None
        return Plan(
            kind="defense",
            who=self.who,
            title=f"{character.name} defends against {foe.name}",
            difficulty=STEP * (attack.level or foe.attack_level or foe.level),
            veiled=True,
            bonuses=(*gathered.bonuses, *([(STEP, shield.told)] if shield else [])),
            cost=gathered.cost,
            impaired=character.state != "hale",
            target=foe.id,
            damage=((attack.damage, attack.name),),
            armor=character.armor if into == "might" else 0,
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
