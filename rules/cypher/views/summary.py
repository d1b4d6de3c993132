"""How Cypher combatants are shown and edited."""

from collections.abc import Mapping
from typing import Any, get_args

from rules.core.play import Play
from rules.core.summary import Edit, Meter, Summary, Tag
from rules.core.table import Combatant
from rules.cypher.catalogue import POOLS
from rules.cypher.character import effort, skills, traits
from rules.cypher.records import Character, Distance, Foe
from rules.cypher.rolls import recovery
from rules.shared import foes
from rules.words import dotted

_NUMBERS = {
    key.format(pool): label.format(pool.capitalize())
    for pool in POOLS
    for key, label in (("{}", "{}"), ("max_{}", "Maximum {}"), ("{}_edge", "{} edge"))
} | {"tier": "Tier", "xp": "XP", "recoveries_used": "Recoveries used"}
_FOE_NUMBERS = {
    "level": "Level",
    "health": "Health",
    "max_health": "Maximum health",
    "damage": "Damage",
    "armor": "Armor",
}
_TASK_LEVELS = {
    "attack_level": "Attacks as level",
    "defense_level": "Defends as level",
    "initiative_level": "Initiative as level",
}


def foe_summary(foe: Combatant) -> Summary:
    assert isinstance(foe, Foe)
    return Summary(
        subtitle=dotted(f"level {foe.level}", f"armor {foe.armor}" if foe.armor else "", foe.distance),
        meters=(Meter("health", "Health", foe.health, foe.max_health),),
    )


def character_summary(combatant: Combatant) -> Summary:
    assert isinstance(combatant, Character)
    tags = [] if combatant.state == "hale" else [Tag(combatant.state, "bad")]
    tags += [Tag(f"{item.name} broken") for item in combatant.items if item.broken]
    if carried_cyphers(combatant) > combatant.type.cyphers:
        tags.append(Tag("too many cyphers", "bad"))
    return Summary(
        subtitle=combatant.sentence,
        meters=tuple(
            Meter(pool, pool.capitalize(), combatant.points(pool), combatant.most(pool), hue)
            for hue, pool in enumerate(POOLS)
        ),
        tags=tuple(tags),
        pips=Meter("recoveries_used", "Recoveries used", combatant.recoveries_used, len(recovery.slots(combatant))),
    )


def carried_cyphers(character: Character) -> int:
    return sum(item.kind == "cypher" for item in character.items)


def edits(combatant: Combatant, switches: Mapping[str, str]) -> list[Edit]:
    if isinstance(combatant, Foe):
        return [
            *(Edit(key, label, getattr(combatant, key)) for key, label in _FOE_NUMBERS.items()),
            Edit("distance", "Distance", combatant.distance, choices=get_args(Distance)),
            *(Edit(key, label, getattr(combatant, key) or 0) for key, label in _TASK_LEVELS.items()),
        ]
    assert isinstance(combatant, Character)
    fields = [Edit(key, label, getattr(combatant, key)) for key, label in _NUMBERS.items()]
    fields.append(Edit("effort_cap", "Effort cap", effort.cap(combatant, switches)))
    if combatant.having("daily_skill"):
        fields.append(Edit("daily_skill", "Today's skill", combatant.daily_skill))
    return fields


def edit(play: Play, who: int, values: dict[str, Any]) -> None:
    combatant = play.table.combatants[who]
    if isinstance(combatant, Foe):
        foe = play.put(combatant, **values | {key: values[key] or None for key in _TASK_LEVELS if key in values})
        foes.set_health(play, foe, foe.health)
        return
    if "effort_cap" in values:
        step = 1 if play.switch("effort") == "levels" else effort.POINTS_A_STEP
        values["effort_steps"], values["effort_spare"] = divmod(values.pop("effort_cap"), step)
    if "daily_skill" in values:
        values["daily_skill"] = skills.skill_id(values["daily_skill"])
    play.put(combatant, **values)


def report(combatant: Combatant, switches: Mapping[str, str]) -> dict[str, Any]:
    if isinstance(combatant, Foe):
        figures = {key: getattr(combatant, key) for key in (*_FOE_NUMBERS, "distance")}
        return {**figures, "attacks": [attack.name for attack in combatant.attacks]}
    assert isinstance(combatant, Character)
    return {
        **{key: getattr(combatant, key) for key in (*_NUMBERS, "armor")},
        "effort_cap": effort.cap(combatant, switches),
        "type": combatant.type.name,
        "descriptor": combatant.descriptor.name if combatant.descriptor else None,
        "focus": combatant.focus.name if combatant.focus else None,
        "abilities": [ability.name for ability in combatant.abilities],
        "unfinished": traits.unfinished(combatant, int(switches["starting_abilities"])),
    }
