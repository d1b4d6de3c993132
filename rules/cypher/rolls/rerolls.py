"""Rolling the latest d20 again, for 1 XP (C23)."""

from rules.core.action import Action, Pc
from rules.core.facts import Fact, people
from rules.core.play import Play
from rules.core.table import Table
from rules.cypher.character import health
from rules.cypher.records import Character, Foe, LastRoll
from rules.cypher.rolls import experience, resolving
from rules.dice.faces import Die
from rules.refusal import Refusal
from rules.shared import conditions, fight, foe_health
from rules.words import mark


def rerollable(table: Table, character: Character) -> LastRoll | None:
    """The character's latest roll, while the turn and the clock stand and its cards are unanswered."""
    attempt = character.attempt
    if not attempt or any(each.plan.target not in (None, *table.combatants) for each in (attempt, *attempt.also)):
        return None
    if attempt.taken_back != len(table.taken_back):
        return None
    if attempt.plan.kind == "initiative":
        if not table.fight or table.round > 1:
            return None
        # What the hidden do must not close it (T16).
        acted = (table.combatants.get(who) for who in table.fight.acted)
        return None if any(one and not one.hidden for one in acted) else attempt
    waiting = {card.id for card in table.cards}
    answered = attempt.face != 1 and not waiting.issuperset(attempt.cards)
    return None if answered or attempt.moment != resolving.moment(table) else attempt


def is_on_offer(table: Table, character: Character) -> bool:
    """A button goes sooner than the typed line does: once play has visibly moved on from the roll."""
    attempt = rerollable(table, character)
    if not (attempt and character.xp) or attempt.face == 20:
        return False
    if not table.fight:
        return True
    return table.fight.turn_state == "open" if attempt.plan.kind == "initiative" else table.round > 0


class Reroll(Action, frozen=True, kw_only=True):
    """Spend 1 XP to roll a character's latest d20 again, keeping the better face."""

    verb = "reroll"
    words = ("who",)

    who: Pc

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        attempt = rerollable(play.table, character)
        if not attempt:
            raise Refusal(f"{character.name} has no roll from this turn that is still open to a reroll.")
        experience.spend(play, character, 1, "A reroll")
        play.announce(f"{character.mention} spends 1 XP on a {mark('reroll', 'accent')}.")
        play.add_fact(Fact("reroll", people(character)))
        attempts = (attempt, *attempt.also)
        for each in attempts:
            _reverse(play, each)
        play.withdraw(*attempt.cards)
        face, _ = play.dice.keep_one(1, 20)
        dice = (Die(20, attempt.face, attempt.face >= face), Die(20, face, face > attempt.face))
        resolving.resolve_area(play, [each.plan for each in attempts], max(face, attempt.face), dice)
        if attempt.plan.kind == "initiative":
            fight.begin_again_if_overtaken(play, self.who)

    def caption(self, table: Table) -> str:
        character = table.get(self.who, Character)
        attempt = rerollable(table, character)
        return f"Reroll {character.name}’s {_roll_name(table, attempt) if attempt else 'roll'}, 1 XP"


def _roll_name(table: Table, attempt: LastRoll) -> str:
    kind, target = attempt.plan.kind, table.combatants.get(attempt.plan.target or 0)
    if not target or kind not in ("attack", "defense"):
        return kind
    whom = f"{len(attempt.also) + 1} foes" if attempt.also else target.name
    return f"{kind} {'on' if kind == 'attack' else 'against'} {whom}"


def _reverse(play: Play, attempt: LastRoll) -> None:
    """Put back what a roll cost and did."""
    plan = attempt.plan
    health.shift(play, plan.who, plan.cost)
    for pool, lost in attempt.lost.items():
        regained = min(lost, play.table.get(plan.who, Character).missing().get(pool, 0))
        health.shift(play, plan.who, {pool: regained})
    if attempt.dealt:
        foe = play.table.get(plan.target, Foe)
        foe_health.set_health(play, foe, foe.health + attempt.dealt)
    for rider in attempt.riders:
        if rider.condition:
            conditions.take_back(play, rider)
        else:
            health.give_back(play, rider)
    play.amounts.clear()
    if attempt.id:
        play.change(rerolled=(*play.table.rerolled, attempt.id))
