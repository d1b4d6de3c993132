"""Playing a fight out many times under the real rules, with plain tactics. It changes nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign import bestiary
from rules.core.play import GameRules, Play, UnwatchedPlay
from rules.core.table import Character, Foe, Table
from rules.core.tactics import Tactics
from rules.dice.faces import UnwatchedDice
from rules.refusal import Refusal
from rules.shared import distance, engine, fight, names, roster
from rules.shared.foes import MAX_AT_ONCE
from rules.views import margins, side_by_side
from rules.views.margins import Estimate
from rules.views.trial_fight import End, Outcome, TrialFight

FIGHTS = 2500
"""Enough for ±2 points on any chance."""


class Forecast(Struct, frozen=True, kw_only=True):
    fights: int
    win: Estimate
    anyone_down: Estimate
    undecided: Estimate
    rounds: Estimate
    fallen: Estimate
    """Characters who go down."""
    losses: Estimate
    unit: str
    ends: dict[tuple[int, End], int]
    """How many fights ended in each way after so many rounds."""

    @property
    def word(self) -> str:
        if self.win.value < 0.6:
            return "deadly"
        if self.win.value < 0.9 or self.anyone_down.value >= 0.6:
            return "hard"
        return "fair" if self.win.value < 0.98 or self.anyone_down.value >= 0.15 else "easy"


class Forecaster:
    def __init__(
        self,
        game: GameRules,
        tactics: Tactics,
        table: Table,
        random: Callable[[], float],
        against: Sequence[Foe] | None = None,
    ) -> None:
        """The party as it is now, against the foes on the table or else a fresh fight `against` these."""
        self._game, self._tactics = game, tactics
        table = replace(table, switches={**table.switches, **tactics.switches})
        self._start = _opening(UnwatchedPlay(game, table, UnwatchedDice(random)), against)

    def play_one(self, random: Callable[[], float], give_up: Callable[[], bool]) -> Outcome | None:
        """It depends on `random` alone, never on earlier fights. `give_up` is asked before every round."""
        trial = TrialFight(self._game, self._tactics, self._start, UnwatchedDice(random))
        trial.begin()
        while not trial.end:
            if give_up():
                return None
            trial.play_round()
        return trial.outcome()

    def play_side_by_side(self, count: int, random: Callable[[], float], give_up: Callable[[], bool]) -> list[Outcome]:
        return side_by_side.play(self._game, self._tactics, self._start, count, random, give_up)

    def summed(self, batches: Sequence[Sequence[Outcome]], were_side_by_side: bool = False) -> Forecast:
        ends = Counter[tuple[int, End]]()
        rounds, fallen, losses = Counter[int](), Counter[int](), Counter[int]()
        # Sorted, as the last digit of a sum depends on its order.
        for outcome, count in sorted(Counter(chain.from_iterable(batches)).items()):
            ends[outcome.rounds, outcome.end] += count
            rounds[outcome.rounds] += count
            fallen[outcome.fallen] += count
            losses[outcome.losses] += count
        fights = ends.total()

        def chance(that: Callable[[Outcome], bool]) -> Estimate:
            hits = [sum(map(that, batch)) for batch in batches]
            return margins.chance(sum(hits) / fights, margins.worth(hits, fights) if were_side_by_side else fights)

        return Forecast(
            fights=fights,
            win=chance(lambda one: one.end == "won"),
            anyone_down=chance(lambda one: one.fallen > 0),
            undecided=chance(lambda one: one.end == "undecided"),
            rounds=margins.mean(rounds),
            fallen=margins.mean(fallen),
            losses=margins.mean(losses),
            unit=self._tactics.unit,
            ends=dict(ends),
        )


def _opening(play: Play, against: Sequence[Foe] | None) -> Table:
    """The table from which every fight is played."""
    play.change(bestiary={}, encounters={}, goals=(), pages={}, pictures={}, random_tables={})
    for foe in play.table.standing_foes():
        if distance.is_measured(play.table, foe):
            # The fights are played in zones, and it begins in the one that its distance gives (M6).
            play.game.arrive(play, foe.id, "")
    play.change(maps={}, uncovered={}, tokens={}, in_play=None)
    if against is not None:
        roster.drop(play, *(foe.id for foe in play.table.every(Foe) if foe.side == "foe"))
        if play.table.fight:
            fight.End().apply(play)
        for foe, copies in groupby(against):
            alike = len(list(copies))
            for placed in range(0, alike, MAX_AT_ONCE):
                bestiary.place(play, foe, min(alike - placed, MAX_AT_ONCE), foe.hidden, foe.side == "ally")
        engine.settle(play)
    if not play.table.present(Character):
        raise Refusal("There is no party to forecast for: add a character first.")
    if not play.table.standing_foes():
        raise Refusal("There is no foe to forecast against: add one first.")
    if not play.table.fight:
        fight.Start().apply(play)
    # After the start, as hidden foes do not set the difficulty of initiative.
    names.reveal(play, *play.table.every(Foe))
    return play.table
