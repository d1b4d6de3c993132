"""A game's rolls in words, for its sheets, its Rules page and paper."""

from fractions import Fraction

from msgspec.structs import replace

from rules.core.summary import Share
from rules.core.table import Combatant, Table
from rules.own import planning
from rules.own.definition import Definition, Effects, Outcome, RollRule
from rules.own.formula import TARGET, Formula
from rules.own.planning import Plan
from rules.own.records import Attempt, Character, Foe, stats_of
from rules.refusal import Refusal
from rules.shared import conditions
from rules.text import secrets
from rules.views.preview import percent
from rules.words import counted, dotted, listed


def dice(definition: Definition, rule: RollRule) -> str:
    """'2d6 + Grit or Wits against target’s Guard · costs 1 Luck'"""
    known = definition.stats_of(rule.by == "foe")

    def in_words(formula: Formula) -> str:
        stats = listed((known[key].name for key in rule.stats), "or")
        return formula.in_words(lambda name: stats if name.key == "stat" else name.spelled)

    against = f" against {in_words(rule.against)}" if rule.against else ""
    costs = [f"{in_words(due)} {definition.meter_name(key)}" for key, due in rule.costs.items()]
    return dotted(
        in_words(rule.dice) + against,
        f"with no dice left, {in_words(rule.no_dice)}" if rule.no_dice else "",
        f"costs {listed(costs)}" if costs else "",
    )


def span(rule: RollRule, outcome: Outcome) -> str:
    """'7–9'. Against a number, it is counted from that."""
    if outcome.face is not None:
        return f"Face {outcome.face}"
    steps = [one.least for one in rule.outcomes if one.least is not None]
    low, above = outcome.least, [step for step in steps if outcome.least is None or step > outcome.least]
    if low is None and not above:
        return "Any"
    if rule.against and low is None:
        return "Below" if above[0] == 0 else f"Up to {above[0] - 1:+}"
    if rule.against:
        return "Meets" if low == 0 else f"From {low:+}"
    if low is None:
        return f"Up to {above[0] - 1}"
    if not above:
        return f"{low}+"
    return str(low) if above[0] == low + 1 else f"{low}–{above[0] - 1}"


def what_they_do(definition: Definition, effects: Effects) -> str:
    """'deal 1d6, take 2'"""
    amounts = {"deal": effects.deal, "take": effects.take, "heal": effects.heal}
    words = [f"{deed} {formula.in_words()}" for deed, formula in amounts.items() if formula]
    for key, formula in effects.gain.items():
        amount, name = formula.in_words(), definition.meter_name(key)
        words.append(
            f"spend {amount[1:]} {name}" if amount[0] == "−" and amount[1:].isdecimal() else f"gain {amount} {name}"
        )
    if left := effects.leaves:
        length = f" for {counted(left.rounds, 'round')}" if left.rounds else ""
        does = conditions.spelled_out(left).replace(" · ", " and ")
        words.append(f"leave {left.label}{length}" + (f": {does}" if does else ""))
    return ", ".join(words)


def meaning(definition: Definition, outcome: Outcome) -> str:
    """What it does, without its name and text."""
    does, options = what_they_do(definition, outcome.effects), []
    for option in outcome.choose:
        brings = what_they_do(definition, option.effects)
        options.append(f"{option.name} ({brings})" if brings else option.name)
    sentences = [f"{does[0].upper()}{does[1:]}."] if does else []
    if options:
        sentences.append(f"Choose {listed(options, 'or')}.")
    return " ".join(sentences)


def usual_plan(definition: Definition, rule: RollRule, roller: Combatant, stat: str = "") -> Plan:
    """With the best stat, no conditions, and a target whose numbers are the usual ones."""
    values = stats_of(definition, roller)
    aims_at_foes = isinstance(roller, Foe) == (rule.target == "friend")
    target = Foe(id=2, name="", health=1, max_health=1) if aims_at_foes else Character(id=2, name="")
    table = Table(combatants={1: replace(roller, id=1, conditions=()), 2: target})
    stat = stat or max(rule.stats, key=lambda key: values[key], default="")
    return planning.plan(
        definition, table, rule, Attempt(who=1, roll=rule.name, on=2 if rule.target else None, stat=stat)
    )


def chances(definition: Definition, rule: RollRule, roller: Combatant, stat: str = "") -> tuple[Share, ...]:
    """None where they depend on the target, whose usual numbers players may not know, or are declined."""
    if any(key.startswith(TARGET) for key in rule.deciding_keys) or (rule.target == "enemy" and rule.against):
        return ()
    try:
        return usual_plan(definition, rule, roller, stat).throw.shares()
    except Refusal:
        return ()


def chance_of_success(definition: Definition, rule: RollRule, roller: Combatant) -> str:
    """'Grit 58% · Wits 42%'"""
    known, parts = definition.stats_of(isinstance(roller, Foe)), []
    for stat in rule.stats or ("",):
        if succeeding := [one.chance for one in chances(definition, rule, roller, stat) if one.success]:
            parts.append(
                f"{known[stat].name if len(rule.stats) > 1 else 'succeeds'} {percent(sum(succeeding, Fraction()))}"
            )
    return dotted(*parts)


def outcomes(definition: Definition, rule: RollRule, *, for_players: bool) -> list[tuple[str, str]]:
    """Each one's span, and all that it means."""
    rows = []
    for outcome in rule.outcomes:
        text = secrets.for_players(outcome.text) if for_players else outcome.text
        rows.append((span(rule, outcome), " ".join(f"{outcome.name}. {text} {meaning(definition, outcome)}".split())))
    return rows


def whole_rule(definition: Definition, rule: RollRule, *, for_players: bool) -> str:
    """Its text and dice, and then a line for each outcome."""
    text = secrets.for_players(rule.text) if for_players else rule.text
    usually = "".join(
        f" {asked.name} is usually {asked.start}." for asked in rule.asks.values() if rule.target != "enemy"
    )
    opening = " ".join(f"{text} Roll {dice(definition, rule)}.{usually}".split())
    if rule.role == "initiative":
        return f"{opening} The higher total goes first, and characters win ties."
    return "\n".join(
        [opening, *(f"{label}: {words}" for label, words in outcomes(definition, rule, for_players=for_players))]
    )
