"""Small files of our own, in the shapes that other tools write."""

import json
from pathlib import Path

from gmdesk.games.registry import (
    plugin_of,
    readers,
)
from gmdesk.importing import files
from gmdesk.importing.export import export
from gmdesk.importing.plan import Plan, report_lines

INPUTS = Path(__file__).parents[1] / "inputs"


def item(kind, name, description="", roll=None, archived=False, **basic):
    system = {"basic": basic, "description": description, "archived": archived, "settings": {"rollButton": roll or {}}}
    return {"name": name, "type": kind, "system": system}


def creature(name, level=3, health=9, damage=3, armor=0, notes=""):
    pools, combat = {"health": {"value": 1, "max": health}}, {"damage": damage, "armor": armor}
    return {
        "name": name,
        "type": "npc",
        "system": {"basic": {"level": level}, "pools": pools, "combat": combat, "notes": notes},
    }


def old_creature(key, name, level=2):
    data = {
        "level": level,
        "health": {"value": 6, "max": 6},
        "damage": 2,
        "armor": 1,
        "biography": "<p>It&rsquo;s old.</p>",
    }
    return {"_id": key, "name": name, "type": "NPC", "data": data}


CHARACTER = {
    "name": "Wenna",
    "type": "pc",
    "system": {
        "basic": {
            "descriptor": "Driven",
            "type": "Warrior",
            "focus": "Abides in Stone",
            "tier": "2",
            "effort": 2,
            "xp": 3,
            "advancement": {"stats": True},
        },
        "pools": {
            "might": {"value": 14, "max": 17, "edge": 2},
            "speed": {"value": 11, "max": 11, "edge": 0},
            "intellect": {"value": 9, "max": 9, "edge": "1"},
        },
        "combat": {"recoveries": {"roll": "1d6+2", "oneAction": True}, "armor": {"ratingTotal": 3}},
        "notes": '<p>Owes @UUID[Actor.x1]{the ferryman}.</p><section class="secret"><p>Is the heir.</p></section>',
        "gmNotes": "<p>Cursed.</p>",
    },
    "items": [
        item("skill", "Climbing", "<p>Up walls.</p>", rating="Specialized"),
        item("skill", "Speed defense", rating="Inability"),
        item("skill", "Might defense", roll={"additionalSteps": 1}, rating="Practiced"),
        item("ability", "Spark", "<p>Roll [[/r 1d6 # sparks]].</p>", cost="2+", pool="Intellect"),
        item("ability", "Calm", cost="0", pool="Pool"),
        item("ability", "Forgotten", archived=True, cost="1", pool="Might"),
        item("attack", "Spark", roll={"pool": "Intellect", "additionalCost": 2}, type="special ability", damage=5),
        item("attack", "Dirk", type="light weapon", damage=3, steps=1, modifier="eased", skillRating="Trained"),
        item("attack", "Dirk", type="light weapon", damage=2, steps=1, range="short range"),
        item("armor", "Mail", rating=2, cost=2),
        item("armor", "Stone skin", rating=1, cost=0),
        item("armor", "Round shield", rating=0),
        item("cypher", "Grey pill", level="1d6 + 2", identified=False),
        item("ammo", "Darts", quantity=12),
    ],
}
OLD_CHARACTER = {
    "name": "Oswin",
    "type": "PC",
    "data": {
        "basic": {"descriptor": "Quiet", "type": "Adept", "focus": "Hunts", "tier": 1, "effort": 1, "xp": 0},
        "pools": {**{pool: {"value": 8, "max": 10} for pool in ("might", "speed", "intellect")}, "intellectEdge": 1},
        "damage": {"damageTrack": "Impaired"},
        "armor": {"armorValueTotal": 1},
    },
    "items": [
        {"name": "Lore", "type": "skill", "data": {"skillLevel": "Trained"}},
        {"name": "Push", "type": "ability", "data": {"costPoints": "2", "costPool": "Intellect"}},
        {"name": "Coat", "type": "armor", "data": {"armorValue": 1, "speedCost": 1, "armorActive": True}},
    ],
}


def written(path, content):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def imported(campaign, *paths):
    """The report on the first file."""
    plan = Plan.of(campaign.scene(), readers(campaign.game), paths)
    if plan.records:
        plan.carry_out(campaign)
    return plan.reports[0]


def told(report):
    """All that the report says."""
    return report.reading.refusal or "\n".join(report_lines(report))


def warnings(report):
    return {found.record.name: " ".join(found.warnings) for found in report.doubtful}


def figures(campaign, *keys):
    return [tuple(getattr(foe, key) for key in ("name", *keys)) for foe in campaign.table.bestiary.values()]


def scramble(document, dice, how_many):
    """Put wrong values in some places."""

    def places(value):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    for holder, key in dice.sample(list(places(document)), how_many):
        holder[key] = dice.choice(
            [None, "", "x" * 300, -1, 0, 10**30, 1.5, float("nan"), True, [], {}, [[1]], "\ud800"]
        )


def read_file(campaign, path):
    return files.read(path, campaign.scene(), readers(campaign.game))


def export_to(campaign, path, *shelves):
    return export(campaign, plugin_of(campaign.game).import_format(campaign.game), path, *shelves)
