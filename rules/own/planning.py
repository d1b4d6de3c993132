"""All that is settled before the dice of a roll fall (G5, G6)."""

from msgspec import Struct

from rules.core.table import Combatant, Condition, Table
from rules.own.definition import Definition, Outcome, RollRule
from rules.own.formula import TARGET, Formula, Name
from rules.own.records import Attempt, Foe, stats_of
from rules.refusal import Refusal
from rules.shared.conditions import on_roll
from rules.shared.outcomes import Throw
from rules.words import signed


class Plan(Struct, frozen=True):
    definition: Definition
    attempt: Attempt
    rule: RollRule
    values: dict[str, int]
    """Of every name that the roll may use."""
    dice: Formula
    throw: Throw[Outcome]
    conditions: list[tuple[int, Condition]]
    secrets: frozenset[str]
    """The keys of the values that are a foe's or an ally's (T15)."""

    def is_secret(self, formula: Formula | None) -> bool:
        return formula is not None and any(name.key in self.secrets for name in formula.names)

    def worked_out(self, formula: Formula) -> str:
        """'2d6 + Grit 1'"""
        return formula.in_words(self._with_its_value)

    def _with_its_value(self, name: Name) -> str:
        spelled, value = name.spelled, self.values[name.key]
        if name.key == "stat":
            known = self.definition.stats_of("stat" in self.secrets)
            spelled = known[self.attempt.stat].name
        return f"{spelled} {value if value >= 0 else signed(value)}"


def plan(definition: Definition, table: Table, rule: RollRule, attempt: Attempt) -> Plan:
    roller = table.get(attempt.who, Combatant)
    target = table.get(attempt.on, Combatant) if attempt.on else None
    values = stats_of(definition, roller)
    if rule.stats:
        values["stat"] = values[attempt.stat]
    secrets = set(values) if isinstance(roller, Foe) else set()
    if target:
        theirs = {TARGET + key: value for key, value in stats_of(definition, target).items()}
        values |= theirs
        if isinstance(target, Foe):
            secrets.update(theirs, rule.asks)
    values |= {key: attempt.asked.get(key, asked.start) for key, asked in rule.asks.items()}

    is_opposed = target and rule.target == "enemy" and not definition.foes_roll
    conditions = on_roll(roller, target if is_opposed else None)
    values["bonus"] = bonus = attempt.bonus + sum(amount for amount, _ in conditions)
    if target and (lacking := sorted(rule.keys - values.keys())):
        name = (definition.stats | definition.foe_stats)[lacking[0].removeprefix(TARGET)].name
        raise Refusal(f"{rule.name} needs the target’s {name}, and {target.name} has none.")

    dice = rule.no_dice if rule.no_dice and rule.dice.has_no_dice_left(values) else rule.dice
    against = rule.against.number(values) if rule.against else None
    added = 0 if "bonus" in rule.deciding_keys else bonus
    throw = Throw(dice.expression(values), rule.outcomes, added, against, by_a_foe=roller.side == "foe")
    return Plan(definition, attempt, rule, values, dice, throw, conditions, frozenset(secrets))
