"""What an outcome does (G8), and its words: for the GM, and for the players."""

from msgspec import Struct

from rules.core.play import Play
from rules.core.table import Combatant
from rules.dice import rolling
from rules.dice.expression import Pool
from rules.dice.faces import told
from rules.own import records
from rules.own.definition import Definition, Effects
from rules.own.formula import Formula
from rules.own.planning import Plan
from rules.own.records import Foe, health_key, points
from rules.shared import conditions
from rules.words import MAX_NUMBER, counted, dotted, mark


class Telling(Struct, frozen=True):
    text: str
    detail: str = ""
    public: str = ""
    public_detail: str = ""


def have_dice(plan: Plan, effects: Effects) -> bool:
    return any(formula.rolls_dice(plan.values) for formula in effects.formulas)


def apply(play: Play, plan: Plan, effects: Effects) -> list[Telling]:
    """Nothing is told in a forecast."""
    roller, target = plan.attempt.who, plan.attempt.on or plan.attempt.who
    tellings = []
    if effects.deal:
        tellings += _change(play, plan, target, effects.deal, -1)
    if effects.take:
        tellings += _change(play, plan, roller, effects.take, -1)
    if effects.heal:
        tellings += _change(play, plan, target, effects.heal, 1)
    for key, formula in effects.gain.items():
        tellings += _change(play, plan, roller, formula, 1, key)
    if effects.leaves:
        conditions.impose(play, target, effects.leaves)
        length = f" for {counted(effects.leaves.rounds, 'round')}" if effects.leaves.rounds else ""
        bearer, does = play.table.combatants[target], conditions.spelled_out(effects.leaves)
        text = f"{bearer.mention} is marked {mark(effects.leaves.label, 'accent')}{length}."
        tellings.append(Telling(text, does, text, "" if isinstance(bearer, Foe) else does))
    return tellings


def _change(play: Play, plan: Plan, who: int, formula: Formula, sign: int, gained: str = "") -> list[Telling]:
    """To health, or to the meter that is `gained`, which alone can be given an amount below 0."""
    expression = formula.expression(plan.values)
    amount, dice = rolling.roll(expression, play.dice)
    by = sign * min(amount if gained else max(amount, 0), MAX_NUMBER)
    before = play.table.combatants[who]
    key = gained or health_key(plan.definition, before)
    after = records.shift(play, plan.definition, who, key, by, spent=bool(gained) and by < 0)
    if not play.watched:
        return []
    faces = told(dice, play.dice.typed)
    is_plain = isinstance(expression, int | Pool) and not formula.braces
    working = dotted(faces, "" if is_plain else plan.worked_out(formula))
    change = change_in_words(plan.definition, before, after, key, by, hurts=sign < 0)
    is_by_a_foe = isinstance(play.table.combatants[plan.attempt.who], Foe)
    is_open = not (is_by_a_foe or plan.is_secret(formula))
    if is_by_a_foe:
        open_working = ""
    elif is_open:
        open_working = working
    else:
        open_working = faces
    if isinstance(after, Foe):
        # Never what it regains, which stops at its full health and so would give that away (T15).
        blow = f"takes {-by} and " if is_open and sign < 0 else ""
        public = f"{after.mention} {blow}is {after.looks}."
        return [Telling(change.text, dotted(working, change.detail), public, open_working)]
    return [Telling(change.text, dotted(working, change.detail), change.text, dotted(open_working, change.detail))]


def change_in_words(
    definition: Definition, before: Combatant, after: Combatant, key: str, by: int, *, hurts: bool = False
) -> Telling:
    was, now = points(before, key), points(after, key)
    name = "Health" if isinstance(after, Foe) else definition.meters[key].name
    if key == health_key(definition, after):
        deed = f"takes {-by}" if hurts or by < 0 else f"regains {now - was}"
    else:
        deed = f"loses {was - now} {name}" if hurts or by < 0 else f"gains {now - was} {name}"
    if by > 0 and now == was:
        deed = f"already has full {name}"
    if after.out and not before.out:
        deed += f" and is {mark(after.state, 'good' if after.side == 'foe' else 'bad')}"
    elif before.out and not after.out:
        deed += f" and is {mark('up again', 'bad' if after.side == 'foe' else 'good')}"
    return Telling(f"{after.mention} {deed}.", f"{name} {was} → {now}" if now != was else "")
