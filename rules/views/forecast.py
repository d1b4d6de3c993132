"""Playing a fight out many times under the real rules, with plain tactics. It changes nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from math import sqrt
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign import bestiary
from rules.core.play import GameRules, Play, UnwatchedPlay
from rules.core.table import Character, Combatant, Foe, Table
from rules.core.tactics import Tactics
from rules.dice.faces import ProgramDice
from rules.refusal import Refusal
from rules.shared import cards, engine, fight, names, roster, turns
from rules.shared.foes import MAX_AT_ONCE

MAX_ROUNDS = 50
FIGHTS = 2500
"""Enough for ±2 points on any chance."""
Z = 1.96
"""Margins are for 95% confidence."""
End = Literal["won", "lost", "undecided"]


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
        self._game, self._tactics, self._random = game, tactics, random
        table = replace(table, switches={**table.switches, **tactics.switches})
        self._start = _opening(UnwatchedPlay(game, table, ProgramDice(random)), against)
        self._party = self._start.present(Character)
        self._foes = [foe.id for foe in self._start.standing_foes()]
        self._allies = [ally.id for ally in self._start.standing_allies()]
        self._ends: Counter[tuple[int, End]] = Counter()
        self._fallen: Counter[int] = Counter()
        self._losses: Counter[int] = Counter()

    @property
    def fights(self) -> int:
        return self._ends.total()

    def play_one(self, give_up: Callable[[], bool] = lambda: False) -> None:
        """`give_up` is asked before every turn. A fight that is given up is not counted."""
        play, tactics = UnwatchedPlay(self._game, self._start, ProgramDice(self._random)), self._tactics
        first = self._start.round or 1
        self._answer_cards(play)
        fight.begin_when_ready(play)
        fallen: set[int] = set()
        end = self._judge(play.table, fallen)
        while not end:
            if give_up():
                return
            end = self._take_turn(play, fallen) or self._next_turn(play, fallen)
            if not end and play.table.round >= first + MAX_ROUNDS:
                end = "undecided"
        self._ends[min(max(play.table.round - first + 1, 1), MAX_ROUNDS), end] += 1
        self._fallen[len(fallen)] += 1
        now = play.table.combatants
        self._losses[sum([tactics.points(one) - tactics.points(now[one.id]) for one in self._party])] += 1

    def _take_turn(self, play: Play, fallen: set[int]) -> End | None:
        before, active = play.table.combatants, play.table.active
        if not active or active.out:
            return None
        if isinstance(active, Foe) and active.side == "foe":
            living = [before[one.id] for one in self._party if before[one.id].state != "dead"]
            living += [before[who] for who in self._allies if not before[who].out]
            self._tactics.foe_turn(play, active, living[int(self._random() * len(living))])
        elif active.side == "ally" or self._tactics.can_fight(active):
            standing = [foe for who in self._foes if isinstance(foe := before[who], Foe) and foe.health]
            self._tactics.attack(play, active, min(standing, key=lambda foe: foe.health))
        return self._after(play, before, fallen)

    def _next_turn(self, play: Play, fallen: set[int]) -> End | None:
        """A condition may deal damage as a turn begins."""
        before = play.table.combatants
        return self._after(play, before, fallen) if turns.advance(play) else "undecided"

    def _after(self, play: Play, before: dict[int, Combatant], fallen: set[int]) -> End | None:
        if play.table.cards:
            self._answer_cards(play)
        return None if play.table.combatants is before else self._judge(play.table, fallen)

    def _answer_cards(self, play: Play) -> None:
        while play.table.cards:
            card = cards.waiting(play.table)[0]
            play.withdraw(card.id)
            if wanted := self._tactics.prefers(card):
                possible = {option.id: option for option in reversed(card.open_options(self._game, play.table))}
                card.answer(play, next(possible[name] for name in wanted if name in possible), {})
            elif card.rolls and card.applies(play.table):
                card.answer(play, None, {})

    def _judge(self, table: Table, fallen: set[int]) -> End | None:
        now, tactics, fighting = table.combatants, self._tactics, False
        for start in self._party:
            character = now[start.id]
            if character.state != start.state and tactics.is_down(character):
                fallen.add(start.id)
            fighting = fighting or tactics.can_fight(character)
        if all(now[who].state == "defeated" for who in self._foes):
            return "won"
        return None if fighting else "lost"

    def so_far(self) -> Forecast:
        fights = self.fights
        ended, rounds = Counter[End](), Counter[int]()
        for (length, end), count in self._ends.items():
            ended[end] += count
            rounds[length] += count
        return Forecast(
            fights=fights,
            win=_chance(ended["won"], fights),
            anyone_down=_chance(fights - self._fallen[0], fights),
            undecided=_chance(ended["undecided"], fights),
            rounds=_mean(rounds),
            fallen=_mean(self._fallen),
            losses=_mean(self._losses),
            unit=self._tactics.unit,
            ends=dict(self._ends),
        )


def _opening(play: Play, against: Sequence[Foe] | None) -> Table:
    """The table from which every fight is played."""
    play.change(bestiary={}, encounters={}, goals=())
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
