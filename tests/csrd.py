"""A small file in the layout of CSRD.json."""

import json


def ability(name, cost=None, pool=(), more=None, text=""):
    return {
        "name": name,
        "cost": cost,
        "pool": list(pool),
        "additional_cost": more,
        "cost_rendered": f"{cost} {' or '.join(pool)} points" if cost else "",
        "tier": "Low",
        "description": text or f"What {name} does.",
    }


def tiers(*entries):
    return [{"name": name, "tier": tier, "preselected": fixed} for name, tier, fixed in entries]


def table(name, *rows):
    return {"name": name, "description": None, "table": [{"start": a, "end": b, "entry": text} for a, b, text in rows]}


def document():
    return {
        "version": "1",
        "abilities": [
            ability("Bash", 9, ["Speed"], text="Not ours."),
            ability("Over", 1, ["Speed"]),
            ability("Bell Toll", 3, ["Might"], "+", "A <b>peal</b> shakes the rafters."),
            ability("Rope Burn", 2, ["Speed", "Might"]),
            ability("Muffle", text="A bell falls silent. Action."),
            *map(ability, ("Ringer's Arms", "Clapper", "Long Peal", "Shield Rim", "Last Stand")),
        ],
        "types": [
            {
                "name": "WARRIOR",
                "special_abilities_per_tier": [{"tier": 2, "special_abilities": 2}],
                "special_abilities": tiers(
                    ("Bash", 1, False), ("Over", 1, False), ("Shield Rim", 2, False), ("Last Stand", 3, False)
                ),
            }
        ],
        "foci": [
            {
                "name": "RINGS THE BELLS",
                "description": "You keep a tower.",
                "minor_effect": "The foe's ears ring.",
                "abilities": tiers(
                    ("Ringer's Arms", 1, True),
                    ("Bell Toll", 2, True),
                    ("Muffle", 2, False),
                    ("Clapper", 2, False),
                    ("Long Peal", 3, True),
                ),
            }
        ],
        "descriptors": [
            {
                "name": "SOOTY",
                "description": "Chimneys know you.",
                "characteristics": [
                    {"name": "Wiry", "description": "+2 to your Speed Pool."},
                    {"name": "Skill", "description": "You're trained in climbing and stealth tasks."},
                    {"name": "Inability", "description": "Perception tasks are hindered at noon."},
                ],
            }
        ],
        "cyphers": [{"name": "FOG PEARL", "level_dice": "1d6", "level_mod": 2, "effect": "A fog rises."}],
        "artifacts": [
            {"name": "TIDE CLOCK", "level_dice": None, "level_mod": 7, "depletion": "1 in 1d20", "effect": "It ebbs."}
        ],
        "equipment": [
            {"name": "Reed bow", "variants": [{"description": "Green.", "notes": ["Short range", "Light Weapon"]}]},
            {"name": "Muffle", "variants": [{"description": "Of felt.", "notes": ["Medium armor"]}]},
        ],
        "cypher_tables": [table("MARSH", (1, 99, "Fog pearl"), (0, 0, "Nothing"))],
        "other_tables": [table("OMENS", (1, 2, "Crows"), (4, 6, "A red sky"))],
    }


def written(folder, content=None):
    path = folder / "CSRD.json"
    path.write_text(json.dumps(content or document()), encoding="utf-8")
    return path
