"""What effort, power and abilities cost (C4 to C6, C12, C24)."""

from collections.abc import Mapping
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rules.core.form import Choice, Form
from rules.cypher.catalogue import Ability, Pool
from rules.cypher.character import health
from rules.cypher.records import Character
from rules.refusal import Refusal
from rules.shared.belongings import items
from rules.words import counted, listed

POINTS_A_STEP = 3
FIRST_LEVEL, FURTHER_LEVEL = 3, 2
MOST_LEVELS_ON_A_ROLL = 6
AREA_LEVEL = 2
"""The damage that a level of power adds to an area attack (C22)."""


def by_levels(switches: Mapping[str, str]) -> bool:
    return switches["effort"] == "levels"


def cap(character: Character, switches: Mapping[str, str]) -> int:
    """In the unit in force."""
    if by_levels(switches):
        return character.effort_steps
    return character.effort_steps * POINTS_A_STEP + character.effort_spare


def most_on_roll(character: Character, switches: Mapping[str, str], power: int = 0) -> int:
    most = cap(character, switches) - power
    return min(most, MOST_LEVELS_ON_A_ROLL) if by_levels(switches) else most


def on_roll(effort: int, switches: Mapping[str, str]) -> int:
    return effort * POINTS_A_STEP if by_levels(switches) else effort


def on_damage(power: int, switches: Mapping[str, str], area: bool) -> int:
    if not by_levels(switches):
        return power
    return power * (AREA_LEVEL if area else POINTS_A_STEP)


def surcharge(character: Character, switches: Mapping[str, str]) -> int:
    """On each level of Speed effort."""
    if switches["armor_slows"] == "no" or not items.ready(character, "armor"):
        return 0
    worn = health.armor_that_counts(character)
    weight = sum(min(item.armor, 3) if item.slows is None else item.slows for item in worn)
    return max(weight - sum(effect.amount for _, effect in character.having("eases_armor")), 0)


class Spending(Struct, frozen=True, kw_only=True):
    """All that goes on one bill, but for the effort."""

    character: Character
    switches: Mapping[str, str]
    pool: Pool
    power: int = 0
    power_pool: Pool | None = None
    ability: Ability | None = None
    extra: int = 0
    """Further points for an ability that scales."""

    def cost(self, effort: int) -> dict[Pool, int]:
        """After each pool's edge."""
        character, levels = self.character, by_levels(self.switches)
        bill: dict[Pool, int] = {}
        if self.ability and self.ability.pool:
            bill[self.ability.pool] = self.ability.cost + self.extra
        units = {self.pool: effort}
        power_pool = self.power_pool or self.pool
        units[power_pool] = units.get(power_pool, 0) + self.power
        first, strain = True, 0 if character.state == "hale" else 1
        for pool, count in units.items():
            if count:
                if levels:
                    points = count * (FURTHER_LEVEL + strain)
                    if first:
                        points += FIRST_LEVEL - FURTHER_LEVEL
                else:
                    points = count + strain if first else count
                if pool == "speed":
                    points += surcharge(character, self.switches) * (count if levels else ceil(count / POINTS_A_STEP))
                bill[pool], first = bill.get(pool, 0) + points, False
        return {pool: due for pool, points in bill.items() if (due := points - character.edge(pool)) > 0}

    def free_effort(self) -> int:
        """The most that adds nothing to the cost (C6)."""
        base = self.cost(0)
        effort, most = 0, min(most_on_roll(self.character, self.switches, self.power), self.character.edge(self.pool))
        while effort < most and self.cost(effort + 1) == base:
            effort += 1
        return effort

    def checked(self, effort: int | None) -> tuple[int, dict[Pool, int]]:
        """The effort (the free amount if left unsaid) and its cost, if the character can bear it."""
        character, most = self.character, cap(self.character, self.switches)
        if min(effort or 0, self.power, self.extra) < 0:
            raise Refusal("Effort, power and extra points cannot be below 0.")
        if (effort or 0) + self.power > most:
            unit = counted(most, "level" if by_levels(self.switches) else "point")
            what = "effort and power together" if self.power else "effort"
            raise Refusal(f"{character.name} can put at most {unit} into {what}, not {(effort or 0) + self.power}.")
        if (effort or 0) > most_on_roll(character, self.switches):
            raise Refusal(f"At most {MOST_LEVELS_ON_A_ROLL} levels of effort count on one roll, not {effort}.")
        effort = self.free_effort() if effort is None else effort
        cost = self.cost(effort)
        for pool, due in cost.items():
            if due > character.points(pool):
                has = character.points(pool)
                raise Refusal(f"That costs {due} {pool.capitalize()}, and {character.name} has only {has}.")
        return effort, cost


def price(cost: Mapping[Pool, int]) -> str:
    return f"costs {listed(f'{due} {pool.capitalize()}' for pool, due in cost.items())}" if cost else ""


def ability_price(character: Character, ability: Ability) -> str:
    """What it costs this character, whose edge comes off it."""
    if not (ability.pool and (edge := min(character.edge(ability.pool), ability.cost))):
        return ability.price
    if ability.cost == edge and not ability.scales:
        return "free with edge"
    return f"{replace(ability, cost=ability.cost - edge).price} after edge"


def ask(form: Form, spending: Spending, menu: bool = False) -> int:
    """The free amount unless another is picked."""
    free, most = spending.free_effort(), most_on_roll(spending.character, spending.switches, spending.power)
    choices = [
        Choice(str(units), f"{units} free" if units and units == free else str(units), price(spending.cost(units)))
        for units in range(min(max(most, 0), 30) + 1)
    ]
    return int(form.choose("effort", "Effort", choices, str(free), menu=menu or len(choices) > 7))
