"""A game's file, once it has been read. Whatever has a name is stored by its key."""

from typing import Literal

from msgspec import Struct

from rules.core.table import Condition
from rules.own.formula import Formula
from rules.shared import outcomes
from rules.words import folded, pick

Role = Literal["attack", "defense", "initiative", "rest"]
FOES_HEALTH = "health"


class Stat(Struct, frozen=True):
    """Also a foe's, and a number that is asked for. `start` is then its usual value."""

    name: str
    start: int
    least: int
    most: int
    was: str = ""


class Meter(Struct, frozen=True):
    name: str
    most: Formula
    was: str = ""


class Effects(Struct, frozen=True, kw_only=True):
    """G8"""

    deal: Formula | None = None
    take: Formula | None = None
    heal: Formula | None = None
    gain: dict[str, Formula] = {}
    leaves: Condition | None = None

    @property
    def formulas(self) -> list[Formula]:
        return [one for one in (self.deal, self.take, self.heal, *self.gain.values()) if one]


class Option(Struct, frozen=True):
    name: str
    effects: Effects

    @property
    def id(self) -> str:
        return "-".join(folded(self.name).split())


class Outcome(outcomes.Outcome, frozen=True, kw_only=True):
    """G7"""

    text: str = ""
    effects: Effects = Effects()
    choose: tuple[Option, ...] = ()


class RollRule(Struct, frozen=True, kw_only=True):
    """G5"""

    name: str
    text: str = ""
    dice: Formula
    outcomes: tuple[Outcome, ...]
    by: Literal["character", "foe"] = "character"
    target: Literal["enemy", "friend"] | None = None
    stats: tuple[str, ...] = ()
    asks: dict[str, Stat] = {}
    against: Formula | None = None
    no_dice: Formula | None = None
    costs: dict[str, Formula] = {}
    role: Role | None = None

    @property
    def effects(self) -> list[Effects]:
        """Of every outcome and option."""
        options = (option for outcome in self.outcomes for option in outcome.choose)
        return [*(one.effects for one in self.outcomes), *(one.effects for one in options)]

    @property
    def deciding_keys(self) -> set[str]:
        """The names on which its outcome depends."""
        return {name.key for one in (self.dice, self.against, self.no_dice) if one for name in one.names}

    @property
    def keys(self) -> set[str]:
        """Every name in it."""
        formulas = [*self.costs.values(), *(formula for one in self.effects for formula in one.formulas)]
        return self.deciding_keys | {name.key for formula in formulas for name in formula.names}

    def is_made_by(self, foe: bool) -> bool:
        return self.role == "initiative" or foe == (self.by == "foe")


class Definition(Struct, frozen=True, kw_only=True):
    name: str
    text: str = ""
    stats: dict[str, Stat] = {}
    meters: dict[str, Meter] = {}
    foe_health: int = 1
    foe_stats: dict[str, Stat] = {}
    rolls: tuple[RollRule, ...] = ()

    @property
    def health(self) -> str:
        """The key of the first meter."""
        return next(iter(self.meters))

    @property
    def foes_roll(self) -> bool:
        return any(rule.by == "foe" and rule.role != "initiative" for rule in self.rolls)

    def stats_of(self, foe: bool) -> dict[str, Stat]:
        return self.foe_stats if foe else self.stats

    def meter_name(self, key: str) -> str:
        return self.meters[key].name if key in self.meters else "Health"

    def roll_named(self, typed: str) -> RollRule:
        return pick(typed, ((rule.name, rule) for rule in self.rolls), "roll called")

    def with_role(self, role: Role, foe: bool = False) -> list[RollRule]:
        return [rule for rule in self.rolls if rule.role == role and rule.is_made_by(foe)]
