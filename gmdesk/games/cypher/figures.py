"""A Cypher character's derived numbers, each worked out by the rules and with its reasons."""

from contextlib import suppress

from msgspec.structs import replace

from gmdesk.model.sections import Entry
from rules.core.play import Play, UnwatchedPlay
from rules.core.scene import Scene
from rules.core.table import Item, Table
from rules.cypher.catalogue import POOLS, Ability, Pool
from rules.cypher.character import effort, health, skills, weapons
from rules.cypher.records import Character, Foe, Terms
from rules.cypher.rolls.attack import Attack
from rules.cypher.rolls.defense import Defend
from rules.dice.faces import RealDice
from rules.refusal import Refusal
from rules.words import dotted, signed, terms

DUMMY = Foe(id=-1, name="a foe", level=1, health=99, max_health=99, damage=0)


def total(parts: Terms) -> int:
    return sum(amount for amount, _ in parts)


def summed(parts: Terms) -> str:
    return terms(parts).removeprefix(" + ").strip()


def explained(parts: Terms) -> str:
    return dotted(signed(total(parts)), parts[0][1] if len(parts) == 1 else summed(parts))


def at_rest(scene: Scene, character: Character) -> Play:
    """The character whole and under no passing effect, facing a foe with no armor."""
    items = tuple(replace(item, broken=False) if item.kind == "weapon" else item for item in character.items)
    full = {str(pool): max(character.most(pool), 1) for pool in POOLS}
    fresh = replace(character, state="hale", absent=False, conditions=(), items=items, daily_skill="", **full)
    table = Table(combatants={fresh.id: fresh, -1: DUMMY}, roster=(fresh.id, -1), switches=scene.table.switches)
    return UnwatchedPlay(scene.game, table, RealDice(()))


def pool_terms(character: Character, pool: Pool) -> Terms:
    given = [(getattr(character.type, pool), character.type.name)]
    given += [(effect.amount, source) for source, effect in character.having("pool") if pool in effect.of]
    return (*given, (character.most(pool) - total(tuple(given)), "chosen"))


def armor_sum(character: Character) -> str:
    return f"= {summed(health.armor_terms(character))}" if character.armor else "none worn"


def effort_unit(scene: Scene, cap: int) -> str:
    unit = "level" if effort.by_levels(scene.switches) else "point"
    return unit if cap == 1 else f"{unit}s"


def _attack(scene: Scene, character: Character, name: str, ability: Ability | None, weapon: Item | None) -> Entry:
    action = Attack(who=character.id, foe=DUMMY.id, effort=0)
    plan = action.plan(at_rest(scene, character), ability, weapon)
    figure = dotted(f"{signed(total(plan.bonuses))} to hit", f"{total(plan.damage)} damage" if plan.damage else "")
    what = ""
    if ability:
        what = dotted(ability.price, weapon.name if weapon else "")
    elif weapon:
        what = f"{weapon.size} {weapon.reach}"
    why = dotted(
        what,
        summed(plan.bonuses) and f"to hit {terms(plan.bonuses).strip()}",
        summed(plan.damage) if len(plan.damage) > 1 else "",
    )
    return Entry(name, figure, why)


def attacks(scene: Scene, character: Character) -> tuple[Entry, ...]:
    """Before effort."""
    held = weapons.weapons(character)
    entries = [_attack(scene, character, weapon.name, None, weapon) for weapon in held]
    for ability in character.abilities:
        if not (strike := ability.attack):
            continue
        fitting = (
            (one for one in held if one.size == "light")
            if strike.light_only
            else (one for one in held if one.ranged == (strike.reach == "ranged"))
        )
        weapon = next(fitting, None) if strike.damage is None else None
        # One that costs more than the whole pool cannot be planned.
        with suppress(Refusal):
            if weapon or strike.damage is not None:
                entries.append(_attack(scene, character, ability.name, replace(ability, used=0), weapon))
    return tuple(entries)


def defense(scene: Scene, character: Character, pool: Pool) -> Terms:
    return Defend(who=character.id, foe=DUMMY.id, pool=pool, effort=0).plan(at_rest(scene, character)).bonuses


def trainings(character: Character) -> list[tuple[str, Terms]]:
    """Each skill that the sheet mentions and that counts for something, the best first."""
    known = [(skill, skills.standing(character, skill)) for skill in skills.named_in(character)]
    return sorted(
        (pair for pair in known if pair[1] or pair[0] in character.skills), key=lambda pair: (-total(pair[1]), pair[0])
    )
