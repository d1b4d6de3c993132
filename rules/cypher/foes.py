"""Foes and their attacks (C13, C15)."""

from msgspec.structs import replace

from rules.core.action import Action, Enemy
from rules.core.play import Play
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.character.skills import STEP
from rules.cypher.foe_attacks import foe_attack
from rules.cypher.records import DEFENSE_LEVELS, Distance, Foe, FoeAttack
from rules.refusal import Refusal, within
from rules.shared import names
from rules.shared.conditions import MAX_ROUNDS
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
    attacks = tuple(
        FoeAttack(
            name=one.name,
            damage=0,
            defense=one.defense,
            into=one.into,
            ranged=one.ranged,
            level=one.level if with_levels else None,
        )
        for one in foe.attacks
    )
    bare = Foe(name=foe.name, level=1, health=1, max_health=1, damage=0, distance=foe.distance, attacks=attacks)
    levels = ("level", "attack_level", "defense_level", *DEFENSE_LEVELS) if with_levels else ()
    return replace(bare, **{key: getattr(foe, key) for key in levels})


class AddFoe(Action, frozen=True, kw_only=True):
    """Add foes or allies: from the bestiary, or with level= made up on the spot."""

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
    ally: bool = False

    def apply(self, play: Play) -> None:
        from rules.campaign import bestiary

        if self.level is not None:
            foe = foe_of_level(self.name, self.level, self.health, self.damage, self.armor or 0)
        elif isinstance(entry := bestiary.meant(play.game, play.table, self.name), Foe):
            foe = self._altered(entry)
        else:
            raise Refusal(f"{self.name} is not in the bestiary: give it a level, as in level=3.")
        bestiary.place(play, foe, self.count, self.hidden, self.ally, self.distance or "")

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


def checked_attack(attack: FoeAttack) -> FoeAttack:
    within(attack.damage, 0, MAX_NUMBER, "Damage")
    within(attack.miss, 0, MAX_NUMBER, "The damage on a successful defense")
    within(attack.track, 0, len(POOLS), "The steps down the damage track")
    if attack.level is not None:
        within(attack.level, 1, MAX_LEVEL, "An attack's level")
    if attack.rounds is not None:
        within(attack.rounds, 1, MAX_ROUNDS, "The number of rounds")
        if not attack.condition.strip():
            raise Refusal("Say which condition lasts for those rounds, as condition=dazed.")
    return replace(attack, condition=names.tidy(attack.condition) if attack.condition.strip() else "")


class Arm(Action, frozen=True, kw_only=True):
    """Give a foe, or an entry= of the bestiary, a further attack, or (remove=yes) take one away."""

    verb = "arm"
    words = ("foe", "attack")
    prose = True

    foe: Enemy | None = None
    attack: str
    entry: str = ""
    damage: int | None = None
    defense: Pool = "speed"
    into: Pool = "might"
    ranged: bool = False
    level: int | None = None
    condition: str = ""
    rounds: int | None = None
    track: int = 0
    area: bool = False
    miss: int = 0
    pierce: bool = False
    remove: bool = False

    def apply(self, play: Play) -> None:
        from rules.campaign import bestiary

        if bool(self.foe) == bool(self.entry):
            raise Refusal("Name one foe on the table, or write entry=NAME attack=NAME for the bestiary.")
        if self.entry:
            entry = bestiary.named(play.game, play.table, self.entry)
            bestiary.Write(entry=entry.name, change=replace(self, foe=bestiary.ALONE, entry="")).apply(play)
            return
        foe = play.table.get(self.foe, Foe)
        name = foe_attack(foe, self.attack).name if self.remove else names.tidy(self.attack)
        attacks = tuple(attack for attack in foe.attacks if folded(attack.name) != folded(name))
        if not self.remove:
            attacks += (checked_attack(self._attack(name, foe)),)
        play.put(foe, attacks=attacks)
        play.confide(f"{foe.mention} {'loses' if self.remove else 'gains'} the attack {name}.")

    def _attack(self, name: str, foe: Foe) -> FoeAttack:
        given = {key: getattr(self, key) for key in FoeAttack.__struct_fields__ if key not in ("name", "damage")}
        return FoeAttack(name=name, damage=foe.damage if self.damage is None else self.damage, **given)

    @property
    def label(self) -> str:
        return "foe's attack"
