"""Rolling the d20 for a plan, and all that follows from its face (C1, C7, C8, C10, C11, C21)."""

from msgspec.structs import replace

from rules import conditions, fight, foes
from rules.cypher import effort, health, high_faces
from rules.cypher.catalogue import Pool
from rules.cypher.records import Attempt, Character, Foe, Plan
from rules.dice.faces import told
from rules.play import Play
from rules.table import Card, Condition, Die, Option, Roll, Table
from rules.words import dotted, mark, terms

_MEANINGS = {
    "attack": ("Miss", "Hit"),
    "defense": ("Struck", "Defended"),
    "initiative": ("After the foes", "Before the foes"),
}
_COMPLICATION = (Option("complication", "Complication"), Option("none", "Let it pass"))


def moment(table: Table) -> tuple[int, int, int | None]:
    return (table.clock, table.fight.seen.round, table.fight.seen.turn) if table.fight else (table.clock, 0, None)


def roll(play: Play, plan: Plan) -> None:
    face, dice = play.dice.keep_one(1, 20)
    resolve(play, plan, face, dice)


def resolve(play: Play, plan: Plan, face: int, dice: tuple[Die, ...]) -> None:
    outcome = _Outcome(play, plan, face, dice)
    first_card = play.table.next_id
    getattr(outcome, plan.kind)()
    if face == 1 and plan.kind != "initiative":
        prompt = "{target} rolled a 1. Does something go wrong?"
        play.leave(Card(kind="complication", who=None, target=plan.who, prompt=prompt, options=_COMPLICATION))
    attempt = Attempt(
        plan=replace(plan, cost=outcome.paid),
        face=face,
        moment=moment(play.table),
        dealt=outcome.dealt,
        lost=outcome.lost,
        cards=tuple(range(first_card, play.table.next_id)),
    )
    play.put(play.table.get(plan.who, Character), attempt=attempt)


class _Outcome:
    """Pays for the roll and shows it; then the method named for the plan's kind says what it does."""

    def __init__(self, play: Play, plan: Plan, face: int, dice: tuple[Die, ...]) -> None:
        self.play, self.plan, self.face = play, plan, face
        self.dealt = 0
        self.lost: dict[Pool, int] = {}
        self.character = play.table.get(plan.who, Character)
        self.total = total = face + sum([amount for amount, _ in plan.bonuses])
        self.success = None if plan.difficulty is None else total >= plan.difficulty
        refunded = face == 20 and bool(plan.cost) and play.switch("refund_on_20") == "yes"
        self.paid = {} if refunded else plan.cost
        health.shift(play, plan.who, self.paid, -1)
        self.price = "a 20 costs nothing" if refunded else effort.price(plan.cost)
        self.sum = told(dice, play.dice.typed) + terms(plan.bonuses) + f" = {total}" * bool(plan.bonuses)
        self.against = "" if plan.difficulty is None else f" against {plan.difficulty}"
        self.told_against = "" if plan.veiled and play.switch("show_difficulty") == "no" else self.against
        failure, success = _MEANINGS.get(plan.kind, ("Failure", "Success"))
        shown = Roll(
            title=plan.title,
            dice=dice,
            meaning=str(total) if self.success is None else success if self.success else failure,
            detail=f"{total}{self.against}" * bool(self.against),
            tone="accent" if self.success is None else "good" if self.success else "bad",
            total=total,
            success=self.success,
            margin=None if plan.difficulty is None else total - plan.difficulty,
            stakes=dotted(effort.price(plan.cost) or "costs nothing", self._at_stake()),
        )
        play.show(shown, f"total {total}{self.told_against}")

    def _at_stake(self) -> str:
        damage = max(sum([amount for amount, _ in self.plan.damage]) - self.plan.armor, 0)
        return {"attack": f"{damage} damage" * bool(self.plan.damage), "defense": f"{damage} damage on a failure"}.get(
            self.plan.kind, ""
        )

    def say(self, deed: str, working: str = "", public: tuple[str, str] | None = None) -> None:
        """Log '<name> <deed>', and any change of state that the roll or its cost brought."""
        fate = health.became(self.character.state, self.play.table.combatants[self.plan.who].state)
        told_deed, told_working = public or (deed, working)
        name, means = self.character.mention, self.plan.means
        self.play.announce(
            f"{name} {deed}{fate}.",
            dotted(self.sum + self.against, means, working, self.price),
            public=(f"{name} {told_deed}{fate}.", dotted(self.sum + self.told_against, told_working, self.price)),
        )

    @property
    def effect(self) -> str:
        """'minor' or 'major' if the face brings one."""
        earned = self.success is not False and not self.plan.impaired
        return {19: "minor", 20: "major"}.get(self.face, "") if earned else ""

    @property
    def flourish(self) -> str:
        return f" with a {mark(f'{self.effect} effect', 'accent')}" if self.effect else ""

    def check(self) -> None:
        task = self.plan.title.removeprefix(f"{self.character.name} ")
        if self.success is None:
            self.say(f"{task} and gets {mark(str(self.total), 'accent')}{self.flourish}")
        else:
            self.say(f"{task} and {mark('succeeds', 'good') if self.success else mark('fails', 'bad')}{self.flourish}")

    def initiative(self) -> None:
        fight.set_initiative(self.play, self.plan.who, self.total)
        self.say(f"goes {'before' if self.success else 'after'} the foes{self.flourish}")

    def attack(self) -> None:
        play, plan = self.play, self.plan
        foe = play.table.get(plan.target, Foe)
        if not self.success:
            self.say(f"misses {foe.mention}")
            return
        if plan.damage:
            self._wound(foe)
        else:
            self.say(f"hits {foe.mention}{self.flourish}")
        if plan.leaves and not play.table.combatants[foe.id].out:
            left = Condition(label=plan.leaves.label, rounds=plan.leaves.rounds, effects=plan.leaves.effects)
            conditions.impose(play, foe.id, left)

    def _wound(self, foe: Foe) -> None:
        play, plan = self.play, self.plan
        high = (self.face >= 17) if plan.impaired else {17: 1, 18: 2}.get(self.face, 0)
        parts = (*plan.damage, (int(high), f"for the {self.face}"))
        raw = sum([amount for amount, _ in parts])
        damage = max(raw - plan.armor, 0)
        after = foes.set_health(play, foe, foe.health - damage)
        self.dealt = foe.health - after.health
        working = f"damage {parts[0][0]}{terms(parts[1:])}"
        verb = mark("fells", "good") if after.out and not foe.out else "hits"
        self.say(
            f"{verb} {foe.mention} for {damage}{',' * bool(self.effect)}{self.flourish}",
            working + terms([(-plan.armor, "armor")]),
            public=(f"{verb} {foe.mention}{self.flourish}", working),
        )
        if self.effect:
            high_faces.leave_card(play, self.character, foe, self.effect, raw - plan.armor)

    def defense(self) -> None:
        play, plan = self.play, self.plan
        foe = play.table.get(plan.target, Foe)
        if self.success:
            self.say(f"{mark('defends', 'good')} against {foe.mention}{self.flourish}")
            return
        raw = sum([amount for amount, _ in plan.damage])
        damage = max(raw - plan.armor, 0)
        self.lost = health.losses(play.table.get(plan.who, Character), damage, plan.into)
        health.shift(play, plan.who, self.lost, -1)
        wounds, deed = health.moved(self.lost, -1), f"takes {damage} from {foe.mention}"
        self.say(deed, dotted(f"damage {raw}{terms([(-plan.armor, 'armor')])}", wounds), public=(deed, wounds))

    def healing(self) -> None:
        self.check()
        if self.success:
            plus = {"minor": self.plan.extras[0], "major": self.plan.extras[1]}.get(self.effect, 0)
            prompt = f"{{who}} restores 1d6{f' + {plus}' * bool(plus)} {self.plan.into.capitalize()} to {{target}}."
            amounts, facts = {"plus": plus}, {"pool": str(self.plan.into)}
            card = Card(kind="healing", who=self.plan.who, target=self.plan.target, prompt=prompt)
            self.play.leave(replace(card, amounts=amounts, facts=facts))
