"""The lines that make a roll or call for one, and initiative (G5, G9)."""

from typing import ClassVar

from msgspec.structs import replace

from rules.core.action import Action, Advice, Anyone, Pc
from rules.core.play import GameRules, Play
from rules.core.table import Combatant, Option, Table
from rules.dice.faces import told
from rules.own import planning, resolving, sheet
from rules.own.definition import Definition, RollRule
from rules.own.records import Attempt, Character, Foe, definition_of
from rules.own.resolving import AttemptCard
from rules.refusal import Refusal
from rules.shared import conditions, fight, foes, roster, turns
from rules.shared.cards import Reply
from rules.words import dotted, listed, pick, whole


class _Setting(Action, frozen=True, kw_only=True):
    """What a roll and a call for one both say."""

    roll: str
    on: Anyone | None = None
    stat: str = ""
    bonus: int = 0
    extras: dict[str, str] = {}

    def attempt(self, definition: Definition, who: int) -> Attempt:
        rule = definition.roll_named(self.roll)
        if self.on and not rule.target:
            raise Refusal(f"{rule.name} has no target.")
        if rule.target == "enemy" and not self.on:
            raise Refusal(f"{rule.name} is rolled against an enemy: name one with on=.")
        if self.stat and not rule.stats:
            raise Refusal(f"{rule.name} has no stats to choose from.")
        known = definition.stats_of(rule.by == "foe")
        stat = next(iter(rule.stats), "")
        if self.stat:
            stat = pick(self.stat, ((known[key].name, key) for key in rule.stats), f"stat for {rule.name} called")
        asked = sheet.numbers(self.extras, rule.asks, f"number for {rule.name} called")
        on = self.on or (who if rule.target else None)
        return Attempt(who=who, roll=rule.name, on=on, stat=stat, asked=asked, bonus=self.bonus)


def _caption(table: Table, roll: str, who: int, on: int | None) -> str:
    if on in (None, who):
        return f"Roll {roll}"
    roller, target = table.get(who, Combatant), table.get(on, Combatant)
    return f"{roll} {'against' if (roller.side == 'foe') != (target.side == 'foe') else 'for'} {target.name}"


class Try(_Setting, frozen=True, kw_only=True):
    """Make one of the game's rolls, with any number that it asks for as ASKED=N."""

    verb = "try"
    words = ("who", "roll")
    prose = True
    in_steps: ClassVar[bool] = False

    who: Anyone

    def apply(self, play: Play) -> None:
        definition = definition_of(play.game)
        resolving.make(play, self.attempt(definition, self.who), in_steps=self.in_steps)
        if definition.roll_named(self.roll).role == "attack":
            turns.mark_acted(play, self.who)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        role = definition_of(game).roll_named(self.roll).role
        if role == "rest" and table.fight:
            return Advice("A rest does not fit a fight.", confirm=True, anyway="Rest anyway")
        return None if role == "defense" else conditions.lost_turn_advice(game, table, self.who)

    def caption(self, table: Table) -> str:
        return _caption(table, self.roll, self.who, self.on)

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    @property
    def label(self) -> str:
        return "roll"


class TryByButton(Try, frozen=True):
    """Whoever presses it with real dice cannot know beforehand which effects will need more of them."""

    in_steps = True


class React(TryByButton, frozen=True):
    is_a_reaction = True


class Call(_Setting, frozen=True, kw_only=True):
    """Call for a roll from everyone who is up, or from who=NAME,NAME."""

    verb = "call"
    words = ("roll",)
    prose = True

    who: tuple[Pc, ...] = ()

    def apply(self, play: Play) -> None:
        definition, table = definition_of(play.game), play.table
        rule = definition.roll_named(self.roll)
        if not rule.is_made_by(foe=False):
            raise Refusal(f"Only a foe rolls {rule.name}.")
        called = [table.get(who, Character) for who in self.who]
        if not (called := called or [one for one in table.present(Character) if _can_roll(rule, one)]):
            raise Refusal("Nobody here can roll.")
        target = table.combatants.get(self.on or 0)
        if rule.target == "enemy" and target:
            foes.engage(play, target.id)
        elif target and target.side == "foe":
            raise Refusal(f"{rule.name} is not rolled against a foe.")
        elif isinstance(target, Foe):
            turns.reveal_before_roll(play, target)
        for character in called:
            roster.require_present(character)
            if not _can_roll(rule, character):
                raise Refusal(f"{character.name} is down, and cannot roll {rule.name} until healed.")
            attempt = self.attempt(definition, character.id)
            how = f" with {definition.stats[attempt.stat].name}" if attempt.stat else ""
            whom = (
                {"enemy": " against {target}", "friend": " for {target}"}[rule.target] if rule.target and target else ""
            )
            prompt = f"{{who}} must roll {rule.name}{how}{whom}."
            play.leave(
                CallCard(who=character.id, target=self.on, prompt=prompt, attempt=attempt, rests=rule.role == "rest")
            )
        play.announce(f"The GM calls for {rule.name} from {listed(one.mention for one in called)}.")


def _can_roll(rule: RollRule, character: Character) -> bool:
    return rule.role == "rest" or not character.out


class CallCard(AttemptCard, frozen=True, kw_only=True, tag="call"):
    rests: bool = False

    keys = ("bonus",)
    rolls = True

    def applies(self, table: Table) -> bool:
        character, target = table.get(self.who, Character), table.combatants.get(self.target or 0)
        is_gone = target is not None and target.side == "foe" and target.out
        return not (character.absent or is_gone) and (self.rests or not character.out)

    def caption(self, table: Table, reply: Reply) -> str:
        return _caption(table, self.attempt.roll, self.attempt.who, self.attempt.on)

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        bonus = self.attempt.bonus + whole(reply.get("bonus", "0"), "The bonus")
        resolving.make(play, replace(self.attempt, bonus=bonus), in_steps=True)


class InitiativeCard(CallCard, frozen=True, kw_only=True, tag=fight.INITIATIVE):
    def applies(self, table: Table) -> bool:
        return table.fight is not None and super().applies(table)


def call_for_initiative(play: Play) -> int | None:
    """Characters get a card each. Foes and allies roll at once, the hidden last, so that they hold nobody up."""
    definition = definition_of(play.game)
    if not (rules := definition.with_role("initiative")):
        return None
    play.change_fight(foes_roll=True)
    for character in play.table.present(Character):
        if not character.out:
            attempt = Try(who=character.id, roll=rules[0].name).attempt(definition, character.id)
            play.leave(InitiativeCard(who=character.id, prompt="{who} rolls for initiative.", attempt=attempt))
    for foe in sorted(play.table.every(Foe), key=lambda foe: foe.hidden):
        if not foe.out:
            roll_foes_initiative(play, foe)
    return 0


def roll_foes_initiative(play: Play, foe: Foe) -> None:
    definition = definition_of(play.game)
    rule = definition.with_role("initiative")[0]
    attempt = Attempt(who=foe.id, roll=rule.name, stat=next(iter(rule.stats), ""))
    plan = planning.plan(definition, play.table, rule, attempt)
    total, dice, _ = plan.throw.roll(play.dice)
    fight.set_initiative(play, foe.id, total)
    working = dotted(told(dice, play.dice.typed), plan.worked_out(plan.dice))
    play.confide(f"{foe.mention} has initiative {total}.", working, kind="turn")
