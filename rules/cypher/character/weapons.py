"""What a character can strike with (C10, C18)."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from rules.core.table import Item, Size
from rules.cypher.catalogue import ALL_ARMOR, SIZES
from rules.cypher.character import skills
from rules.cypher.character.skills import STEP
from rules.cypher.records import Character, Distance, Terms
from rules.words import find, folded, pick

DAMAGE = {"light": 2, "medium": 4, "heavy": 6}


def bare_hands(character: Character) -> Item:
    hands = Item(name="Bare hands", kind="weapon", size="light", unbreakable=True)
    for _, effect in character.having("unarmed"):
        if SIZES.index(effect.of[0]) > SIZES.index(hands.size):
            hands = replace(hands, name=effect.name or hands.name, size=cast(Size, effect.of[0]))
    return hands


def weapons(character: Character) -> list[Item]:
    """Those carried, then natural ones, then bare hands."""
    natural = [
        Item(name=effect.name or source, kind="weapon", size=cast(Size, effect.of[0]), unbreakable=True)
        for source, effect in character.having("weapon")
    ]
    return [*(item for item in character.items if item.kind == "weapon"), *natural, bare_hands(character)]


def any_of_size(size: str, ranged: bool) -> Item:
    """A size needs no item; at range it counts as a bow."""
    name = f"{size} {'bow' if ranged else 'weapon'}"
    return Item(name=name, kind="weapon", size=cast(Size, size), reach="bow" if ranged else "melee")


def weapon_named(character: Character, name: str, ranged: bool | None) -> Item:
    held = weapons(character)
    by_name = [(item.name, item) for item in held]
    if not name:
        weapon = next((item for item in held if ranged in (None, item.ranged)), held[0])
    elif folded(name) in SIZES and folded(name) not in (folded(item.name) for item in held):
        return any_of_size(folded(name), bool(ranged))
    else:
        others = [("hands", held[-1]), *((size, any_of_size(size, bool(ranged))) for size in SIZES)]
        weapon = find(name, by_name) or pick(name, by_name + others, f"weapon on {character.name} called")
    if ranged is None or ranged == weapon.ranged:
        return weapon
    return replace(weapon, reach="ranged" if ranged else "melee")


def reach(weapon: Item) -> Distance:
    return weapon.range if weapon.ranged else "immediate"


def damage(weapon: Item) -> int:
    return DAMAGE[weapon.size] if weapon.damage is None else weapon.damage


def piercing_in_words(weapon: Item) -> str:
    if weapon.pierces >= ALL_ARMOR:
        return "ignores armor"
    return f"ignores {weapon.pierces} armor" if weapon.pierces else ""


def handling(character: Character, weapon: Item, switches: Mapping[str, str]) -> Terms:
    """What the weapon itself adds to the roll in these hands."""
    parts = [(weapon.bonus, weapon.told)] if weapon.bonus else []
    if weapon.size == "light" and switches["light_bonus"] == "yes":
        parts.append((STEP, "light"))
    now = skills.circumstances(character, switches)
    sized = [
        (source, effect.kind)
        for source, effect in character.effects()
        if weapon.size in effect.of and effect.holds(now)
    ]
    penalty = next((source for source, kind in sized if kind == "penalty"), None)
    if penalty and weapon != bare_hands(character) and all(kind != "practiced" for _, kind in sized):
        parts.append((-STEP, f"{weapon.size} weapon ({penalty})"))
    return tuple(parts)
