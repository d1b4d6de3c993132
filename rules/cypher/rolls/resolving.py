"""Rolling the d20 for a plan, and all that follows from its face (C1, C7, C8, C10, C11, C21)."""

from msgspec.structs import replace

from rules.core.play import Play
from rules.core.table import Condition, Table
from rules.cypher.character import health
from rules.cypher.records import Character, Foe, LastRoll, Outcome, Plan
from rules.cypher.rolls import healing, high_faces, narration
from rules.dice.faces import Die
from rules.shared import conditions, fight, foes

_EFFECTS = {19: "minor", 20: "major"}
_HIGH_FACES = {17: 1, 18: 2}


def moment(table: Table) -> tuple[int, int, int | None]:
    return (table.clock, table.fight.seen.round, table.fight.seen.turn) if table.fight else (table.clock, 0, None)


def roll(play: Play, plan: Plan) -> None:
    face, dice = play.dice.keep_one(1, 20)
    resolve(play, plan, face, dice)


def resolve(play: Play, plan: Plan, face: int, dice: tuple[Die, ...]) -> None:
    before, total = play.table, face + sum([amount for amount, _ in plan.bonuses])
    outcome = Outcome(face=face, total=total, success=None if plan.difficulty is None else total >= plan.difficulty)
    if outcome.success is not False and not plan.impaired:
        outcome.effect = _EFFECTS.get(face, "")
    if plan.cost and not (face == 20 and play.switch("refund_on_20") == "yes"):
        outcome.paid = plan.cost
        health.shift(play, plan.who, plan.cost, -1)
    if plan.kind == "attack" and outcome.success:
        _hit(play, plan, outcome)
    elif plan.kind == "defense" and not outcome.success:
        _suffer(play, plan, outcome)
    elif plan.kind == "initiative":
        fight.set_initiative(play, plan.who, total)
    elif plan.kind == "healing" and outcome.success:
        minor, major = plan.extras
        healing.offer(play, plan.who, plan.target, plan.into, {"minor": minor, "major": major}.get(outcome.effect, 0))
    if face == 1 and plan.kind != "initiative":
        play.leave(high_faces.ComplicationCard(who=None, target=plan.who))
    if play.watched:
        narration.narrate(play, before, plan, outcome, dice)
        attempt = LastRoll(
            plan=replace(plan, cost=outcome.paid),
            face=face,
            moment=moment(play.table),
            dealt=outcome.dealt,
            lost=outcome.lost,
            cards=tuple(range(before.next_id, play.table.next_id)),
        )
        play.put(play.table.get(plan.who, Character), attempt=attempt)


def _hit(play: Play, plan: Plan, outcome: Outcome) -> None:
    foe = play.table.get(plan.target, Foe)
    if plan.damage:
        outcome.high = int(outcome.face >= 17) if plan.impaired else _HIGH_FACES.get(outcome.face, 0)
        past_armor = plan.past_armor + outcome.high
        outcome.damage = max(past_armor, 0)
        outcome.dealt = foe.health - foes.set_health(play, foe, foe.health - outcome.damage).health
        if outcome.effect:
            high_faces.leave_card(play, play.table.get(plan.who, Character), foe, outcome.effect, past_armor)
    if plan.leaves and not play.table.combatants[foe.id].out:
        left = Condition(label=plan.leaves.label, rounds=plan.leaves.rounds, effects=plan.leaves.effects)
        conditions.impose(play, foe.id, left)


def _suffer(play: Play, plan: Plan, outcome: Outcome) -> None:
    outcome.damage = max(plan.past_armor, 0)
    outcome.lost = health.losses(play.table.get(plan.who, Character), outcome.damage, plan.into)
    health.shift(play, plan.who, outcome.lost, -1)
