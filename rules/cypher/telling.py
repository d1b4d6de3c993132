"""A d20 roll in words: for the tray, the GM's log, and the players (T15)."""

from rules.cypher import effort, health
from rules.cypher.records import Outcome, Plan
from rules.dice.faces import told
from rules.play import Play
from rules.table import Die, Roll, Table
from rules.words import dotted, mark, terms

_MEANINGS = {
    "attack": ("Miss", "Hit"),
    "defense": ("Struck", "Defended"),
    "initiative": ("After the foes", "Before the foes"),
}
Telling = tuple[str, str]
"""What the character did, and its arithmetic."""


def tell(play: Play, before: Table, plan: Plan, outcome: Outcome, dice: tuple[Die, ...]) -> None:
    against = "" if plan.difficulty is None else f" against {plan.difficulty}"
    told_against = "" if plan.veiled and play.switch("show_difficulty") == "no" else against
    play.show(_shown(plan, outcome, dice, against), f"total {outcome.total}{told_against}")
    character = before.combatants[plan.who]
    fate = health.became(character.state, play.table.combatants[plan.who].state)
    price = "a 20 costs nothing" if plan.cost and not outcome.paid else effort.price(plan.cost)
    rolled = told(dice, play.dice.typed) + terms(plan.bonuses) + f" = {outcome.total}" * bool(plan.bonuses)
    (deed, working), (told_deed, told_working) = _deed(before, play.table, plan, outcome)
    play.announce(
        f"{character.mention} {deed}{fate}.",
        dotted(rolled + against, plan.means, working, price),
        public=(f"{character.mention} {told_deed}{fate}.", dotted(rolled + told_against, told_working, price)),
        kind="story" if fate or (outcome.dealt and play.table.combatants[plan.target or 0].out) else "event",
    )


def _shown(plan: Plan, outcome: Outcome, dice: tuple[Die, ...], against: str) -> Roll:
    success, total = outcome.success, outcome.total
    harms = any(amount for amount, _ in plan.damage)
    damage = f"{max(plan.past_armor, 0)} damage{' on a failure' * (plan.kind == 'defense')}" * harms
    return Roll(
        title=plan.title,
        dice=dice,
        meaning=str(total) if success is None else _MEANINGS.get(plan.kind, ("Failure", "Success"))[success],
        detail=f"{total}{against}" * bool(against),
        tone="accent" if success is None else "good" if success else "bad",
        total=total,
        success=success,
        margin=None if plan.difficulty is None else total - plan.difficulty,
        stakes=dotted(effort.price(plan.cost) or "costs nothing", damage),
    )


def _deed(before: Table, after: Table, plan: Plan, outcome: Outcome) -> tuple[Telling, Telling]:
    """For the GM, and for the players, who are not told a foe's armor or damage figure."""
    flourish = f" with a {mark(f'{outcome.effect} effect', 'accent')}" if outcome.effect else ""
    target = before.combatants[plan.target].mention if plan.target else ""
    armor = terms([(-plan.armor, "armor")])
    if plan.kind == "attack" and outcome.success and plan.damage and plan.target:
        fell = after.combatants[plan.target].out and not before.combatants[plan.target].out
        blow = f"{mark('fells', 'good') if fell else 'hits'} {target}"
        working = f"damage {plan.damage[0][0]}{terms((*plan.damage[1:], (outcome.high, f'for the {outcome.face}')))}"
        full = f"{blow} for {outcome.damage}{',' * bool(flourish)}{flourish}"
        return (full, working + armor), (blow + flourish, working)
    if plan.kind == "defense" and not outcome.success:
        wounds, deed = health.moved(outcome.lost, -1), f"takes {outcome.damage} from {target}"
        return (deed, dotted(f"damage {plan.damage[0][0]}{armor}", wounds)), (deed, wounds)
    if plan.kind == "attack":
        deed = f"{'hits' if outcome.success else 'misses'} {target}"
    elif plan.kind == "defense":
        deed = f"{mark('defends', 'good')} against {target}"
    elif plan.kind == "initiative":
        deed = f"goes {'before' if outcome.success else 'after'} the foes"
    else:
        verdict = mark("succeeds", "good") if outcome.success else mark("fails", "bad")
        result = f"gets {mark(str(outcome.total), 'accent')}" if outcome.success is None else verdict
        deed = f"{plan.title.removeprefix(f'{before.combatants[plan.who].name} ')} and {result}"
    return (deed + flourish, ""), (deed + flourish, "")
