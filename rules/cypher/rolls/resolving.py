"""Rolling the d20 for a plan, and all that follows from its face (C1, C7, C8, C10, C11, C21)."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from rules.core.action import Action, Advice, Offer
from rules.core.play import Play
from rules.core.table import Condition, Table
from rules.cypher.character import effort, health
from rules.cypher.records import Character, Foe, LastRoll, Outcome, Plan
from rules.cypher.rolls import healing, high_faces, narration
from rules.dice.faces import Die
from rules.refusal import Refusal
from rules.shared import conditions, fight, foe_health

NO_ROLL = 0
"""Stands for the face of a task that needs no die."""
_EFFECTS = {19: "minor", 20: "major"}
_HIGH_FACES = {17: 1, 18: 2}


def moment(table: Table) -> tuple[int, int, int | None]:
    return (table.clock, table.fight.seen.round, table.fight.seen.turn) if table.fight else (table.clock, 0, None)


def roll(play: Play, plan: Plan, routine: bool = False) -> None:
    if not routine:
        face, dice = play.dice.keep_one(1, 20)
        resolve(play, plan, face, dice)
    elif is_routine(plan):
        resolve(play, plan, NO_ROLL, ())
    else:
        raise Refusal("That still needs a roll: easing has not taken its difficulty to 0.")


def is_routine(plan: Plan) -> bool:
    return plan.difficulty is not None and sum(amount for amount, _ in plan.bonuses) >= plan.difficulty


def routine_advice(switches: Mapping[str, str], plan: Callable[[], Plan], without_roll: Action) -> Advice | None:
    """By the book, a task that has been eased to 0 just succeeds."""
    if not (effort.by_levels(switches) and is_routine(plan())):
        return None
    return Advice(
        "The difficulty is eased to 0, so no roll is needed.", Offer("Just succeed", without_roll), secret=True
    )


def roll_area(play: Play, plans: Sequence[Plan]) -> None:
    """One die against every foe (C28), unless a real die has been typed for each."""
    face, dice = play.dice.keep_one(1, 20)
    if not play.dice.has_more():
        resolve_area(play, plans, face, dice)
        return
    resolve(play, plans[0], face, dice)
    for plan in plans[1:]:
        roll(play, plan)


def resolve_area(play: Play, plans: Sequence[Plan], face: int, dice: tuple[Die, ...]) -> None:
    """One die leaves one card at most."""
    before, attempts = play.table, []
    for plan in plans:
        resolve(play, plan, face, dice, leaves_cards=not _cards_since(before, play.table))
        attempts.append(play.table.get(plan.who, Character).attempt)
    first, *others = filter(None, attempts)
    attempt = replace(first, also=tuple(others), cards=_cards_since(before, play.table))
    play.put(play.table.get(first.plan.who, Character), attempt=attempt)


def _cards_since(before: Table, now: Table) -> tuple[int, ...]:
    return tuple(card.id for card in now.cards if card.id >= before.next_id)


def resolve(play: Play, plan: Plan, face: int, dice: tuple[Die, ...], leaves_cards: bool = True) -> None:
    before, total = play.table, face
    for amount, _ in plan.bonuses:
        total += amount
    outcome = Outcome(face=face, total=total, success=None if plan.difficulty is None else total >= plan.difficulty)
    if leaves_cards and outcome.success is not False and not plan.impaired:
        outcome.effect = _EFFECTS.get(face, "")
    if plan.cost and not (face == 20 and play.switch("refund_on_20") == "yes"):
        outcome.paid = plan.cost
        health.shift(play, plan.who, plan.cost, -1)
    if plan.kind == "attack":
        _attack(play, plan, outcome)
    elif plan.kind == "defense":
        _defend(play, plan, outcome)
    elif plan.kind == "initiative":
        fight.set_initiative(play, plan.who, total)
    elif plan.kind == "healing" and outcome.success:
        minor, major = plan.extras
        healing.offer(play, plan.who, plan.target, plan.into, {"minor": minor, "major": major}.get(outcome.effect, 0))
    if face == 1 and leaves_cards and plan.kind != "initiative":
        play.leave(high_faces.ComplicationCard(who=None, target=plan.who))
    if play.watched:
        roll_id, cards = play.new_id(), _cards_since(before, play.table)
        play.amounts[:] = [replace(amount, roll=roll_id, cards=cards) for amount in play.amounts]
        riders = tuple(amount for amount in play.amounts if amount.condition or amount.key == "track")
        narration.narrate(play, before, plan, outcome, dice)
        attempt = LastRoll(
            plan=replace(plan, cost=outcome.paid),
            face=face,
            moment=moment(play.table),
            dealt=outcome.dealt,
            lost=outcome.lost,
            cards=cards,
            id=roll_id,
            riders=riders,
            taken_back=len(play.table.taken_back),
        )
        play.put(play.table.get(plan.who, Character), attempt=attempt if dice else None)


def _attack(play: Play, plan: Plan, outcome: Outcome) -> None:
    if not outcome.success:
        if plan.miss:
            _deal(play, plan, outcome, plan.miss - plan.armor)
        return
    if plan.damage:
        outcome.high = int(outcome.face >= 17) if plan.impaired else _HIGH_FACES.get(outcome.face, 0)
        past_armor = plan.past_armor + outcome.high
        foe = _deal(play, plan, outcome, past_armor)
        if outcome.effect:
            high_faces.leave_card(play, play.table.get(plan.who, Character), foe, outcome.effect, past_armor)
    if plan.leaves:
        leave_condition(play, plan, plan.target)


def _deal(play: Play, plan: Plan, outcome: Outcome, past_armor: int) -> Foe:
    foe = play.table.get(plan.target, Foe)
    outcome.damage = max(past_armor, 0)
    outcome.dealt = foe.health - foe_health.set_health(play, foe, foe.health - outcome.damage).health
    return foe


def _defend(play: Play, plan: Plan, outcome: Outcome) -> None:
    if not outcome.success:
        outcome.damage = max(plan.past_armor, 0)
        if outcome.damage or plan.track:
            outcome.lost = health.wound(play, plan.who, outcome.damage, plan.into, plan.track)
        if plan.leaves:
            leave_condition(play, plan, plan.who)
    elif plan.miss:
        outcome.damage = max(plan.miss - plan.armor, 0)
        outcome.lost = health.wound(play, plan.who, outcome.damage, plan.into)


def leave_condition(play: Play, plan: Plan, who: int | None) -> None:
    if plan.leaves and who and not play.table.combatants[who].out:
        left = Condition(label=plan.leaves.label, rounds=plan.leaves.rounds, effects=plan.leaves.effects)
        conditions.impose(play, who, left)
