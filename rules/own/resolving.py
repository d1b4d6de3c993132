"""Making a roll: its cost, its dice, its outcome, and the cards that it leaves (G5 to G9)."""

from msgspec.structs import replace

from rules.core.log import Wording
from rules.core.play import Play, PlayersTable
from rules.core.table import Combatant, Option, Table
from rules.dice.faces import Die, told
from rules.own import effects, planning, records, wording
from rules.own.definition import Effects, Outcome
from rules.own.effects import Telling
from rules.own.planning import Plan
from rules.own.records import Attempt, Character, Foe, definition_of, points
from rules.refusal import Refusal
from rules.shared import fight, foes, roster, turns
from rules.shared.cards import CardKind, Reply
from rules.text import secrets
from rules.words import dotted, listed, mark, signed, terms


def planned(play: Play, attempt: Attempt) -> Plan:
    definition = definition_of(play.game)
    return planning.plan(definition, play.table, definition.roll_named(attempt.roll), attempt)


def make(play: Play, attempt: Attempt, *, in_steps: bool = False) -> None:
    """`in_steps`, real dice that end with the roll's own leave a card for those of its effects."""
    _engage(play, attempt)
    plan = planned(play, attempt)
    paid = pay(play, plan)
    total, dice, outcome = plan.throw.roll(play.dice)
    if plan.rule.role == "initiative" and play.table.fight:
        fight.set_initiative(play, attempt.who, total)
        play.withdraw(*(one.id for one in play.table.cards if one.kind == fight.INITIATIVE and one.who == attempt.who))
    opening = _show(play, plan, total, dice, outcome, paid)
    _carry_out(play, plan, outcome, None, opening, in_steps)


def _engage(play: Play, attempt: Attempt) -> None:
    """Refuse those who cannot take part, and reveal those who attack or are attacked (T16)."""
    rule = definition_of(play.game).roll_named(attempt.roll)
    roller = play.table.get(attempt.who, Combatant)
    if not rule.is_made_by(isinstance(roller, Foe)):
        raise Refusal(f"{roller.name} cannot roll {rule.name}, which only a {rule.by} rolls.")
    if isinstance(roller, Foe):
        foes.require_standing(roller)
    elif roller.out and rule.role != "rest":
        raise Refusal(f"{roller.name} is down, and cannot roll {rule.name} until healed.")
    if not attempt.on:
        return
    target = play.table.get(attempt.on, Combatant)
    are_enemies = (roller.side == "foe") != (target.side == "foe")
    if are_enemies != (rule.target == "enemy"):
        wanted = "an enemy" if rule.target == "enemy" else "a friend"
        raise Refusal(f"{rule.name} needs {wanted} as its target, and {target.name} is not one to {roller.name}.")
    for one in (roller, target):
        if isinstance(one, Character):
            roster.require_present(one)
        elif isinstance(one, Foe) and (are_enemies or one.state == "fled"):
            foes.require_standing(one)
    if are_enemies or isinstance(roller, Character):
        turns.reveal_before_roll(play, *(one for one in (roller, target) if isinstance(one, Foe)))
    if are_enemies and isinstance(roller, Character) and rule.role != "defense":
        play.put(roller, last_target=target.id)


def costs(plan: Plan) -> dict[str, int]:
    return {key: due for key, formula in plan.rule.costs.items() if (due := formula.number(plan.values)) > 0}


def pay(play: Play, plan: Plan) -> str:
    """What it costs, in words."""
    paid = []
    for key, due in costs(plan).items():
        roller, name = play.table.combatants[plan.attempt.who], plan.definition.meter_name(key)
        if due > points(roller, key):
            has = "too little" if isinstance(roller, Foe) else points(roller, key) or "none"
            raise Refusal(f"{plan.rule.name} costs {due} {name}, and {roller.name} has {has}.")
        records.shift(play, plan.definition, roller.id, key, -due, spent=True)
        paid.append(f"{due} {name}")
    return f"costs {listed(paid)}" if paid else ""


def _show(play: Play, plan: Plan, total: int, dice: tuple[Die, ...], outcome: Outcome, paid: str) -> Telling:
    """Put the roll on display, and give the words that open its line."""
    rule, throw, roller = plan.rule, plan.throw, play.table.combatants[plan.attempt.who]
    target = play.table.combatants[plan.attempt.on] if plan.attempt.on not in (None, roller.id) else None
    joiner = "against" if rule.target == "enemy" else "for"
    title = f"{roller.name} rolls {rule.name}" + (f" {joiner} {target.name}" if target else "")
    deed = f"{roller.mention} rolls {rule.name}" + (f" {joiner} {target.mention}" if target else "")

    # Against a foe, even a fixed number is a difficulty (T15).
    is_open = play.switch("show_difficulty") == "yes" and isinstance(roller, Character)
    hides_total = not is_open and (isinstance(roller, Foe) or plan.is_secret(plan.dice))
    hides_odds = hides_total or (not is_open and isinstance(target, Foe) and rule.against is not None)
    against = "" if throw.against is None else f"against {throw.against}"
    added = [(plan.attempt.bonus, "bonus"), *((amount, one.source) for amount, one in plan.conditions)]
    if "bonus" in rule.deciding_keys:
        counted = (f"{signed(amount)} {source}" for amount, source in added[1:])
        working = dotted(f"{plan.worked_out(plan.dice)} = {total}", *counted)
    else:
        working = f"{plan.worked_out(plan.dice)}{terms(added)} = {total}"

    # On the players' table a foe has the usual numbers, which are a secret too (G3).
    is_veiled = isinstance(play.table, PlayersTable)
    stakes = dotted(
        "" if is_veiled and hides_total else plan.dice.filled_in(plan.values) + terms([(throw.bonus, "")]).rstrip(),
        "" if is_veiled and hides_odds else against,
        "" if is_veiled and any(map(plan.is_secret, rule.costs.values())) else paid,
    )
    if not (play.rolls or (is_veiled and hides_odds)):
        play.odds = throw.shares
    shown = replace(
        throw.shown(title, total, dice, outcome),
        detail=f"{total} {against}".strip(),
        stakes=stakes,
        conditions=dotted(*(f"{one.label} {signed(amount)}" for amount, one in plan.conditions)),
        about=(roller.id, target.id) if target else (roller.id,),
    )
    open_against = "" if hides_odds else against
    # Players roll an ally's dice, and never see a foe's, whose number may be one of its figures.
    sees_dice = roller.side != "foe" and not roller.hidden
    open_total = "" if hides_total else f"{total} {open_against}".strip()
    play.show(shown, open_total if sees_dice else None, secret_total=hides_total)

    faces = told(dice, play.dice.typed)
    result = f"{deed}: {mark(outcome.name, throw.tone(outcome))}."
    if rule.role == "initiative":
        result = f"{deed}: {mark(str(total), 'accent')}."
    return Telling(
        text=f"{result} {outcome.text}".strip(),
        detail=dotted(faces, f"{working} {against}".strip(), paid),
        public="" if rule.role == "initiative" and hides_total else f"{result} {secrets.for_players(outcome.text)}",
        public_detail=dotted(
            faces if sees_dice else "",
            "" if hides_total else f"{working} {open_against}".strip(),
            paid if isinstance(roller, Character) else "",
        ),
    )


def _part_of(outcome: Outcome, option: int | None) -> tuple[str, Effects]:
    if option is None:
        return outcome.name, outcome.effects
    return outcome.choose[option].name, outcome.choose[option].effects


def _carry_out(
    play: Play, plan: Plan, outcome: Outcome, option: int | None, opening: Telling, in_steps: bool = False
) -> None:
    """The effects of an outcome, or of one of its options, in one line of the log."""
    _, due = _part_of(outcome, option)
    has_real_dice = in_steps and play.dice.typed
    before, tellings, waiting = play.table, [opening], {card.id for card in play.table.cards}
    if has_real_dice and not play.dice.has_more() and effects.have_dice(plan, due):
        _leave_effects(play, plan, outcome, option)
    else:
        tellings += effects.apply(play, plan, due)
        if option is None and outcome.choose:
            _leave_choice(play, plan, outcome, has_real_dice)
    left = tuple(card.id for card in play.table.cards if card.id not in waiting)
    play.amounts[:] = [replace(amount, cards=left) for amount in play.amounts]

    text, detail = " ".join(one.text for one in tellings), dotted(*(one.detail for one in tellings))
    if not opening.public:
        play.confide(text, detail)
        return
    public = Wording(
        " ".join(dict.fromkeys(one.public.strip() for one in tellings)),
        dotted(*(one.public_detail for one in tellings)),
    )
    fell = any(play.table.combatants[who].out and not before.combatants[who].out for who in play.touched)
    play.announce(text, detail, public=public, kind="story" if fell else "event")


def _owner(play: Play, plan: Plan) -> tuple[int | None, str]:
    """Who answers a roll's card, and what stands for the roller in its prompt. A foe's and an ally's is the GM's."""
    is_a_character = isinstance(play.table.combatants[plan.attempt.who], Character)
    return (plan.attempt.who, "{who}") if is_a_character else (None, play.table.combatants[plan.attempt.who].name)


def _place(plan: Plan, outcome: Outcome) -> int:
    return next(place for place, one in enumerate(plan.rule.outcomes) if one is outcome)


def _leave_effects(play: Play, plan: Plan, outcome: Outcome, option: int | None) -> None:
    who, roller = _owner(play, plan)
    name, due = _part_of(outcome, option)
    card = EffectsCard(
        who=who,
        target=plan.attempt.on,
        prompt=f"{roller} rolls for {name}: {wording.what_they_do(plan.definition, due)}.",
        attempt=plan.attempt,
        outcome=_place(plan, outcome),
        option=option,
        name=name,
    )
    play.leave(card)


def _leave_choice(play: Play, plan: Plan, outcome: Outcome, real_dice: bool) -> None:
    target = play.table.combatants.get(plan.attempt.on or 0)
    only_harm = all(replace(one.effects, deal=None, leaves=None) == Effects() != one.effects for one in outcome.choose)
    if only_harm and target and target.state == "defeated":
        return
    who, roller = _owner(play, plan)
    card = ChoiceCard(
        who=who,
        target=plan.attempt.on,
        prompt=outcome.name + (" on {target}" if target else "") + f": {roller} chooses.",
        options=tuple(
            Option(one.id, dotted(one.name, wording.what_they_do(plan.definition, one.effects)))
            for one in outcome.choose
        ),
        attempt=plan.attempt,
        outcome=_place(plan, outcome),
        real_dice=real_dice,
    )
    play.leave(card)


def play_quickly(play: Play, plan: Plan) -> None:
    """For a forecast, which has checked who takes part, and takes the first option of a choice (G9)."""
    if plan.rule.costs:
        pay(play, plan)
    outcome = plan.throw.roll(play.dice)[2]
    effects.apply(play, plan, outcome.effects)
    if outcome.choose:
        effects.apply(play, plan, outcome.choose[0].effects)


class AttemptCard(CardKind, frozen=True, kw_only=True):
    attempt: Attempt

    def applies(self, table: Table) -> bool:
        return self.attempt.who in table.combatants


class ChoiceCard(AttemptCard, frozen=True, kw_only=True, tag="choice"):
    outcome: int
    real_dice: bool = False
    """The roll was made with real dice, so an option's dice wait for those too."""

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        plan = planned(play, self.attempt)
        outcome, place = plan.rule.outcomes[self.outcome], self.options.index(option)
        text = (
            f"{play.table.combatants[self.attempt.who].mention} chooses {mark(outcome.choose[place].name, 'accent')}."
        )
        if self.real_dice and not play.dice.typed and effects.have_dice(plan, outcome.choose[place].effects):
            play.announce(text)
            _leave_effects(play, plan, outcome, place)
        else:
            _carry_out(play, plan, outcome, place, Telling(text, public=text))


class EffectsCard(AttemptCard, frozen=True, kw_only=True, tag="effects"):
    """With real dice, nobody knows what else to roll until the outcome is known."""

    outcome: int
    option: int | None = None
    name: str

    rolls = True

    def caption(self, table: Table, reply: Reply) -> str:
        return f"Roll for {self.name}"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        plan = planned(play, self.attempt)
        outcome = plan.rule.outcomes[self.outcome]
        text = f"{play.table.combatants[self.attempt.who].mention} rolls for {self.name}."
        _carry_out(play, plan, outcome, self.option, Telling(text, public=text), in_steps=True)
