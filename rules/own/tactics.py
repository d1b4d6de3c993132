"""How a game from a file is played in a forecast (G9)."""

from collections.abc import Sequence

from rules.core.play import Play
from rules.core.table import Card, Combatant, Foe
from rules.core.tactics import Tactics
from rules.own import planning, resolving
from rules.own.definition import Definition, RollRule
from rules.own.planning import Plan
from rules.own.records import Attempt, Character, points, stats_of
from rules.own.rolls import InitiativeCard
from rules.refusal import Refusal
from rules.shared import fight


class OwnTactics(Tactics):
    """Stats do not change in a fight, so each plan is made once, and used again while no condition bears on it."""

    def __init__(self, definition: Definition) -> None:
        self._definition, self._health = definition, definition.health
        self.unit = definition.meters[definition.health].name.lower()
        self._attacks, self._foes_attacks = definition.with_role("attack"), definition.with_role("attack", foe=True)
        self._defenses = definition.with_role("defense")
        self._plans: dict[tuple[str, int, int], Plan | None] = {}
        if not (self._attacks or self._defenses or self._foes_attacks):
            raise Refusal(f'{definition.name} has no roll with role = "attack" or "defense", so it has no forecast.')

    def attack(self, play: Play, character: Combatant, foe: Foe) -> None:
        self._roll(play, self._attacks if character.side == "pc" else self._foes_attacks, character, foe)

    def foe_turn(self, play: Play, foe: Foe, victim: Combatant) -> None:
        if not self._roll(play, self._foes_attacks, foe, victim) and victim.side == "pc":
            self._roll(play, self._defenses, victim, foe)

    def _roll(self, play: Play, among: list[RollRule], roller: Combatant, target: Combatant) -> bool:
        """The first that can be made and paid for."""
        for rule in among:
            plan = self._plan(play, rule, roller, target)
            if plan and (
                not rule.costs or all(points(roller, key) >= due for key, due in resolving.costs(plan).items())
            ):
                resolving.play_quickly(play, plan)
                return True
        return False

    def _plan(self, play: Play, rule: RollRule, roller: Combatant, target: Combatant) -> Plan | None:
        key = rule.name, roller.id, target.id
        is_usual = not (roller.conditions or target.conditions)
        if is_usual and key in self._plans:
            return self._plans[key]
        values = stats_of(self._definition, roller)
        stat = max(rule.stats, key=lambda name: values[name], default="")
        attempt = Attempt(who=roller.id, roll=rule.name, on=target.id if rule.target else None, stat=stat)
        try:
            plan = planning.plan(self._definition, play.table, rule, attempt)
        except Refusal:
            plan = None
        if is_usual:
            self._plans[key] = plan
        return plan

    def prefers(self, card: Card) -> Sequence[str]:
        return [option.id for option in card.options] if isinstance(card, resolving.ChoiceCard) else ()

    def roll_card(self, play: Play, card: Card) -> bool:
        """With the first of them the foes roll again, as their one roll at the start would hold for every fight."""
        if not isinstance(card, InitiativeCard):
            return False
        (rule,) = self._definition.with_role("initiative")
        rollers = [play.table.combatants[card.attempt.who]]
        if play.table.fight and play.before.fight and play.table.fight.initiative is play.before.fight.initiative:
            rollers += play.table.every(Foe)
        for roller in rollers:
            if plan := self._plan(play, rule, roller, roller):
                fight.set_initiative(play, roller.id, plan.throw.roll(play.dice)[0])
        return True

    def can_fight(self, character: Combatant) -> bool:
        return not character.out

    def points(self, character: Combatant) -> int:
        assert isinstance(character, Character)
        return character.meters[self._health]
