"""Foes and their attacks (C13, C15)."""

from msgspec.structs import replace

from rules.campaign import bestiary
from rules.core.action import Action, Enemy
from rules.core.play import Play
from rules.cypher.catalogue import Pool
from rules.cypher.character.skills import STEP
from rules.cypher.records import Distance, Foe, FoeAttack
from rules.cypher.rolls.combat import foe_attack
from rules.refusal import Refusal, within
from rules.shared import names
from rules.words import MAX_NUMBER, folded

MAX_LEVEL = 10


def foe_of_level(name: str, level: int, health: int | None = None, damage: int | None = None, armor: int = 0) -> Foe:
    within(level, 1, MAX_LEVEL, "A foe's level")
    health = within(STEP * level if health is None else health, 1, MAX_NUMBER, "A foe's health")
    damage = within(level if damage is None else damage, 0, MAX_NUMBER, "A foe's damage")
    within(armor, 0, MAX_NUMBER, "A foe's armor")
    return Foe(name=name, level=level, health=health, max_health=health, damage=damage, armor=armor)


def veiled(foe: Foe, with_levels: bool) -> Foe:
    """Its attacks keep their names, for a called defense to refer to."""
    attacks = tuple(replace(one, damage=0, level=one.level if with_levels else None) for one in foe.attacks)
    bare = Foe(name=foe.name, level=1, health=1, max_health=1, damage=0, distance=foe.distance, attacks=attacks)
    levels = ("level", "attack_level", "defense_level") if with_levels else ()
    return replace(bare, **{key: getattr(foe, key) for key in levels})


class AddFoe(Action, frozen=True, kw_only=True):
    """Add foes: from the bestiary, or with level= made up on the spot."""

    verb = "foe"
    words = ("name",)

    name: str
    level: int | None = None
    health: int | None = None
    damage: int | None = None
    armor: int | None = None
    count: int = 1
    hidden: bool = False
    distance: Distance | None = None

    def apply(self, play: Play) -> None:
        if self.level is not None:
            foe = foe_of_level(self.name, self.level, self.health, self.damage, self.armor or 0)
        elif isinstance(entry := bestiary.meant(play.game, play.table, self.name), Foe):
            foe = self._altered(entry)
        else:
            raise Refusal(f"{self.name} is not in the bestiary: give it a level, as in level=3.")
        bestiary.place(play, replace(foe, distance=self.distance or foe.distance), self.count, self.hidden)

    def _altered(self, entry: Foe) -> Foe:
        given = {
            key: within(value, low, MAX_NUMBER, f"A foe's {key}")
            for key, low in (("health", 1), ("damage", 0), ("armor", 0))
            if (value := getattr(self, key)) is not None
        }
        return replace(entry, max_health=given.get("health", entry.max_health), **given)

    @property
    def label(self) -> str:
        return "adding foes"


class Arm(Action, frozen=True, kw_only=True):
    """Give a foe a further attack, or (remove=yes) take one away."""

    verb = "arm"
    words = ("foe", "attack")
    prose = True

    foe: Enemy
    attack: str
    damage: int | None = None
    defense: Pool = "speed"
    into: Pool = "might"
    ranged: bool = False
    level: int | None = None
    remove: bool = False

    def apply(self, play: Play) -> None:
        foe = play.table.get(self.foe, Foe)
        name = foe_attack(foe, self.attack).name if self.remove else names.tidy(self.attack)
        attacks = tuple(attack for attack in foe.attacks if folded(attack.name) != folded(name))
        if not self.remove:
            damage = within(foe.damage if self.damage is None else self.damage, 0, MAX_NUMBER, "Damage")
            level = None if self.level is None else within(self.level, 1, MAX_LEVEL, "An attack's level")
            attacks += (
                FoeAttack(
                    name=name, damage=damage, defense=self.defense, into=self.into, ranged=self.ranged, level=level
                ),
            )
        play.put(foe, attacks=attacks)
        play.confide(f"{foe.mention} {'loses' if self.remove else 'gains'} the attack {name}.")

    @property
    def label(self) -> str:
        return "foe's attack"
