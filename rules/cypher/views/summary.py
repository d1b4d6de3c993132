"""How Cypher combatants are shown and edited."""

from collections.abc import Mapping
from typing import Any, get_args

from rules.core.play import Play
from rules.core.summary import Edit, FoeMove, Meter, Summary, Tag
from rules.core.table import Combatant, Table
from rules.cypher import foe_attacks, zones
from rules.cypher.catalogue import POOLS
from rules.cypher.character import effort, recoveries, skills
from rules.cypher.records import Character, Distance, Foe
from rules.cypher.rolls import helping
from rules.refusal import Refusal, within
from rules.shared import distance, foe_health
from rules.shared.belongings import ability_uses
from rules.shared.zone_names import FARTHEST
from rules.words import dotted

_NUMBERS = {
    key.format(pool): label.format(pool.capitalize())
    for pool in POOLS
    for key, label in (("{}", "{}"), ("max_{}", "Maximum {}"), ("{}_edge", "{} edge"))
} | {"tier": "Tier", "xp": "XP", "recoveries_used": "Recoveries used", "track": "Steps down the track"}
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
} | {f"{pool}_defense_level": f"{pool.capitalize()} defense as level" for pool in POOLS}
_RECOVERIES = {"one_action_recoveries": "One-action recoveries", "ten_minute_recoveries": "Ten-minute recoveries"}


def foe_summary(foe: Combatant) -> Summary:
    assert isinstance(foe, Foe)
    return Summary(
        subtitle=dotted(
            f"level {foe.level}", f"armor {foe.armor}" if foe.armor else "", "" if foe.side == "ally" else foe.distance
        ),
        meters=(Meter("health", "Health", foe.health, foe.max_health),),
    )


def character_summary(table: Table, combatant: Combatant) -> Summary:
    assert isinstance(combatant, Character)
    tags = [] if combatant.state == "hale" else [Tag(combatant.state, "bad")]
    if helper := helping.promised(table, combatant):
        tags.append(Tag(f"helped by {helper.name}", "good"))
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
        figures=dotted(f"{combatant.xp} XP", f"cyphers {carried_cyphers(combatant)}/{combatant.type.cyphers}"),
        pips=Meter("recoveries_used", "Recoveries used", combatant.recoveries_used, len(recoveries.slots(combatant))),
    )


def foe_moves(foe: Foe) -> list[FoeMove]:
    page, key = ("attack", "weapon") if foe.side == "ally" else ("defend", "attack")
    named = (FoeMove(one.name, foe_attacks.in_words(one), page, {key: one.name}) for one in foe.attacks)
    return [FoeMove("Plain attack", foe_attacks.plain_in_words(foe), page, {key: ""}), *named]


def carried_cyphers(character: Character) -> int:
    return sum(item.kind == "cypher" for item in character.items)


def edits(combatant: Combatant, switches: Mapping[str, str]) -> list[Edit]:
    zone = Edit("zone", "Zone", combatant.zone, low=-FARTHEST)
    if isinstance(combatant, Foe):
        return [
            *(Edit(key, label, getattr(combatant, key)) for key, label in _FOE_NUMBERS.items()),
            Edit("distance", "Distance", combatant.distance, choices=get_args(Distance)),
            zone,
            *(Edit(key, label, getattr(combatant, key) or 0, zero="usual") for key, label in _TASK_LEVELS.items()),
            Edit("pierce", "Ignores armor", "yes" if combatant.pierce else "no", choices=("no", "yes")),
        ]
    assert isinstance(combatant, Character)
    fields = [Edit(key, label, getattr(combatant, key)) for key, label in _NUMBERS.items()]
    fields.append(Edit("effort_cap", "Effort cap", effort.cap(combatant, switches)))
    fields += [Edit(key, label, getattr(combatant, key)) for key, label in _RECOVERIES.items()]
    fields.append(zone)
    if combatant.having("daily_skill"):
        fields.append(Edit("daily_skill", "Today's skill", combatant.daily_skill))
    return fields


def edit(play: Play, who: int, values: dict[str, Any]) -> None:
    combatant = play.table.combatants[who]
    if "zone" in values:
        within(values["zone"], -FARTHEST, FARTHEST, "A zone")
    if isinstance(combatant, Foe):
        if "pierce" in values:
            values["pierce"] = values["pierce"] == "yes"
        if "distance" in values:
            if values["distance"] != combatant.distance and distance.is_measured(play.table, combatant):
                raise Refusal(
                    f"The distance of {combatant.name} is measured on the map: move its token, or take it off."
                )
            values.setdefault("zone", zones.zone_at(play.table, values["distance"]))
        foe = play.put(combatant, **values | {key: values[key] or None for key in _TASK_LEVELS if key in values})
        foe_health.set_health(play, foe, foe.health)
        return
    for key, label in _RECOVERIES.items():
        within(values.get(key, 0), 0, recoveries.MOST_OF_A_LENGTH, label)
    if "effort_cap" in values:
        step = 1 if play.switch("effort") == "levels" else effort.POINTS_A_STEP
        values["effort_steps"], values["effort_spare"] = divmod(values.pop("effort_cap"), step)
    if "daily_skill" in values:
        values["daily_skill"] = skills.skill_id(values["daily_skill"])
    play.put(combatant, **values)


def report(combatant: Combatant, switches: Mapping[str, str]) -> dict[str, Any]:
    from rules.cypher.character import traits

    if isinstance(combatant, Foe):
        figures = {key: getattr(combatant, key) for key in (*_FOE_NUMBERS, "distance", "zone")}
        return {**figures, "attacks": [attack.name for attack in combatant.attacks]}
    assert isinstance(combatant, Character)
    return {
        **{key: getattr(combatant, key) for key in (*_NUMBERS, "armor", "zone")},
        "effort_cap": effort.cap(combatant, switches),
        "type": combatant.type.name,
        "descriptor": combatant.descriptor.name if combatant.descriptor else None,
        "focus": combatant.focus.name if combatant.focus else None,
        "abilities": [ability.name for ability in combatant.abilities],
        "uses_left": ability_uses.report(combatant.abilities),
        "unfinished": traits.unfinished(combatant, int(switches["starting_abilities"])),
    }
