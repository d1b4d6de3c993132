"""Labels on combatants, and how they run out (T12, T13)."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.action import Action, Anyone
from rules.core.play import Play
from rules.core.table import Combatant, Condition
from rules.refusal import within
from rules.shared import names
from rules.words import counted, folded, mark, pick

MAX_ROUNDS = 1000


def impose(play: Play, who: int, condition: Condition) -> None:
    """It replaces one with the same label, and counts from the players' marker."""
    fight = play.table.fight
    if fight and fight.seen.round:
        condition = replace(condition, place=fight.seen.turn, counted=fight.seen.round)
    combatant = play.table.get(who, Combatant)
    same = (folded(condition.label), condition.hidden)
    others = [other for other in combatant.conditions if (folded(other.label), other.hidden) != same]
    _store(play, combatant, (*others, condition))


def lift(play: Play, who: int, condition: Condition) -> None:
    combatant = play.table.get(who, Combatant)
    _store(play, combatant, tuple(other for other in combatant.conditions if other != condition))


def _store(play: Play, combatant: Combatant, conditions: tuple[Condition, ...]) -> None:
    play.put(combatant, conditions=conditions)
    play.game.recount(play, combatant.id)


def end(play: Play, who: int, condition: Condition) -> None:
    lift(play, who, condition)
    text = f"{mark(condition.label, 'accent')} ends for {play.table.combatants[who].mention}."
    play.log(text, secret=condition.hidden)


def end_where(play: Play, over: Callable[[Condition], bool]) -> None:
    for combatant in play.table.every(Combatant):
        for condition in filter(over, combatant.conditions):
            end(play, combatant.id, condition)


def count_rounds(play: Play) -> None:
    """The players' marker has moved: drop each count whose place it has reached in a later round."""
    table, fight = play.table, play.table.fight
    assert fight
    for combatant in [table.combatants[who] for who in table.roster if table.combatants[who].conditions]:
        here = fight.places.index(fight.seen.turn) if fight.seen.turn else 0
        counted_down = []
        for condition in combatant.conditions:
            reached = condition.place not in fight.places or here >= fight.places.index(condition.place)
            drops = fight.seen.round - condition.counted
            if not reached:
                drops -= 1
            if condition.rounds is not None and drops > 0:
                condition = replace(condition, rounds=condition.rounds - drops, counted=condition.counted + drops)
            counted_down.append(condition)
        if tuple(counted_down) != combatant.conditions:
            play.put(combatant, conditions=tuple(counted_down))
        for condition in counted_down:
            if condition.rounds is not None and condition.rounds <= 0:
                end(play, combatant.id, condition)


def lose_turn(play: Play, combatant: Combatant) -> bool:
    """Spend a condition that costs this turn, if there is one."""
    for condition in combatant.conditions:
        if condition.loses_turn:
            lift(play, combatant.id, condition)
            play.announce(f"{combatant.mention} loses a turn.", condition.source)
            return True
    return False


def described(condition: Condition, clock: int) -> str:
    if condition.rounds is not None:
        return f"{condition.label} {condition.rounds}"
    return condition.label if condition.ends_at is None else f"{condition.label} {condition.ends_at - clock} min"


class Mark(Action, frozen=True, kw_only=True):
    """Put a condition on combatants, for some rounds or until cleared."""

    verb = "condition"
    words = ("who", "text")
    prose = True

    who: tuple[Anyone, ...]
    text: str
    rounds: int | None = None
    hidden: bool = False

    def apply(self, play: Play) -> None:
        label = names.tidy(self.text)
        if self.rounds is not None:
            within(self.rounds, 1, MAX_ROUNDS, "The number of rounds")
        for who in self.who:
            impose(play, who, Condition(label=label, rounds=self.rounds, hidden=self.hidden))
            text = f"{play.table.combatants[who].mention} is marked {mark(label, 'accent')}."
            detail = f"for {counted(self.rounds, 'round')}" if self.rounds else ""
            play.log(text, detail, secret=self.hidden)


def _labelled(combatant: Combatant, text: str, hidden_only: bool = False) -> Condition:
    among = [(other.label, other) for other in combatant.conditions if other.hidden or not hidden_only]
    what = "hidden condition" if hidden_only else "condition"
    return pick(text, among, f"{what} on {combatant.name} called")


class Clear(Action, frozen=True, kw_only=True):
    """End a condition."""

    verb = "clear"
    words = ("who", "condition")
    prose = True

    who: Anyone
    condition: str

    def apply(self, play: Play) -> None:
        end(play, self.who, _labelled(play.table.get(self.who, Combatant), self.condition))


class Disclose(Action, frozen=True, kw_only=True):
    """Show a hidden condition to the players, or (hidden=yes) hide one."""

    verb = "disclose"
    words = ("who", "condition")
    prose = True

    who: Anyone
    condition: str
    hidden: bool = False

    def apply(self, play: Play) -> None:
        combatant = play.table.get(self.who, Combatant)
        old = _labelled(combatant, self.condition, hidden_only=not self.hidden)
        others = [other for other in combatant.conditions if folded(other.label) != folded(old.label)]
        play.put(combatant, conditions=(*others, replace(old, hidden=self.hidden)))
        if self.hidden:
            play.confide(f"{mark(old.label, 'accent')} on {combatant.mention} is hidden from the players.")
        else:
            play.announce(f"{combatant.mention} is marked {mark(old.label, 'accent')}.")
