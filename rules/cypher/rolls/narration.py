"""A d20 roll in words: for the tray, the GM's log, and the players (T15)."""

from msgspec import Struct

from rules.core.log import Opening, Wording
from rules.core.play import Play, PlayersTable
from rules.core.table import Roll, Table
from rules.cypher.character import effort, health
from rules.cypher.records import Outcome, Plan
from rules.dice.faces import Die, told
from rules.words import Tone, dotted, listed, mark, signed, terms

_SUCCESS = {"attack": "Hit", "defense": "Defended", "initiative": "Before the foes"}
_FAILURE = {"attack": "Miss", "defense": "Struck", "initiative": "After the foes"}


class Deed(Struct, frozen=True):
    """What the character did, with its arithmetic. Players are not told a foe's armor or damage figure."""

    gm: Wording
    players: Wording


def narrate(play: Play, before: Table, plan: Plan, outcome: Outcome, dice: tuple[Die, ...]) -> None:
    against = "" if plan.difficulty is None else f" against {plan.difficulty}"
    public_against = "" if plan.veiled and play.switch("show_difficulty") == "no" else against
    play.show(shown(plan, outcome, dice, against, before), f"total {outcome.total}{public_against}")

    character = before.combatants[plan.who]
    fate = health.became(character.state, play.table.combatants[plan.who].state)
    price = "a 20 costs nothing" if plan.cost and not outcome.paid else effort.price(plan.cost)
    if plan.impaired and outcome.face >= 19 and outcome.success is not False:
        price = dotted("no effect while impaired", price)
    rolled = told(dice, play.dice.typed) or "no roll needed"
    if plan.bonuses and not dice:
        rolled += f": eased by{terms(plan.bonuses).removeprefix(' +')} = {outcome.total}"
    elif plan.bonuses:
        rolled += f"{terms(plan.bonuses)} = {outcome.total}"
    deed = _deed(before, play.table, plan, outcome)
    felled = outcome.dealt and play.table.combatants[plan.target or 0].out
    play.announce(
        f"{character.mention} {deed.gm.text}{fate}.",
        dotted(rolled + against, plan.means, deed.gm.detail, price),
        public=Wording(
            f"{character.mention} {deed.players.text}{fate}.",
            dotted(rolled + public_against, deed.players.detail, price),
        ),
        kind="story" if fate or felled else "event",
    )
    if plan.kind == "defense" and outcome.effect and plan.target:
        play.amend_last_line(opening=Opening(plan.who, plan.target, outcome.effect))


def shown(plan: Plan, outcome: Outcome, dice: tuple[Die, ...], against: str, table: Table) -> Roll:
    tone: Tone
    if outcome.success is None:
        meaning, tone = str(outcome.total), "accent"
    elif outcome.success:
        meaning, tone = _SUCCESS.get(plan.kind, "Success"), "good"
    else:
        meaning, tone = _FAILURE.get(plan.kind, "Failure"), "bad"
    return Roll(
        title=plan.title,
        dice=dice,
        meaning=meaning,
        detail=f"{outcome.total}{against}" if against else "",
        tone=tone,
        total=outcome.total,
        success=outcome.success,
        margin=None if plan.difficulty is None else outcome.total - plan.difficulty,
        stakes=dotted(effort.price(plan.cost) or "costs nothing", _damage_at_stake(plan, table)),
        conditions=dotted(*(f"{label} {signed(amount)}" for amount, label in plan.conditions)),
        about=(plan.who, plan.target) if plan.target else (),
    )


def _damage_at_stake(plan: Plan, table: Table) -> str:
    damage = f"{max(plan.past_armor, 0)} damage" if any(amount for amount, _ in plan.damage) else ""
    lesser = max(plan.miss - plan.armor, 0)
    if plan.kind != "defense":
        if damage and isinstance(table, PlayersTable):
            damage += " past armor" if plan.ignores_armor else " before armor"
        return dotted(damage, f"{lesser} on a miss" if lesser else "")
    harms = listed(filter(None, (damage, plan.leaves.label if plan.leaves else "", health.steps_down(plan.track))))
    return dotted(f"{harms} on a failure" if harms else "", f"{lesser} on a success" if lesser else "")


def _deed(before: Table, after: Table, plan: Plan, outcome: Outcome) -> Deed:
    flourish = f" with a {mark(f'{outcome.effect} effect', 'accent')}" if outcome.effect else ""
    target = before.combatants[plan.target].mention if plan.target else ""
    armor = terms([(-plan.armor, "armor")])
    if plan.kind == "attack" and outcome.success and plan.damage and plan.target:
        fell = after.combatants[plan.target].out and not before.combatants[plan.target].out
        blow = f"{mark('fells', 'good') if fell else 'hits'} {target}"
        working = f"damage {plan.damage[0][0]}{terms((*plan.damage[1:], (outcome.high, f'for the {outcome.face}')))}"
        full = f"{blow} for {outcome.damage}"
        if flourish:
            full += f",{flourish}"
        return Deed(gm=Wording(full, working + armor), players=Wording(blow + flourish, working))
    if plan.kind == "defense" and not outcome.success:
        wounds = dotted(health.moved(outcome.lost, -1), health.steps_down(plan.track))
        text = f"takes {outcome.damage} from {target}"
        if plan.leaves:
            text = f"is left {mark(plan.leaves.label, 'bad')}, taking {outcome.damage} from {target}"
        return Deed(
            gm=Wording(text, dotted(f"damage {plan.damage[0][0]}{armor}", wounds)), players=Wording(text, wounds)
        )
    if plan.kind == "attack" and plan.miss and not outcome.success:
        # Players read the same whether or not armor stops it.
        return Deed(
            gm=Wording(f"misses {target}, but the blast deals {outcome.damage}", f"damage {plan.miss}{armor}"),
            players=Wording(f"only grazes {target} with the blast"),
        )
    if plan.kind == "defense" and outcome.damage:
        text = f"{mark('defends', 'good')} against {target}{flourish}, but takes {outcome.damage}"
        wounds = health.moved(outcome.lost, -1)
        return Deed(gm=Wording(text, dotted(f"damage {plan.miss}{armor}", wounds)), players=Wording(text, wounds))
    if plan.kind == "attack":
        text = f"{'hits' if outcome.success else 'misses'} {target}"
    elif plan.kind == "defense":
        text = f"{mark('defends', 'good')} against {target}"
    elif plan.kind == "initiative":
        text = f"goes {'before' if outcome.success else 'after'} the foes"
    else:
        verdict = mark("succeeds", "good") if outcome.success else mark("fails", "bad")
        result = f"gets {mark(str(outcome.total), 'accent')}" if outcome.success is None else verdict
        text = f"{plan.deed} and {result}"
    return Deed(gm=Wording(text + flourish), players=Wording(text + flourish))
