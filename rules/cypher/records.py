"""Characters and foes of the Cypher game."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules.core import table
from rules.core.effects import Effect
from rules.core.log import Amount
from rules.cypher.catalogue import POOLS, Ability, CharacterType, Focus, Lasting, Pool, Trait
from rules.refusal import Refusal
from rules.shared.belongings import standing
from rules.shared.conditions import counting
from rules.words import pick

Distance = Literal["immediate", "short", "long"]
Training = Literal["trained", "specialized", "struggles"]
Terms = tuple[tuple[int, str], ...]
"""The parts of a sum, each with its reason."""


class Plan(Struct, frozen=True, kw_only=True):
    """All that is settled about a d20 roll before the die falls."""

    kind: Literal["check", "attack", "defense", "initiative", "healing"]
    who: int
    title: str
    deed: str = "rolls again"
    """For a check or a healing, the title without its subject. Only a reroll meets a saved plan that has none."""
    difficulty: int | None
    veiled: bool = False
    """Whether the players are kept from the difficulty."""
    bonuses: Terms = ()
    cost: dict[Pool, int] = {}
    impaired: bool = False
    target: int | None = None
    damage: Terms = ()
    """Of a hit, dealt or taken, before armor."""
    armor: int = 0
    ignores_armor: bool = False
    into: Pool = "might"
    means: str = ""
    leaves: Lasting | None = None
    """A condition, on the foe after a hit or on the character after a failed defense."""
    track: int = 0
    """Steps down the damage track after a failed defense (C27)."""
    miss: int = 0
    """The damage, before armor, of an area attack that misses or is defended against (C28)."""
    conditions: Terms = ()
    """Those of the bonuses that come from conditions, under their true labels."""
    extras: tuple[int, int] = (0, 0)
    """What a 19 and a 20 add to healing."""

    @property
    def past_armor(self) -> int:
        """The plain hit less armor, which may be below 0."""
        damage = -self.armor
        for amount, _ in self.damage:
            damage += amount
        return damage


class Outcome(Struct, kw_only=True):
    """What the die made of a plan. It is filled in as the roll is resolved, and never stored."""

    face: int
    total: int
    success: bool | None
    effect: str = ""
    """'minor' or 'major' if the face brings one."""
    paid: dict[Pool, int] = {}
    high: int = 0
    """The damage added by a high face."""
    damage: int = 0
    dealt: int = 0
    """The part of the damage that the foe had health for."""
    lost: dict[Pool, int] = {}


class LastRoll(Struct, frozen=True, kw_only=True):
    """A character's latest roll and what it did, so that a reroll can take it back (C23)."""

    plan: Plan
    face: int
    moment: tuple[int, int, int | None]
    """The clock, round and turn."""
    dealt: int = 0
    lost: dict[Pool, int] = {}
    cards: tuple[int, ...] = ()
    id: int = 0
    riders: tuple[Amount, ...] = ()
    """The conditions and the steps down the damage track that it left."""
    taken_back: int = 0
    """How many lines had been taken back by then. One more may have been this roll's own."""
    also: "tuple[LastRoll, ...]" = ()
    """What the same die did to the other foes in an area."""


class Character(table.Character, frozen=True, kw_only=True, dict=True):
    state: str = "hale"
    type: CharacterType
    descriptor: Trait | None = None
    focus: Focus | None = None
    abilities: tuple[Ability, ...] = ()
    skills: dict[str, Training] = {}
    """Beyond those that the traits give."""
    skill_bonuses: dict[str, int] = {}
    """What is added to rolls with a skill, beside any training."""
    might: int
    max_might: int
    might_edge: int = 0
    speed: int
    max_speed: int
    speed_edge: int = 0
    intellect: int
    max_intellect: int
    intellect_edge: int = 0
    armor: int = 0
    track: int = 0
    """Steps down the damage track, beside those for empty pools (C27)."""
    tier: int = 1
    effort_steps: int = 1
    effort_spare: int = 0
    """Points of cap that the GM has set beyond whole steps."""
    steps: tuple[str, ...] = ()
    """Those taken towards the next tier."""
    xp: int = 0
    recoveries_used: int = 0
    one_action_recoveries: int = 1
    ten_minute_recoveries: int = 1
    knack_used: bool = False
    daily_skill: str = ""
    treated: dict[str, int] = {}
    """Uses of each healing ability on this patient since a long rest."""
    attempt: LastRoll | None = None
    helped_by: int | None = None
    """Who has spent an action on this character's next roll (C9)."""

    def points(self, pool: Pool) -> int:
        value: int = getattr(self, pool)
        return value

    def most(self, pool: Pool) -> int:
        value: int = getattr(self, f"max_{pool}")
        return value

    def edge(self, pool: Pool) -> int:
        value: int = getattr(self, f"{pool}_edge")
        return value

    def missing(self) -> dict[Pool, int]:
        return {pool: self.most(pool) - self.points(pool) for pool in POOLS if self.points(pool) < self.most(pool)}

    def traits(self) -> list[Trait]:
        return [trait for trait in (self.type, self.descriptor, self.focus, *self.abilities) if trait]

    def ability(self, name: str) -> Ability:
        if not self.abilities:
            raise Refusal(f"{self.name} has no abilities, so cannot use “{name}”.")
        known = ((ability.name, ability) for ability in self.abilities)
        return pick(name, known, f"ability on the sheet of {self.name} called")

    def effects(self) -> tuple[tuple[str, Effect], ...]:
        """Each effect in force, with the name of its source."""
        return self._effects

    @cached_property
    def _effects(self) -> tuple[tuple[str, Effect], ...]:
        lasting = [(condition.source, effect) for condition in counting(self) for effect in condition.effects]
        return (*self.own_effects, *lasting)

    @cached_property
    def own_effects(self) -> tuple[tuple[str, Effect], ...]:
        """Those of the traits, and the standing effects that the GM has given."""
        found = [(trait.name, effect) for trait in self.traits() for effect in trait.in_force()]
        for source, one in standing.in_force(self):
            figures = {"armor": one.armor, "recovery": one.recovery, "damage": one.damage}
            found += [(source, Effect(kind=kind, amount=amount)) for kind, amount in figures.items() if amount]
            if one.bonus:
                found.append((source, Effect(kind="bonus", amount=one.bonus, when=(one.on,) if one.on else ())))
        return tuple(found)

    def having(self, kind: str) -> list[tuple[str, Effect]]:
        return [(source, effect) for source, effect in self.effects() if effect.kind == kind]

    @property
    def sentence(self) -> str:
        words = [self.descriptor.name if self.descriptor else "", self.type.name]
        return " ".join(filter(None, [*words, f"who {self.focus.name}" if self.focus else ""]))


DEFENSE_LEVELS = tuple(f"{pool}_defense_level" for pool in POOLS)


class FoeAttack(Struct, frozen=True, kw_only=True):
    name: str
    damage: int
    defense: Pool = "speed"
    into: Pool = "might"
    ranged: bool = False
    level: int | None = None
    condition: str = ""
    """With `rounds` and `track`, its rider for a failed defense (C27)."""
    rounds: int | None = None
    track: int = 0
    area: bool = False
    miss: int = 0
    """The damage on a successful defense."""
    pierce: bool = False
    """It ignores armor, as damage to Speed and Intellect always does."""


class Foe(table.Foe, frozen=True, kw_only=True):
    level: int
    damage: int
    armor: int = 0
    distance: Distance = "immediate"
    """On the table it follows from the zones; in the bestiary it is where the foe arrives."""
    attacks: tuple[FoeAttack, ...] = ()
    """Beyond its plain one."""
    attack_level: int | None = None
    defense_level: int | None = None
    initiative_level: int | None = None
    might_defense_level: int | None = None
    speed_defense_level: int | None = None
    intellect_defense_level: int | None = None
    pierce: bool = False
    """Whether its plain attack ignores armor."""

    def defends_as(self, pool: Pool) -> int:
        """Its level against an attack that it resists with this pool. Blows and shots are dodged with Speed."""
        own: int | None = getattr(self, f"{pool}_defense_level")
        return own or self.defense_level or self.level
