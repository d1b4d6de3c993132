"""One of a forecast's fights. It is played some thousand times while the GM waits, so it does no more than it must."""

from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.core.play import GameRules, UnwatchedPlay
from rules.core.table import Character, Combatant, Foe, Marker, Table
from rules.core.tactics import Tactics
from rules.dice.faces import UnwatchedDice
from rules.shared import fight, turns
from rules.shared.cards import CardKind

MAX_ROUNDS = 50
End = Literal["won", "lost", "undecided"]


class Outcome(NamedTuple):
    rounds: int
    end: End
    fallen: int
    losses: int


def _is_no_better(now: Combatant, was: Combatant) -> bool:
    assert isinstance(now, Foe) and isinstance(was, Foe)
    return now.health <= was.health


class TrialFight:
    def __init__(self, game: GameRules, tactics: Tactics, start: Table, dice: UnwatchedDice) -> None:
        """Nobody at the table is hidden."""
        play = UnwatchedPlay(game, start, dice)
        self._play, self._tactics, self._dice = play, tactics, dice
        self._party = {one.id: one for one in play.table.present(Character)}
        self._foes = [foe.id for foe in play.table.standing_foes()]
        self._friends = [*self._party, *(ally.id for ally in play.table.standing_allies())]
        self._victims = [who for who in self._friends if not play.table.combatants[who].out]
        self._fighters = {who for who, one in self._party.items() if tactics.can_fight(one)}
        self._fallen: set[int] = set()
        self._known = dict(play.table.combatants)
        """Each as they were when the table was last looked over."""
        self._bearers = {who for who, one in self._known.items() if one.conditions}
        self._weakest = 0
        """The foe that the party attacks, or 0 if that must be chosen anew."""
        self._order: list[int] = []
        self._after: dict[int, int] = {}
        """Who follows whom among those who take turns. It is empty if that must be worked out anew."""
        self._first_round = play.table.round or 1
        self._had: dict[int, int] = {}
        """Each character's points as it began."""
        self.end: End | None = None

    def begin(self) -> None:
        play, points = self._play, self._tactics.points
        self._answer_cards()
        # A rest that was waiting is taken before the fight, but a blow that was waiting is part of it.
        self._had = {who: max(points(one), points(play.table.combatants[who])) for who, one in self._party.items()}
        fight.begin_when_ready(play)
        self.end = self._settle()

    def play_round(self) -> None:
        self.end = self._play_turns()
        if not self.end and self._play.table.round >= self._first_round + MAX_ROUNDS:
            self.end = "undecided"

    def standing(self) -> float:
        """Roughly how well it is going for the party."""
        table = self._play.table
        ours = sum([self._tactics.points(table.combatants[who]) for who in self._fighters])
        return ours / max(sum([table.get(who, Foe).health for who in self._foes]), 1)

    def outcome(self) -> Outcome:
        assert self.end
        table = self._play.table
        losses = sum([max(had - self._tactics.points(table.combatants[who]), 0) for who, had in self._had.items()])
        rounds = min(max(table.round - self._first_round + 1, 1), MAX_ROUNDS)
        return Outcome(rounds, self.end, len(self._fallen), losses)

    def _play_turns(self) -> End | None:
        """The rest of the round, until the marker is in the next."""
        play, tactics, dice = self._play, self._tactics, self._dice
        number, active = play.table.round, play.table.active
        while True:
            before = play.table
            if active is None or active.out:
                pass
            elif active.side == "foe":
                assert isinstance(active, Foe)
                dice.begin_turn(active.id)
                victim = self._victims[dice.roll(len(self._victims)) - 1]
                tactics.foe_turn(play, active, before.combatants[victim])
            elif active.side == "ally" or active.id in self._fighters:
                foe = before.combatants[self._weakest or self._weakest_foe()]
                assert isinstance(foe, Foe)
                dice.begin_turn(active.id)
                tactics.attack(play, active, foe)
            if play.table is not before and (end := self._settle()):
                return end
            if not (self._pass_plainly() or turns.advance(play)):
                return "undecided"
            if (play.touched or play.table.cards) and (end := self._settle()):
                return end
            running = play.table.fight
            assert running and running.marker.turn
            if running.marker.round != number:
                return None
            active = play.table.combatants[running.marker.turn]

    def _pass_plainly(self) -> bool:
        """Move the marker as `turns.advance` would, only quicker, if the next one bears no condition."""
        play = self._play
        table, running = play.table, play.table.fight
        assert running
        if not self._after:
            self._order = [one.id for one in table.order() if not one.out]
            self._after = dict(pairwise(self._order + self._order[:1]))
        who = self._after.get(running.marker.turn or 0)
        if who is None or who in self._bearers:
            return False
        is_new_round = who == self._order[0]
        marker = Marker(running.marker.round + 1 if is_new_round else running.marker.round, who)
        begun = running.begun if who in running.begun else (*running.begun, who)
        play.table = replace(table, fight=replace(running, marker=marker, seen=marker, begun=begun))
        if is_new_round or self._bearers:
            turns.count_time(play)
        return True

    def _weakest_foe(self) -> int:
        """The first of those with the least health."""
        table = self._play.table
        self._weakest = min(self._foes, key=lambda who: table.get(who, Foe).health)
        return self._weakest

    def _settle(self) -> End | None:
        """Answer any cards, take note of whoever has changed, and say whether that ends it."""
        play = self._play
        if play.table.cards:
            self._answer_cards()
        while play.touched:
            who = play.touched.pop()
            was, now = self._known[who], play.table.combatants[who]
            self._known[who] = now
            if now.conditions:
                self._bearers.add(who)
            elif was.conditions:
                self._bearers.remove(who)
            if now.side == "foe" and not (who == self._weakest and _is_no_better(now, was)):
                self._weakest = 0
            if now.state != was.state:
                self._note_state(now, was)
        if not self._foes:
            return "won"
        return None if self._fighters else "lost"

    def _note_state(self, now: Combatant, was: Combatant) -> None:
        if now.out != was.out:
            everyone = self._play.table.combatants
            self._after, self._weakest = {}, 0
            self._foes = [who for who in self._foes if not everyone[who].out]
            self._victims = [who for who in self._friends if not everyone[who].out]
        if start := self._party.get(now.id):
            if now.state != start.state and self._play.game.is_down(now):
                self._fallen.add(now.id)
            if self._tactics.can_fight(now):
                self._fighters.add(now.id)
            else:
                self._fighters.discard(now.id)

    def _answer_cards(self) -> None:
        play, tactics = self._play, self._tactics
        while play.table.cards:
            card = play.table.cards[0]
            assert isinstance(card, CardKind)
            play.table = replace(play.table, cards=play.table.cards[1:])
            if wanted := tactics.prefers(card):
                possible = {option.id: option for option in reversed(card.open_options(play.game, play.table))}
                card.answer(play, next(possible[name] for name in wanted if name in possible), {})
            elif card.rolls and card.applies(play.table) and not tactics.roll_card(play, card):
                card.answer(play, None, {})
