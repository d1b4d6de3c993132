"""Taking back an older line without undoing what came after it (T20)."""

from rules.core.action import Action
from rules.core.limits import check_values
from rules.core.log import Amount, Line, Wording
from rules.core.play import Play
from rules.core.table import Foe, Table
from rules.refusal import Refusal
from rules.shared import conditions, foe_health
from rules.words import dotted, listed, plain


def is_open(table: Table, number: int, line: Line) -> bool:
    """Whether a line that has not been undone can be taken back."""
    if number in table.taken_back or _was_rerolled(table, line):
        return False
    return any(amount.who in table.combatants for amount in line.amounts)


def _was_rerolled(table: Table, line: Line) -> bool:
    return any(amount.roll in table.rerolled for amount in line.amounts)


class TakeBack(Action, frozen=True, kw_only=True):
    """Take back a hit, healing or condition: the latest, the latest whose line has these words, or line=N."""

    verb = "takeback"
    words = ("search",)
    prose = True
    search: str = ""
    line: int | None = None
    found: Line | None = None
    """The rules cannot read the log, so the campaign looks the line up."""

    def check_limits(self) -> None:
        check_values((self.search, self.line))

    def apply(self, play: Play) -> None:
        if not (self.found and self.line):
            raise Refusal("The log has no such line with a hit, a healing or a condition to take back.")
        if self.line in play.table.taken_back:
            raise Refusal("That line has already been taken back.")
        if _was_rerolled(play.table, self.found):
            raise Refusal("That roll was rerolled: take back the line of the reroll.")
        if not self.found.amounts:
            raise Refusal("That line has no hit, healing or condition to take back.")
        amounts = [amount for amount in self.found.amounts if amount.who in play.table.combatants]
        if not amounts:
            raise Refusal("Whoever that line was about is no longer at the table.")
        changes = [_give_back(play, amount) for amount in reversed(amounts)]
        play.amounts.clear()
        play.withdraw(*(card for amount in amounts for card in amount.cards))
        play.change(taken_back=(*play.table.taken_back, self.line))
        names = listed(dict.fromkeys(play.table.combatants[amount.who].mention for amount in amounts))
        text, detail = f"Taken back: {plain(self.found.text)}", dotted(*changes) or "nothing is left of it"
        if self.found.public:
            play.announce(text, detail, public=Wording(f"The GM takes back what happened to {names}."))
        else:
            play.confide(text, detail)

    @property
    def label(self) -> str:
        return "taking back"


def _give_back(play: Play, amount: Amount) -> str:
    combatant = play.table.combatants[amount.who]
    if amount.condition:
        return f"{amount.condition.label} is taken back" if conditions.take_back(play, amount) else ""
    if not isinstance(combatant, Foe):
        return play.game.give_back(play, amount)
    health = combatant.health - amount.points
    if amount.points < 0:
        health = foe_health.healed(combatant.health, -amount.points, combatant.max_health)
    return f"health {combatant.health} → {foe_health.set_health(play, combatant, health).health}"
