"""What a Cypher character's sheet tells its player."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.summary import SheetEntry, SheetSection
from rules.core.table import Item
from rules.cypher.catalogue import POOLS, Ability, Trait
from rules.cypher.character import effort, recoveries, skills, weapons
from rules.cypher.records import Character
from rules.shared.belongings import ability_uses, standing
from rules.words import dotted, listed, signed, spaced


def _weapon_figures(weapon: Item) -> str:
    return dotted(
        f"{weapon.size} {weapon.reach}",
        f"{weapons.damage(weapon)} damage",
        f"{weapon.range} range" if weapon.ranged else "",
        f"{signed(weapon.bonus)} to hit" if weapon.bonus else "",
        f"ignores {weapon.pierces} armor" if weapon.pierces else "",
    )


def item_figure(item: Item) -> str:
    if item.unidentified and item.kind in ("cypher", "artifact"):
        return item.kind
    level = f"level {item.level}" if item.level else ""
    return {
        "weapon": _weapon_figures(item),
        "armor": f"armor {item.armor}",
        "shield": "+3 Speed defense",
        "cypher": dotted("cypher", level),
        "artifact": dotted("artifact", level, item.depletion and f"depletion {item.depletion}"),
    }.get(item.kind, "")


def price(ability: Ability) -> str:
    is_used = ability.uses or (ability.standing and ability.standing.while_active)
    return ability.price or ("" if is_used else "always on")


def _trait(trait: Trait, figure: str = "") -> SheetEntry:
    chosen = listed(spaced(answer) for answers in trait.answers.values() for answer in answers)
    return SheetEntry(trait.name, figure, f"{trait.text} Chosen: {chosen}.".strip() if chosen else trait.text)


def _ability(character: Character, ability: Ability) -> SheetEntry:
    entry = _trait(
        ability,
        dotted(
            effort.ability_price(character, ability) or price(ability),
            ability_uses.in_words(ability),
            standing.in_words(ability.standing),
        ),
    )
    return replace(entry, text=f"{entry.text} The GM applies its effect.".strip()) if ability.gm_applies else entry


def _figures(character: Character, switches: Mapping[str, str]) -> tuple[SheetEntry, ...]:
    pools = (
        SheetEntry(
            pool.capitalize(), f"{character.points(pool)} of {character.most(pool)} · edge {character.edge(pool)}"
        )
        for pool in POOLS
    )
    a_day = len(recoveries.slots(character))
    return (
        *pools,
        SheetEntry("Effort cap", str(effort.cap(character, switches))),
        SheetEntry("Armor", str(character.armor)),
        SheetEntry(
            "Recoveries left",
            f"{max(a_day - character.recoveries_used, 0)} of {a_day}",
            f"The next takes {recoveries.slots_left(character)[0].name}.",
        ),
        SheetEntry("Tier", f"{character.tier} · {character.xp} XP"),
    )


def sections(character: Character, switches: Mapping[str, str]) -> tuple[SheetSection, ...]:
    abilities = [_ability(character, ability) for ability in character.abilities]
    abilities += [_trait(trait) for trait in (character.descriptor, character.focus) if trait and trait.text]
    trained = []
    for skill in sorted(skills.named_in(character)):
        if bonus := sum(amount for amount, _ in skills.standing(character, skill)):
            trained.append(SheetEntry(spaced(skill).capitalize(), signed(bonus)))
    return (
        SheetSection("Figures", _figures(character, switches)),
        SheetSection("Skills", tuple(trained)),
        SheetSection("Abilities", tuple(abilities)),
    )
