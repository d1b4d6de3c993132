"""A roll that any game can make: a dice expression, outcomes to look its total up in, and their exact odds."""

from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core.summary import Share
from rules.core.table import Roll
from rules.dice import rolling
from rules.dice.expression import Compared, Expression, Operation, Pool, Rounded, pools
from rules.dice.faces import Dice, Die, RealDice
from rules.dice.odds import QUICK, odds
from rules.words import Tone


class Outcome(Struct, frozen=True, kw_only=True):
    name: str
    least: int | None = None
    """The lowest total that gives it. The first of a roll's outcomes has none."""
    face: int | None = None
    """In place of that: it wins whenever the roll keeps a single die, which shows this."""
    success: bool = False


OutcomeT = TypeVar("OutcomeT", bound=Outcome)


class Throw(Struct, Generic[OutcomeT], frozen=True):
    """All that is settled before the dice fall."""

    expression: Expression
    outcomes: tuple[OutcomeT, ...]
    """In rising order."""
    bonus: int = 0
    """Added to the total."""
    against: int | None = None
    """Taken from the total before its outcome is looked up."""
    by_a_foe: bool = False
    """Then a success is bad news."""

    def roll(self, source: Dice) -> tuple[int, tuple[Die, ...], OutcomeT]:
        rolled, dice = rolling.roll(self.expression, source)
        kept = [die.face for die in dice if die.kept]
        return rolled + self.bonus, dice, self.outcome(rolled, kept[0] if len(kept) == 1 else None)

    def outcome(self, rolled: int, face: int | None) -> OutcomeT:
        margin, reached = rolled + self.bonus - (self.against or 0), self.outcomes[0]
        for outcome in self.outcomes:
            if outcome.face is None and (outcome.least is None or margin >= outcome.least):
                reached = outcome
            elif face is not None and outcome.face == face:
                return outcome
        return reached

    def tone(self, outcome: Outcome) -> Tone:
        """Of several successes, the lowest is a mixed one."""
        successes = [one for one in self.outcomes if one.success and one.face is None]
        if not any(one.success for one in self.outcomes) or (len(successes) > 1 and outcome is successes[0]):
            return "accent"
        return "bad" if outcome.success == self.by_a_foe else "good"

    def shown(self, title: str, total: int, dice: tuple[Die, ...], outcome: Outcome) -> Roll:
        return Roll(
            title=title,
            dice=dice,
            meaning=outcome.name,
            outcome=outcome.name,
            tone=self.tone(outcome),
            total=total,
            success=outcome.success,
            margin=None if self.against is None else total - self.against,
        )

    def shares(self) -> tuple[Share, ...]:
        """One for each outcome. Raises a Refusal where exact odds are declined (T6)."""
        chances = {id(outcome): Fraction(0) for outcome in self.outcomes}
        for rolled, face, chance in _results(self.expression):
            chances[id(self.outcome(rolled, face))] += chance
        return tuple(Share(one.name, self.tone(one), chances[id(one)], one.success) for one in self.outcomes)


@lru_cache(maxsize=256)
def _results(expression: Expression) -> tuple[tuple[int, int | None, Fraction], ...]:
    """Each total with its chance, and with the face that gives it if a single die is kept."""
    keeping = [pool for pool in pools(expression) if pool.kept(pool.count)[0]]
    if len(keeping) != 1 or keeping[0].kept(keeping[0].count)[0] != 1:
        return tuple((total, None, chance) for total, chance in odds(expression, QUICK).items())
    faces = odds(replace(keeping[0], success=None, least=None, most=None), QUICK)
    return tuple(
        (rolling.roll(_with_pool_as(expression, keeping[0].worth(face)), RealDice(()))[0], face, chance)
        for face, chance in faces.items()
    )


def _with_pool_as(expression: Expression, worth: int) -> Expression:
    match expression:
        case Pool():
            return worth if expression.kept(expression.count)[0] else 0
        case Operation():
            left, right = _with_pool_as(expression.left, worth), _with_pool_as(expression.right, worth)
            return Operation(expression.symbol, left, right)
        case Rounded() | Compared():
            return replace(expression, inside=_with_pool_as(expression.inside, worth))
    return expression
