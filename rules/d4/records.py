"""Characters and foes of the d4 game."""

from typing import Literal, get_args

from msgspec import Struct

from rules.core import table
from rules.core.effects import Standing
from rules.shared.belongings.ability_uses import Per

Stat = Literal["forceful", "agile", "insightful", "charming"]
STATS: tuple[Stat, ...] = get_args(Stat)
MAX_STAT = 3
STATES = ("standing", "falling", "last_stand", "down", "unconscious", "dead")
RollKind = Literal[
    "any", "attack", "melee", "ranged", "check", "watch", "zero_health", "forceful", "agile", "insightful", "charming"
]


class Ability(Struct, frozen=True, kw_only=True):
    """Free text, which may also change a roll (D11)."""

    name: str
    text: str = ""
    attack_with: tuple[Stat, ...] = ()
    extra_dice: int = 0
    on: RollKind = "any"
    uses: int | None = None
    per: Per | None = None
    used: int = 0
    readied: bool = False
    """With limited uses, its extra dice count only on the first roll of their kind after a use."""
    standing: Standing | None = None


class Character(table.Character, frozen=True, kw_only=True):
    state: str = "standing"
    concept: str = ""
    hp: int = 4
    max_hp: int = 4
    level: int = 1
    forceful: int = 1
    agile: int = 1
    insightful: int = 1
    charming: int = 1
    next_roll: int = 0
    gear: int = 0
    potions: int = 0
    bandages: int = 0
    abilities: tuple[Ability, ...] = ()
    knocked_out_at: int | None = None
    out_for_hours: bool = False
    wakes_at: int | None = None

    def stat(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value


class Foe(table.Foe, frozen=True, kw_only=True):
    moves: tuple[str, ...] = ()
    pool: int = 1
    """The dice that it rolls as an ally (D23)."""
