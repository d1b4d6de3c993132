"""What an action would do, with a roll's exact odds: the rule itself, run over every face (T5)."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rules.core.action import Action, Advice
from rules.core.play import GameRules
from rules.core.table import Table
from rules.dice.faces import Die, TrialDice
from rules.shared import engine
from rules.shared.free_roll import FreeRoll
from rules.words import Tone, dotted, plain


class Share(Struct, frozen=True):
    meaning: str
    tone: Tone
    chance: Fraction


class Preview(Struct, frozen=True, kw_only=True):
    title: str
    dice: tuple[Die, ...] = ()
    """Those that it would roll; their faces mean nothing."""
    chance: Fraction | None = None
    """Of success, for the action's first roll."""
    shares: tuple[Share, ...] = ()
    needs: int | None = None
    """The lowest kept face that succeeds."""
    stakes: str = ""
    conditions: str = ""
    """Those that count on the roll (T19)."""
    advice: Advice | None = None

    @property
    def sentence(self) -> str:
        chance = "" if self.chance is None else percent(self.chance)
        return dotted(self.title, chance, self.stakes, self.conditions, self.advice.text if self.advice else "")


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def preview(game: GameRules, table: Table, action: Action, *, odds: bool = True) -> Preview:
    """Raises the Refusal that the action itself would meet."""
    if isinstance(action, FreeRoll):
        return Preview(title=f"Roll {action.expression}", dice=action.dice(), stakes=action.outlook())
    trial = TrialDice(None)
    play = engine.apply(game, table, action, trial)
    advice = action.advice(game, table)
    if not play.rolls:
        return Preview(title=plain(play.lines[0].text) if play.lines else action.label, dice=trial.drawn, advice=advice)
    first = play.rolls[0]
    seen = Preview(title=first.title, dice=trial.drawn, stakes=first.stakes, conditions=first.conditions, advice=advice)
    if first.success is None or not odds or not trial.keeps_one:
        return seen
    shares: dict[tuple[str, Tone], Fraction] = {}
    chance, needs = Fraction(0), None
    for face, weight in trial.weights().items():
        roll = engine.apply_checked(game, table, action, TrialDice(face)).rolls[0]
        shares[roll.meaning, roll.tone] = shares.get((roll.meaning, roll.tone), Fraction(0)) + weight
        if roll.success:
            chance, needs = chance + weight, needs or face
    each = tuple(Share(meaning, tone, share) for (meaning, tone), share in shares.items())
    return replace(seen, chance=chance, shares=each, needs=needs)
