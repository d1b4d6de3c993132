"""What an action would do, with a roll's exact odds: the rule itself, run on the die's faces (T5)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.core.action import Action, Advice
from rules.core.play import GameRules, Play
from rules.core.summary import Share
from rules.core.table import Roll, Table
from rules.dice.faces import Die, TrialDice
from rules.refusal import Refusal
from rules.shared import engine, turns
from rules.shared.free_roll import FreeRoll
from rules.words import Tone, dotted, first_few, plain

PREVIEW_LINES = 3
Result = tuple[str, Tone, bool | None]
"""A roll's meaning, tone and success."""


class Preview(Struct, frozen=True, kw_only=True):
    title: str
    button: str = ""
    """What a button that does it says (T29)."""
    warning: str = ""
    """That it is out of turn, or a second action."""
    dice: tuple[Die, ...] = ()
    """Those that it would roll; their faces mean nothing."""
    chance: Fraction | None = None
    """Of success, for the action's first roll."""
    shares: tuple[Share, ...] = ()
    outcomes: tuple[Share, ...] = ()
    """In place of `shares`, for a roll whose outcomes have names. Each one's chance is shown."""
    needs: int | None = None
    """The lowest kept face that succeeds."""
    stakes: str = ""
    conditions: str = ""
    """Those that count on the roll (T19)."""
    advice: Advice | None = None
    reveals: str = ""
    """That it would bring someone hidden into view."""

    @property
    def odds(self) -> str:
        return dotted(*(f"{share.meaning} {percent(share.chance)}" for share in self.outcomes))

    @property
    def sentence(self) -> str:
        chance = "" if self.chance is None else percent(self.chance)
        return dotted(
            self.title, self.odds or chance, self.stakes, self.conditions, self.advice.text if self.advice else ""
        )


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def preview(game: GameRules, table: Table, action: Action, *, odds: bool = True) -> Preview:
    """Raises the Refusal that the action itself would meet."""
    seen = _preview(game, table, action, odds)
    button = action.caption(table) or ("Roll" if seen.dice else "Apply")
    return replace(seen, button=button, warning=turns.warning(table, action))


def _preview(game: GameRules, table: Table, action: Action, odds: bool) -> Preview:
    if isinstance(action, FreeRoll):
        return Preview(title=f"Roll {action.expression}", dice=action.dice(), stakes=action.outlook())
    trial = TrialDice(None)
    play = engine.try_out(game, table, action, trial)
    advice, reveals = action.advice(game, table), _reveals(play)
    if not play.rolls:
        title = " ".join(plain(line.text) for line in play.lines[: 1 if trial.drawn else PREVIEW_LINES])
        return Preview(title=title or action.label, dice=trial.drawn, advice=advice, reveals=reveals)
    first = play.rolls[0]
    seen = Preview(
        title=first.title,
        dice=trial.drawn,
        stakes=first.stakes,
        conditions=first.conditions,
        advice=advice,
        reveals=reveals,
    )
    if first.outcome:
        # The dice of its effects depend on its outcome, so only its own are shown.
        seen = replace(seen, dice=tuple(Die(die.sides, 0) for die in first.dice))
        return _with_every_outcome(seen, play.odds) if odds and play.odds else seen
    if first.success is None or not odds or not trial.keeps_one:
        return seen
    shares: dict[tuple[str, Tone], Fraction] = {}
    chance, needs = Fraction(0), None
    weights = trial.weights()
    results = _results(partial(_result, game, table, action), min(weights), max(weights))
    for face, weight in weights.items():
        meaning, tone, success = results[face]
        shares[meaning, tone] = shares.get((meaning, tone), Fraction(0)) + weight
        if success:
            chance, needs = chance + weight, needs or face
    each = tuple(Share(meaning, tone, share) for (meaning, tone), share in shares.items())
    stakes = dotted(seen.stakes, *_needed_against_others(play, needs)) if action.is_on_several else seen.stakes
    return replace(seen, chance=chance, shares=each, needs=needs, stakes=stakes)


def _needed_against_others(play: Play, needs: int | None) -> Iterator[str]:
    """The chance is that against the first target, and a further one may be easier or harder to hit."""
    first, *others = play.rolls
    for roll in others:
        if roll.margin is not None and roll.about and first.dice:
            face = max((roll.dice or first.dice)[0].face - roll.margin, 1)
            if face != needs:
                yield f"{face}+ against {play.table.combatants[roll.about[-1]].name}"


def _reveals(play: Play) -> str:
    in_view = (play.before.hidden_ids() - play.table.hidden_ids()) & play.table.combatants.keys()
    names = [play.before.combatants[who].name for who in sorted(in_view)]
    return f"This reveals {first_few(names, 3)}." if names else ""


def _with_every_outcome(seen: Preview, odds: Callable[[], tuple[Share, ...]]) -> Preview:
    try:
        shares = odds()
    except Refusal as declined:
        return replace(seen, stakes=dotted(seen.stakes, str(declined)))
    succeeding = [share.chance for share in shares if share.success]
    chance = sum(succeeding, Fraction()) if succeeding else None
    return replace(seen, chance=chance, outcomes=shares if len(shares) > 1 else ())


class _Rolled(Exception):
    def __init__(self, roll: Roll) -> None:
        self.result: Result = roll.meaning, roll.tone, roll.success


class _UntilRolled(Play):
    def show(self, roll: Roll, public_detail: str | None, *, test: bool = True, secret_total: bool = False) -> None:
        raise _Rolled(roll)


def _result(game: GameRules, table: Table, action: Action, face: int) -> Result:
    """Only the first roll is wanted, so the action is not checked again, and is broken off there."""
    try:
        action.apply(_UntilRolled(game, table, TrialDice(face)))
    except _Rolled as rolled:
        return rolled.result
    raise AssertionError("an action that rolled on trial rolls with every face")


def _results(result_of: Callable[[int], Result], lowest: int, highest: int) -> dict[int, Result]:
    """For each face. Results form a ladder, so the faces between two with one result are not tried."""
    found = {face: result_of(face) for face in (lowest, highest)}

    def fill(low: int, high: int) -> None:
        if found[low] == found[high]:
            found.update(dict.fromkeys(range(low, high), found[low]))
        elif high - low > 1:
            middle = (low + high) // 2
            found[middle] = result_of(middle)
            fill(low, middle)
            fill(middle, high)

    fill(lowest, highest)
    return found
