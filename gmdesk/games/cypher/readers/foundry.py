"""A Foundry VTT character, in the current layout or the old one.

Foundry stores totals, so the type, descriptor and focus come over as names with no effects: nothing is added twice.
"""

import re
from typing import Any

from gmdesk.games.cypher.readers.foundry_items import Belongings
from gmdesk.games.cypher.readers.foundry_rolls import dig, signed_figure, word
from gmdesk.importing import markup
from gmdesk.importing.findings import EntryWarnings, cleaned, paragraphs, quoted
from rules.core.effects import Effect
from rules.core.table import Condition
from rules.cypher.catalogue import POOLS, CharacterType, Focus, Trait
from rules.cypher.character.health import TRACK
from rules.cypher.character.recoveries import MOST_OF_A_LENGTH
from rules.cypher.character.skills import STEP
from rules.cypher.records import Character
from rules.words import counted, signed

ITEM_TYPES = ("cypher", "artifact", "equipment", "ammo", "oddity", "material")
"""Those that have a level, as an actor does."""

_STEPS = {"stats": "pools", "effort": "effort", "edge": "edge", "skill": "training", "other": "other"}
_MAY_BE_UNSAID = {key: f"basic.{key}" for key in ("xp", "tier", "descriptor", "focus")} | {
    "effort_steps": "basic.effort"
}


def _pools(fields: object, warnings: EntryWarnings) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for pool in POOLS:
        label, now = pool.capitalize(), dig(fields, f"pools.{pool}.value")
        most = warnings.figure(dig(fields, f"pools.{pool}.max"), f"Maximum {label}")
        edge = warnings.optional(dig(fields, f"pools.{pool}.edge", f"pools.{pool}Edge"), f"{label} edge")
        figures |= {pool: warnings.figure(now, label, most), f"max_{pool}": most, f"{pool}_edge": edge}
    state = word(fields, "combat.damageTrack.state", "damage.damageTrack")
    empty = sum(not figures[pool] for pool in POOLS)
    if state in TRACK[empty:]:
        figures["track"] = TRACK.index(state) - empty
    elif state:
        warnings.append(f"It is {quoted(state)} in Foundry, but by its empty pools it is {TRACK[empty]} here.")
    if any(dig(fields, f"combat.damageTrack.apply{step}") is False for step in ("Impaired", "Debilitated")):
        warnings.append("It ignores a step of the damage track in Foundry, which it does not here.")
    return figures


def _recovery_bonus(fields: object, tier: int, warnings: EntryWarnings) -> tuple[Effect, ...]:
    roll = word(fields, "combat.recoveries.roll", "recoveries.recoveryRoll").replace(" ", "")
    if usual := re.fullmatch(r"1?d6((?:[+-][0-9]{1,3}){1,5})", roll):
        more = sum(map(int, re.findall("[+-][0-9]+", usual[1]))) - tier
        if more >= 0:
            return (Effect(kind="recovery", amount=more),) if more else ()
    if roll:
        warnings.append(f"Its recovery roll is {quoted(roll)}; by the book gmdesk rolls 1d6+{tier}.")
    return ()


def _recoveries(fields: object, warnings: EntryWarnings) -> dict[str, Any]:
    counts = {}
    for key, setting in (("oneAction", "numberOneActionRecoveries"), ("tenMinutes", "numberTenMinuteRecoveries")):
        number = warnings.optional(dig(fields, f"settings.combat.{setting}"), "A number of recoveries", 1)
        counts[key] = min(number, MOST_OF_A_LENGTH)
    boxes = [f"{key}{place + 1 if place else ''}" for key, count in counts.items() for place in range(count)]
    spent = [
        dig(fields, f"combat.recoveries.{box}", f"recoveries.{box}") is True for box in (*boxes, "oneHour", "tenHours")
    ]
    if spent != sorted(spent, reverse=True):
        warnings.append("Its recoveries were spent out of order: as many count as spent here, from the shortest on.")
    return {
        "one_action_recoveries": counts["oneAction"],
        "ten_minute_recoveries": counts["tenMinutes"],
        "recoveries_used": sum(spent) % len(spent),
    }


def _stress(fields: object, warnings: EntryWarnings) -> tuple[Condition, ...]:
    if dig(fields, "settings.combat.stress.active") is False:
        return ()
    points, levels = (
        warnings.optional(dig(fields, f"combat.stress.{key}"), "Stress") for key in ("quantity", "levels")
    )
    if uncanny := warnings.optional(dig(fields, "combat.stress.supernaturalLevels"), "Stress"):
        warnings.append(f"Its {counted(uncanny, 'level')} of supernatural stress, which hinders no roll, is left out.")
    if not (points or levels):
        return ()
    label = f"stress ({counted(levels, 'level')}, {counted(points, 'point')})"
    warnings.append(f"Its {label} is a condition of {signed(-STEP * levels)} on rolls, which does not grow by itself.")
    return (Condition(label=label, rolls=-STEP * levels, by_label=True),)


def _name_settings(fields: object, warnings: EntryWarnings) -> None:
    """Those that change rolls in Foundry, and have no rule here."""
    if dig(fields, "settings.general.rollTwoD20") is True:
        warnings.append("It rolls two d20s in Foundry, and one here.")
    if (faces := warnings.optional(dig(fields, "basic.gmiRange"), "The intrusion range", 1)) > 1:
        warnings.append(f"Its intrusion range is 1 to {faces} in Foundry, and only a 1 here.")
    if bonus := signed_figure(dig(fields, "settings.initiative.initiativeBonus"), "Initiative", warnings):
        warnings.append(f"Its initiative bonus of {signed(bonus)} is left out.")
    if word(fields, "basic.unmaskedForm") == "teen":
        warnings.append("It is in its teen form in Foundry, but its mask form is read.")


def _steps(fields: object) -> tuple[str, ...]:
    paths = {step: (f"basic.advancement.{key}", f"advancement.adv{key.capitalize()}") for key, step in _STEPS.items()}
    return tuple(step for step, where in paths.items() if dig(fields, *where) is True)


def _money(fields: object, warnings: EntryWarnings) -> tuple[int, list[str]]:
    """The first currency that it has any of, and lines for the notes. A campaign has one currency (T24)."""
    purse = dig(fields, "settings.equipment.currency")
    money, lines = 0, []
    for place in range(1, 7):
        amount = cleaned(dig(purse, f"quantity{place}"))
        label = cleaned(dig(purse, f"labelCategory{place}"))
        if amount in ("", "0"):
            continue
        if not money and re.fullmatch("[0-9]{1,6}", amount):
            money = int(amount)
            if label:
                warnings.append(f"Its {money:,} {quoted(label)} are its money, in the campaign's own currency.")
        else:
            lines.append(f"{label or 'Money'}: {amount}")
    if lines:
        warnings.append(f"Money that is kept in the notes only: {'; '.join(lines)[:300]}.")
    return money, lines


def _asides(fields: object, warnings: EntryWarnings) -> list[str]:
    """What has no field here, for the notes."""
    lines = [cleaned(dig(fields, "basic.additionalSentence"))]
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
    belongings.check_armor(dig(fields, "combat.armor.ratingTotal", "armor.armorValueTotal"))
    kind, descriptor, focus = (cleaned(dig(fields, f"basic.{key}")) for key in ("type", "descriptor", "focus"))
    if not kind:
        warnings.append("It has no type.")
    tier = warnings.figure(dig(fields, "basic.tier"), "Tier", 1)
    _name_settings(fields, warnings)
    texts = [markup.split(dig(fields, key, f"basic.{key}")) for key in ("description", "notes", "biography")]
    money, other_money = _money(fields, warnings)
    notes = paragraphs(*_asides(fields, warnings), *other_money, *belongings.asides(), *(public for public, _ in texts))
    secrets = (*markup.split(dig(fields, "gmNotes", "basic.gmNotes")), *(secret for _, secret in texts))
    sheet: dict[str, Any] = dict(
        name=name,
        type=CharacterType(
            name=warnings.name(kind or "Character"),
            cyphers=warnings.optional(dig(fields, "equipment.cypherLimit"), "The cypher limit", 2),
            effects=_recovery_bonus(fields, tier, warnings),
            **bases,
        ),
        descriptor=Trait(name=warnings.name(descriptor)) if descriptor else None,
        focus=Focus(name=warnings.name(focus)) if focus else None,
        tier=tier,
        effort_steps=warnings.figure(dig(fields, "basic.effort"), "Effort", 1),
        xp=warnings.optional(dig(fields, "basic.xp"), "XP"),
        steps=_steps(fields),
        abilities=tuple(belongings.abilities.values()),
        skills=belongings.skills.training(),
        skill_bonuses=belongings.skills.bonuses,
        items=belongings.items,
        money=money,
        conditions=(*belongings.conditions, *_stress(fields, warnings)),
        notes=warnings.text(notes, "The text of its notes"),
        note=warnings.text(paragraphs(*secrets, *belongings.secrets), "The GM's note"),
        **pools,
        **_recoveries(fields, warnings),
    )
    # Every sheet in Foundry has an empty purse, whether or not its table counts money there.
    unsaid = {
        "money": not money,
        **dict.fromkeys(("abilities", "skills", "skill_bonuses", "items"), not held),
        **{key: dig(fields, path) in (None, "") for key, path in _MAY_BE_UNSAID.items()},
    }
    warnings.stated = frozenset(key for key in sheet if not unsaid.get(key))
    return Character(**sheet)
