"""The kinds of thing that a Cypher character carries (C30)."""

from rules.core.item_rules import Findable, ItemRules
from rules.cypher import depletion, finding

ITEMS = ItemRules(
    {
        "gear": ("uses",),
        "weapon": ("size", "reach", "range", "damage", "bonus", "pierces"),
        "armor": ("armor", "stowed"),
        "shield": ("stowed",),
        "cypher": ("level",),
        "artifact": ("level", "depletion"),
    },
    depletion.checked,
    Findable("cypher", finding.findable, finding.ask),
)
