"""A player rolls for an ally: a bare d20, with no effort and no special faces (C29)."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from rules.core.log import Wording
from rules.core.play import Play
from rules.cypher import foe_attacks
from rules.cypher.character.skills import STEP
from rules.cypher.records import Foe, FoeAttack, Outcome, Plan
from rules.cypher.rolls import narration, planning, resolving
from rules.dice.faces import told
from rules.refusal import Refusal
from rules.shared import foe_health, foes
from rules.words import dotted, mark, spaced, terms

Kind = Literal["attack", "defense"]


class _Working(Struct, frozen=True):
    """A roll's arithmetic, for the GM and for the players."""

    text: str
    public: str


_KEYS = ("who", "foe", "bonus", "assets", "weapon", "attack", "ranged", "pool", "into")


def _engaged(play: Play, roll: planning.Rolled, foe: int) -> tuple[Foe, Foe]:
    name = foes.engage_ally(play, roll.who).name
    for key, value in asdict(roll).items():
        if value and key not in _KEYS:
            raise Refusal(f"{name} is an ally, and rolls a bare d20 with no {spaced(key)}.")
    foes.engage(play, foe)
    return play.table.get(roll.who, Foe), play.table.get(foe, Foe)


def attack(play: Play, roll: planning.Rolled, against: int, name: str, ranged: bool | None) -> None:
    ally, foe = _engaged(play, roll, against)
    blow = foe_attacks.foe_attack(ally, name)
    plan = _plan(play, roll, "attack", ally, foe, blow, ranged)
    outcome, working = _roll(play, plan)
    if not outcome.success:
        play.announce(
            f"{ally.mention} misses {foe.mention}.", working.text, public=_public(ally, "misses", foe, working)
        )
        return
    damage = max(plan.past_armor, 0)
    fell = foe_health.set_health(play, foe, foe.health - damage).out
    resolving.leave_condition(play, plan, foe.id)
    verb = mark("fells", "good") if fell else "hits"
    play.announce(
        f"{ally.mention} {verb} {foe.mention} for {damage}.",
        dotted(working.text, blow.name, f"damage {blow.damage}{terms([(-plan.armor, 'armor')])}"),
        public=_public(ally, verb, foe, working),
        kind="story" if fell else "event",
    )


def defend(play: Play, roll: planning.Rolled, against: int, name: str, ranged: bool | None) -> None:
    ally, foe = _engaged(play, roll, against)
    blow = foe_attacks.foe_attack(foe, name)
    plan = _plan(play, roll, "defense", ally, foe, blow, ranged)
    outcome, working = _roll(play, plan)
    damage = max((blow.miss if outcome.success else blow.damage) - plan.armor, 0)
    fell = foe_health.set_health(play, ally, ally.health - damage).out
    if not outcome.success:
        resolving.leave_condition(play, plan, ally.id)
    if fell:
        verb = f"is {mark('felled', 'bad')} by"
    else:
        verb = f"{mark('defends', 'good')} against" if outcome.success else "is hit by"
    wound = f"health {ally.health} → {max(ally.health - damage, 0)}" if damage else ""
    play.announce(
        f"{ally.mention} {verb} {foe.mention}.",
        dotted(working.text, blow.name, wound),
        public=_public(ally, verb, foe, working),
        kind="story" if fell else "event",
    )


def _plan(
    play: Play, roll: planning.Rolled, kind: Kind, ally: Foe, foe: Foe, blow: FoeAttack, ranged: bool | None
) -> Plan:
    now = {kind, "ranged" if (blow.ranged if ranged is None else ranged) else "melee"}
    if kind == "attack":
        title, level = f"{ally.name} attacks {foe.name}", foe.defends_as(blow.defense)
        armor = 0 if blow.pierce else foe.armor
    else:
        now.add(f"{blow.defense}-defense")
        title, level = f"{ally.name} defends against {foe.name}", blow.level or foe.attack_level or foe.level
        armor = ally.armor if blow.into == "might" and not blow.pierce else 0
    effects = planning.condition_effects(play, ally, foe)
    bonuses = [(one.amount, cause.source) for cause, one in effects if one.kind == "bonus" and one.holds(now)]
    bonuses += [planning.assets(roll.assets), (roll.bonus, "bonus")]
    return Plan(
        kind=kind,
        who=ally.id,
        target=foe.id,
        title=title,
        difficulty=STEP * level,
        bonuses=tuple(term for term in bonuses if term[0]),
        conditions=planning.named_conditions(effects, now),
        damage=((blow.damage, blow.name),),
        miss=blow.miss if kind == "defense" else 0,
        armor=armor,
        leaves=foe_attacks.rider(blow),
    )


def _roll(play: Play, plan: Plan) -> tuple[Outcome, _Working]:
    assert plan.difficulty is not None
    face, dice = play.dice.keep_one(1, 20)
    total = face + sum(amount for amount, _ in plan.bonuses)
    outcome = Outcome(face=face, total=total, success=total >= plan.difficulty)
    rolled = told(dice, play.dice.typed)
    if plan.bonuses:
        rolled += f"{terms(plan.bonuses)} = {total}"
    against = f" against {plan.difficulty}"
    public_against = against if play.switch("show_difficulty") == "yes" else ""
    play.show(narration.shown(plan, outcome, dice, against, play.table), f"total {total}{public_against}")
    return outcome, _Working(rolled + against, rolled + public_against)


def _public(ally: Foe, verb: str, foe: Foe, working: _Working) -> Wording:
    """An ally's figures are as secret as a foe's (T17)."""
    return Wording(f"{ally.mention} {verb} {foe.mention}.", working.public)
