"""Playing a fight out many times under the real rules, with plain tactics. It changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from math import sqrt
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign import bestiary
from rules.core.play import GameRules, Play, UnwatchedPlay
from rules.core.table import Character, Foe, Table
from rules.core.tactics import Tactics
from rules.dice.faces import UnwatchedDice
from rules.refusal import Refusal
from rules.shared import cards, distance, engine, fight, names, roster, turns
from rules.shared.foes import MAX_AT_ONCE

MAX_ROUNDS = 50
FIGHTS = 2500
"""Enough for ±2 points on any chance."""
Z = 1.96
"""Margins are for 95% confidence."""
End = Literal["won", "lost", "undecided"]


class Outcome(NamedTuple):
    """Of one fight."""

    rounds: int
    end: End
    fallen: int
    losses: int


class Estimate(Struct, frozen=True):
    value: float
    margin: float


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
        """It depends on `random` alone, never on earlier fights. `give_up` is asked before every turn."""
        return _Fight(UnwatchedPlay(self._game, self._start, UnwatchedDice(random)), self._tactics).play_out(give_up)

    def summed(self, outcomes: Iterable[Outcome]) -> Forecast:
        ends, ended = Counter[tuple[int, End]](), Counter[End]()
        rounds, fallen, losses = Counter[int](), Counter[int](), Counter[int]()
        # Sorted, as the last digit of a sum depends on its order.
        for outcome, count in sorted(Counter(outcomes).items()):
            ends[outcome.rounds, outcome.end] += count
            ended[outcome.end] += count
            rounds[outcome.rounds] += count
            fallen[outcome.fallen] += count
            losses[outcome.losses] += count
        fights = ends.total()
        return Forecast(
            fights=fights,
            win=_chance(ended["won"], fights),
            anyone_down=_chance(fights - fallen[0], fights),
            undecided=_chance(ended["undecided"], fights),
            rounds=_mean(rounds),
            fallen=_mean(fallen),
            losses=_mean(losses),
            unit=self._tactics.unit,
            ends=dict(ends),
        )


class _Fight:
    def __init__(self, play: Play, tactics: Tactics) -> None:
        self._play, self._tactics = play, tactics
        self._party = play.table.present(Character)
        self._foes = [foe.id for foe in play.table.standing_foes()]
        self._allies = [ally.id for ally in play.table.standing_allies()]
        self._victims: list[int] = []
        self._fallen: set[int] = set()
        self._judged = play.table.combatants

    def play_out(self, give_up: Callable[[], bool]) -> Outcome | None:
        play, tactics = self._play, self._tactics
        first = play.table.round or 1
        self._answer_cards()
        # A rest that was waiting is taken before the fight, but a blow that was waiting is part of it.
        had = {one.id: max(map(tactics.points, (one, play.table.combatants[one.id]))) for one in self._party}
        fight.begin_when_ready(play)
        end = self._judge()
        while not end:
            if give_up():
                return None
            before = play.table
            self._take_turn()
            # Many turns change nothing, and passing one changes only the marker unless a condition deals damage.
            if play.table is not before and (end := self._settle()):
                break
            before = play.table
            if not turns.advance(play):
                end = "undecided"
            elif play.table.cards or play.table.combatants is not before.combatants:
                end = self._settle()
            if not end and play.table.round >= first + MAX_ROUNDS:
                end = "undecided"
        now = play.table.combatants
        losses = sum([max(points - tactics.points(now[who]), 0) for who, points in had.items()])
        return Outcome(min(max(play.table.round - first + 1, 1), MAX_ROUNDS), end, len(self._fallen), losses)

    def _take_turn(self) -> None:
        play, tactics = self._play, self._tactics
        active = play.table.active
        if not active or active.out:
            return
        if active.side == "foe":
            assert isinstance(active, Foe)
            victim = self._victims[play.dice.roll(len(self._victims)) - 1]
            tactics.foe_turn(play, active, play.table.combatants[victim])
        elif active.side == "ally" or tactics.can_fight(active):
            tactics.attack(play, active, self._weakest_foe())

    def _settle(self) -> End | None:
        """Answer any cards, and judge anew if anyone's state has changed."""
        play = self._play
        if play.table.cards:
            self._answer_cards()
        while play.touched:
            who = play.touched.pop()
            if play.table.combatants[who].state != self._judged[who].state:
                return self._judge()
        return None

    def _weakest_foe(self) -> Foe:
        """The first of those with the least health."""
        now, weakest = self._play.table.combatants, None
        for who in self._foes:
            foe = now[who]
            if isinstance(foe, Foe) and (weakest is None or foe.health < weakest.health):
                weakest = foe
        assert weakest
        return weakest

    def _answer_cards(self) -> None:
        play = self._play
        while play.table.cards:
            card = cards.waiting(play.table)[0]
            play.withdraw(card.id)
            if wanted := self._tactics.prefers(card):
                possible = {option.id: option for option in reversed(card.open_options(play.game, play.table))}
                card.answer(play, next(possible[name] for name in wanted if name in possible), {})
            elif card.rolls and card.applies(play.table) and not self._tactics.roll_card(play, card):
                card.answer(play, None, {})

    def _judge(self) -> End | None:
        """Who is left, and whether that ends it."""
        now, tactics = self._play.table.combatants, self._tactics
        self._judged = now
        for start in self._party:
            if now[start.id].state != start.state and self._play.game.is_down(now[start.id]):
                self._fallen.add(start.id)
        self._foes = [who for who in self._foes if not now[who].out]
        self._victims = [one.id for one in self._party if not now[one.id].out]
        self._victims += [who for who in self._allies if not now[who].out]
        if not self._foes:
            return "won"
        return None if any(tactics.can_fight(now[one.id]) for one in self._party) else "lost"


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


def _chance(hits: int, tries: int) -> Estimate:
    """The margin reaches the further end of the Wilson interval, so it is honest near 0 and 1 too."""
    share, weight = hits / tries, Z * Z / tries
    middle = (share + weight / 2) / (1 + weight)
    half = Z * sqrt(share * (1 - share) / tries + weight / (4 * tries)) / (1 + weight)
    return Estimate(share, abs(middle - share) + half)


def _mean(counts: Counter[int]) -> Estimate:
    total = counts.total()
    mean = sum(value * count for value, count in counts.items()) / total
    variance = sum((value - mean) ** 2 * count for value, count in counts.items()) / max(total - 1, 1)
    return Estimate(mean, Z * sqrt(variance / total))
