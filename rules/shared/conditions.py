"""Labels on combatants, what they do, and how they run out (T12, T13, T19)."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.action import Action, Advice, Anyone
from rules.core.log import Amount, Wording
from rules.core.play import GameRules, Play
from rules.core.table import Combatant, Condition, Fight, Foe, Table
from rules.refusal import within
from rules.shared import foe_health, names
from rules.words import MAX_NUMBER, counted, dotted, folded, mark, pick, signed

MAX_ROUNDS = 1000
MOST_ON_ROLLS = 30


def impose(play: Play, who: int, condition: Condition, *, by_gm: bool = False) -> None:
    """It counts from the players' marker. Of two with one label the longer stands, or else the GM's word (T19)."""
    condition = replace(condition, by_label=True)
    fight = play.table.fight
    if fight and fight.seen.round:
        condition = replace(condition, place=fight.seen.turn, counted=fight.seen.round)
    combatant = play.table.get(who, Combatant)
    old = bearing(combatant, condition.label, condition.hidden)
    if old and old.by_label and not by_gm and _outlasts(old, condition):
        condition = replace(old, effects=condition.effects or old.effects)
    elif play.watched:
        condition = replace(condition, id=play.new_id())
        play.record(Amount(who, condition=condition, replaced=old))
    _store(play, combatant, (*[other for other in combatant.conditions if other is not old], condition))


def take_back(play: Play, amount: Amount) -> bool:
    """Put back what was there before this condition, unless it has ended or another has taken its place."""
    combatant = play.table.combatants[amount.who]
    others = [one for one in combatant.conditions if not (amount.condition and one.id == amount.condition.id)]
    if len(others) == len(combatant.conditions):
        return False
    _store(play, combatant, (*others, amount.replaced) if amount.replaced else tuple(others))
    return True


def lost_turn_advice(game: GameRules, table: Table, who: int) -> Advice | None:
    combatant = table.get(who, Combatant)
    condition = turn_lost_to(game, table, combatant)
    return Advice(f"{combatant.name} is {condition.label}, and loses the turn.") if condition else None


def bearing(combatant: Combatant, label: str, hidden: bool) -> Condition | None:
    for one in combatant.conditions:
        if one.hidden == hidden and folded(one.label) == folded(label):
            return one
    return None


def _outlasts(old: Condition, new: Condition) -> bool:
    if new.rounds is not None:
        return old.rounds is None or old.rounds > new.rounds
    if new.ends_at is not None:
        return old.rounds is None and (old.ends_at is None or old.ends_at > new.ends_at)
    return False


def counting(combatant: Combatant) -> list[Condition]:
    """One label counts once, though it may be there both openly and hidden (T19)."""
    if len(combatant.conditions) < 2:
        return list(combatant.conditions)
    by_label: dict[str, Condition] = {}
    for condition in combatant.conditions:
        if not condition.hidden or folded(condition.label) not in by_label:
            by_label[folded(condition.label)] = condition
    return list(by_label.values())


def on_roll(roller: Combatant, against: Combatant | None = None) -> list[tuple[int, Condition]]:
    """What each adds to a roll. Where foes do not roll, a foe's penalty is the bonus of whoever rolls `against` it."""
    terms = [(one.rolls, one) for one in counting(roller) if one.rolls]
    if against:
        terms += [(-one.rolls, one) for one in counting(against) if one.rolls]
    return terms


def lift(play: Play, who: int, condition: Condition) -> None:
    combatant = play.table.get(who, Combatant)
    _store(play, combatant, tuple([other for other in combatant.conditions if other != condition]))


def _store(play: Play, combatant: Combatant, conditions: tuple[Condition, ...]) -> None:
    play.put(combatant, conditions=conditions)
    # Only an effect can change a stored number, such as armor.
    for condition in combatant.conditions + conditions:
        if condition.effects or condition.standing:
            play.game.recount(play, combatant.id)
            return


def end(play: Play, who: int, condition: Condition) -> None:
    lift(play, who, condition)
    if play.watched:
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
    for who in table.roster:
        for condition in table.combatants[who].conditions:
            if condition.rounds is not None and (condition.rounds <= 0 or _rounds_passed(fight, condition)):
                _count_down(play, fight, table.combatants[who])
                break


def _rounds_passed(fight: Fight, condition: Condition) -> int:
    """Since it was last counted."""
    passed = fight.seen.round - condition.counted
    if passed <= 0:
        return 0
    here = fight.places.index(fight.seen.turn) if fight.seen.turn else 0
    is_still_ahead = condition.place in fight.places and here < fight.places.index(condition.place)
    return passed - 1 if is_still_ahead else passed


def _count_down(play: Play, fight: Fight, bearer: Combatant) -> None:
    counted_down = []
    for condition in bearer.conditions:
        if condition.rounds is not None and (passed := _rounds_passed(fight, condition)):
            condition = replace(condition, rounds=condition.rounds - passed, counted=condition.counted + passed)
        counted_down.append(condition)
    play.put(bearer, conditions=tuple(counted_down))
    for condition in counted_down:
        if condition.rounds is not None and condition.rounds <= 0:
            end(play, bearer.id, condition)


def turn_lost_to(game: GameRules, table: Table, combatant: Combatant) -> Condition | None:
    for one in combatant.conditions:
        if one.loses_turn or game.costs_every_turn(table, one):
            return one
    return None


def deal_damage(play: Play, who: int) -> None:
    """The bearer's turn begins."""
    for condition in counting(play.table.combatants[who]):
        bearer = play.table.combatants[who]
        if not condition.damage or bearer.out:
            continue
        if isinstance(bearer, Foe):
            seen_cause = "" if condition.hidden else condition.label
            foe_health.hurt(play, bearer, condition.damage, condition.label, seen_cause=seen_cause)
        else:
            play.game.suffer(play, who, condition.damage, condition.source)


def spelled_out(condition: Condition) -> str:
    """What the GM has said that it does."""
    return dotted(
        f"{signed(condition.rolls)} on rolls" if condition.rolls else "",
        f"{condition.damage} damage each turn" if condition.damage else "",
        "loses turns" if condition.skips else "",
    )


def time_left(condition: Condition, clock: int) -> str:
    """Empty if it lasts until it is ended."""
    if condition.rounds is not None:
        return counted(condition.rounds, "round")
    if condition.ends_at is None:
        return ""
    minutes = condition.ends_at - clock
    return f"{minutes} min" if minutes < 120 else f"{minutes // 60} h"


def described(condition: Condition, clock: int) -> str:
    return dotted(condition.label, time_left(condition, clock))


class Mark(Action, frozen=True, kw_only=True):
    """Put a condition on combatants. It may change their rolls, deal damage each turn, or cost their turns."""

    verb = "condition"
    words = ("who", "text")
    prose = True

    who: tuple[Anyone, ...]
    text: str
    rounds: int | None = None
    hidden: bool = False
    rolls: int | None = None
    damage: int = 0
    skip: bool | None = None

    def apply(self, play: Play) -> None:
        label = names.tidy(self.text)
        if self.rounds is not None:
            within(self.rounds, 1, MAX_ROUNDS, "The number of rounds")
        condition = Condition(
            label=label,
            rounds=self.rounds,
            hidden=self.hidden,
            rolls=None
            if self.rolls is None
            else within(self.rolls, -MOST_ON_ROLLS, MOST_ON_ROLLS, "A change to rolls"),
            damage=within(self.damage, 0, MAX_NUMBER, "Damage"),
            skips=self.skip,
        )
        length = f"for {counted(self.rounds, 'round')}" if self.rounds else ""
        for who in self.who:
            impose(play, who, condition, by_gm=True)
            bearer = play.table.combatants[who]
            text, detail = (
                f"{bearer.mention} is now {mark(label, 'accent')}.",
                dotted(length, spelled_out(condition)),
            )
            if self.hidden:
                play.confide(text, detail)
            else:
                play.announce(text, detail, public=Wording(text, length) if isinstance(bearer, Foe) else None)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        """A label alone deals no damage, though the form fills some in for it."""
        usual = (one for who in self.who[:1] for one in game.usual_conditions(table, table.combatants[who]))
        damage = next((one.damage for one in usual if one.label == folded(self.text)), 0)
        return Advice(f"It deals no damage unless you add damage={damage}.") if damage and not self.damage else None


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
            play.announce(f"{combatant.mention} is now {mark(old.label, 'accent')}.")
