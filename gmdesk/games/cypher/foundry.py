"""A Foundry VTT character, in the current layout or the old one.

Foundry stores totals, so the type, descriptor and focus come over as names with no effects: nothing is added twice.
"""

import re
from typing import Any

from gmdesk.games.cypher.foundry_items import Belongings, dig
from gmdesk.importing import markup
from gmdesk.importing.findings import EntryWarnings, cleaned, paragraphs, quoted
from rules.cypher.catalogue import POOLS, CharacterType, Focus, Trait
from rules.cypher.character.health import TRACK
from rules.cypher.records import Character
from rules.cypher.rolls.recovery import SLOTS

ITEM_TYPES = ("cypher", "artifact", "equipment", "ammo", "oddity", "material")
"""Those that have a level, as an actor does."""

_STEPS = {"stats": "pools", "effort": "effort", "edge": "edge", "skill": "training", "other": "other"}
_RECOVERIES = ("oneAction", "tenMinutes", "oneHour", "tenHours")


def _pools(fields: object, warnings: EntryWarnings) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for pool in POOLS:
        label, now = pool.capitalize(), dig(fields, f"pools.{pool}.value")
        most = warnings.figure(dig(fields, f"pools.{pool}.max"), f"Maximum {label}")
        edge = warnings.optional(dig(fields, f"pools.{pool}.edge", f"pools.{pool}Edge"), f"{label} edge")
        figures |= {pool: warnings.figure(now, label, most), f"max_{pool}": most, f"{pool}_edge": edge}
    state = cleaned(dig(fields, "combat.damageTrack.state", "damage.damageTrack")).lower()
    ours = TRACK[sum(not figures[pool] for pool in POOLS)]
    if state not in ("", ours):
        warnings.append(f"It is {quoted(state)} in Foundry, but here the state follows the pools, and is {ours}.")
    return figures


def _recoveries_used(fields: object, tier: int, warnings: EntryWarnings) -> int:
    recoveries = dig(fields, "combat.recoveries", "recoveries")
    roll = cleaned(dig(recoveries, "roll", "recoveryRoll"))
    if roll and not re.fullmatch(rf"1?d6 ?\+ ?{tier}", roll):
        warnings.append(f"Its recovery roll is {quoted(roll)}; by the book gmdesk rolls 1d6+{tier}.")
    return sum(dig(recoveries, key) is True for key in _RECOVERIES) % len(SLOTS)


def _steps(fields: object) -> tuple[str, ...]:
    paths = {step: (f"basic.advancement.{key}", f"advancement.adv{key.capitalize()}") for key, step in _STEPS.items()}
    return tuple(step for step, where in paths.items() if dig(fields, *where) is True)


def _asides(fields: object, warnings: EntryWarnings) -> list[str]:
    """What has no field here, for the notes."""
    lines = [cleaned(dig(fields, "basic.additionalSentence"))]
    money = dig(fields, "settings.equipment.currency")
    for place in range(1, 7):
        if amount := dig(money, f"quantity{place}"):
            lines.append(f"{cleaned(dig(money, f'labelCategory{place}')) or 'Money'}: {cleaned(amount)}")
    if dig(fields, "settings.general.additionalPool.active", "settings.additionalPool.active"):
        label = cleaned(dig(fields, "settings.general.additionalPool.label")) or "Additional pool"
        lines.append(
            f"{label}: {'/'.join(cleaned(dig(fields, f'pools.additional.{key}')) for key in ('value', 'max'))}"
        )
        warnings.append("Its fourth pool is kept in the notes only.")
    return lines


def character(name: str, fields: object, held: list[dict[str, Any]], warnings: EntryWarnings) -> Character:
    pools = _pools(fields, warnings)
    bases: dict[str, Any] = {pool: max(pools[f"max_{pool}"], 1) for pool in POOLS}
    belongings = Belongings(held, warnings)
    belongings.match_armor(dig(fields, "combat.armor.ratingTotal", "armor.armorValueTotal"))
    kind, descriptor, focus = (cleaned(dig(fields, f"basic.{key}")) for key in ("type", "descriptor", "focus"))
    if not kind:
        warnings.append("It has no type.")
    tier = warnings.figure(dig(fields, "basic.tier"), "Tier", 1)
    texts = [markup.split(dig(fields, key, f"basic.{key}")) for key in ("description", "notes", "biography")]
    notes = paragraphs(*_asides(fields, warnings), *belongings.asides(), *(public for public, _ in texts))
    secrets = (*markup.split(dig(fields, "gmNotes", "basic.gmNotes")), *(secret for _, secret in texts))
    return Character(
        name=name,
        type=CharacterType(
            name=warnings.name(kind or "Character"),
            cyphers=warnings.optional(dig(fields, "equipment.cypherLimit"), "The cypher limit", 2),
            **bases,
        ),
        descriptor=Trait(name=warnings.name(descriptor)) if descriptor else None,
        focus=Focus(name=warnings.name(focus)) if focus else None,
        tier=tier,
        effort_steps=warnings.figure(dig(fields, "basic.effort"), "Effort", 1),
        xp=warnings.optional(dig(fields, "basic.xp"), "XP"),
        steps=_steps(fields),
        recoveries_used=_recoveries_used(fields, tier, warnings),
        abilities=tuple(belongings.abilities.values()),
        skills=belongings.skills,
        items=belongings.items,
        conditions=belongings.conditions,
        notes=warnings.text(notes, "The text of its notes"),
        note=warnings.text(paragraphs(*secrets, *belongings.secrets), "The GM's note"),
        **pools,
    )
