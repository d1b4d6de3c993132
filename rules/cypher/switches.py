"""The Cypher game's house rules, and the presets that set them together (C24)."""

from rules.core.switch import Switch
from rules.shared.belongings.holders import STASH_SWITCH

SWITCHES = {
    "effort": Switch(
        "Effort",
        {
            "points": "Each point adds 1 to the roll or to damage, up to 3 points a step.",
            "levels": "A level adds 3 to the roll or to damage; the first costs 3 points and each further one 2.",
        },
    ),
    "recovery": Switch(
        "Recovery", {"d6": "A recovery restores 1d6 points.", "d6_plus_tier": "A recovery restores 1d6 plus the tier."}
    ),
    "refund_on_20": Switch(
        "The cost of a 20", {"no": "A face of 20 is paid for like any other.", "yes": "A face of 20 costs nothing."}
    ),
    "armor_slows": Switch(
        "Armor and Speed effort",
        {
            "no": "Armor does not change what effort costs.",
            "yes": "Each level of Speed effort costs 1, 2 or 3 more in light, medium or heavy armor.",
        },
    ),
    "starting_abilities": Switch(
        "Starting abilities", {"3": "A new character picks three abilities.", "4": "A new character picks four."}
    ),
    "speaker_medium": Switch(
        "Speakers and medium weapons",
        {"free": "A Speaker uses medium weapons freely.", "penalty": "A Speaker has −3 with medium weapons too."},
    ),
    "light_bonus": Switch(
        "Light weapons", {"yes": "A light weapon has +3 to hit.", "no": "A light weapon hits like any other."}
    ),
    "damage_track": Switch(
        "The damage track",
        {
            "yes": "One empty pool is impaired, two are debilitated, and three are dead.",
            "no": "A character is hale until all three pools are empty.",
        },
    ),
    "range": Switch(
        "Range",
        {
            "advise": "The tray says when a foe is out of reach, but lets the roll stand.",
            "enforce": "A character cannot attack a foe that is out of reach.",
        },
    ),
    "conditions": Switch(
        "Conditions",
        {
            "rules": "Dazed, hindered, distracted, frightened, prone, stunned and pinned work by themselves.",
            "labels": "A condition does only what an ability or the GM spells out.",
        },
    ),
    "asset_cap": Switch(
        "A cap on assets",
        {"no": "Assets, help and a shield all add up.", "yes": "Assets, help and a shield together add 6 at most."},
    ),
    "advancement": Switch(
        "The steps of a tier",
        {
            "free": "The training step may buy any skill.",
            "book": "The training step cannot buy an attack or a defense. One step a tier may instead be: "
            "armor slows 1 less, +2 on recoveries, or one more ability.",
        },
    ),
    "show_difficulty": Switch(
        "Difficulties on the player screen",
        {"no": "Players are not shown the difficulty or odds against a foe.", "yes": "Players see both."},
    ),
    "stash": STASH_SWITCH,
}

_BOOK = {
    "effort": "levels",
    "recovery": "d6_plus_tier",
    "refund_on_20": "yes",
    "armor_slows": "yes",
    "starting_abilities": "4",
    "speaker_medium": "penalty",
    "asset_cap": "yes",
    "advancement": "book",
}
PRESETS = {"house": {name: SWITCHES[name].default for name in _BOOK}, "book": _BOOK}
