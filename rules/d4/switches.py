"""The d4 game's house rules."""

from rules.core.switch import Switch
from rules.shared.belongings.holders import STASH_SWITCH

SWITCHES = {
    "zero_dice": Switch(
        "With no dice left",
        {"lowest": "Roll two dice and keep the lowest.", "one": "Roll a single die."},
    ),
    "armor": Switch(
        "Armor and shields",
        {
            "breaks": "Each can stop one point of counter damage, and breaks in doing so.",
            "story": "They belong to the story and change no numbers.",
        },
    ),
    "initiative": Switch(
        "Turn order",
        {
            "spotlight": "The party goes in roster order, then the foes; the GM may give the turn to anyone.",
            "agile": "Each character rolls Agile, and a 3 or 4 goes before the foes.",
        },
    ),
    "death": Switch(
        "Death",
        {"gm": "Only the GM declares a character dead.", "finishing_blow": "Damage kills an unconscious character."},
    ),
    "rest_dice": Switch(
        "Healing at a rest",
        {
            "plus_one": "Roll one die more than Forceful and regain the highest face.",
            "forceful": "Roll Forceful dice and regain the highest face.",
            "sum": "Roll one die and add Forceful to it.",
        },
    ),
    "stash": STASH_SWITCH,
}
