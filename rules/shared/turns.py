"""The order and its two markers, the GM's and the players' (T9, T10, T16)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.action import Action, Advice
from rules.core.log import LineKind, Wording
from rules.core.play import Play
from rules.core.table import FOES_PLACE, Combatant, Condition, Foe, Marker, Table
from rules.shared import clock, conditions
from rules.shared.names import reveal

ROUNDS_A_MINUTE = 10
MOST_ROUNDS_PASSED = 10
"""By one *next*, while everyone loses their turns."""
IS_UP = Wording("is up")


def following(table: Table, marker: Marker) -> Iterator[tuple[Combatant, Marker]]:
    """Those who can take a turn, once round the order from `marker`."""
    passed: set[int] = set()
    while (found := _next_up(table, marker)) and found[0].id not in passed:
        yield found
        passed.add(found[0].id)
        marker = found[1]


def _next_up(table: Table, marker: Marker) -> tuple[Combatant, Marker] | None:
    assert table.fight
    places, round_ = table.fight.places, marker.round
    place = places.index(marker.turn) if marker.turn in places else -1
    for _ in places:
        place += 1
        if place == len(places):
            place, round_ = 0, round_ + 1
        combatant = table.combatants.get(places[place])
        if combatant and not (combatant.out or combatant.absent):
            return combatant, Marker(round_, combatant.id)
    return None


def advance(play: Play) -> bool:
    """Move the marker on, past those who lose their turn or fall as it begins. False if nobody can take one."""
    assert play.table.fight
    found = _next_up(play.table, play.table.fight.marker)
    if found and not found[0].conditions:
        hand_over(play, found[1])
        return True
    if not found or not (_has_a_turn_coming(play, found[0]) or _anyone_has_a_turn_coming(play)):
        return False
    passed = 0
    while found and passed < MOST_ROUNDS_PASSED * len(play.table.fight.places):
        combatant, marker = found
        lost_to = conditions.turn_lost_to(play.game, play.table, combatant) if combatant.conditions else None
        hand_over(play, marker, lost_to)
        if not (lost_to or play.table.combatants[combatant.id].out):
            break
        found, passed = _next_up(play.table, play.table.fight.marker), passed + 1
    return True


def _anyone_has_a_turn_coming(play: Play) -> bool:
    assert play.table.fight
    return any(_has_a_turn_coming(play, one) for one, _ in following(play.table, play.table.fight.marker))


def _has_a_turn_coming(play: Play, combatant: Combatant) -> bool:
    for one in combatant.conditions:
        if one.rounds is None and not one.loses_turn and play.game.costs_every_turn(play.table, one):
            return False
    return True


def hand_over(play: Play, marker: Marker, lost_to: Condition | None = None) -> None:
    fight = play.table.fight
    assert fight and marker.turn
    new_round = marker.round != fight.marker.round or fight.marker.turn is None
    if new_round and play.watched:
        play.confide(f"Round {marker.round}", kind="round")
    combatant = play.table.combatants[marker.turn]
    in_sight = not (combatant.hidden or combatant.absent)
    moved_on = replace(
        fight,
        marker=marker,
        seen=marker if in_sight else fight.seen,
        acted=() if new_round else _with(fight.acted, fight.marker.turn),
        begun=fight.begun if marker.turn in fight.begun else (*fight.begun, marker.turn),
    )
    play.table = replace(play.table, fight=moved_on)
    what = Wording("loses a turn", lost_to.source) if lost_to else IS_UP
    if in_sight and marker != fight.seen:
        moved = True
        if play.watched:
            _tell_players(play, fight.seen, what)
    else:
        if isinstance(combatant, Foe) and combatant.reveal_on_turn and not lost_to:
            reveal(play, combatant)
            combatant = play.table.combatants[marker.turn]
        if combatant.hidden or marker == fight.seen:
            play.confide(f"{combatant.mention} {what.text}.", what.detail, kind="turn")
        moved = _move_players_marker(play, what)
    if lost_to and lost_to.loses_turn:
        conditions.lift(play, combatant.id, lost_to)
    # Before the rounds are counted, so that a condition of three rounds always deals its damage three times.
    if combatant.conditions:
        conditions.deal_damage(play, combatant.id)
    if moved:
        count_time(play)


def mark_acted(play: Play, who: int) -> None:
    if play.table.fight and play.table.round:
        play.change_fight(acted=_with(play.table.fight.acted, who))


def update_turn_state(play: Play, actor: int | None) -> None:
    """After every action. `actor` is the one whose action for the turn it was (T28)."""
    before, fight = play.before.fight, play.table.fight
    if not (before and fight and fight.marker.round):
        return
    if _has_caught_up(play) and actor == fight.seen.turn:
        play.change_fight(turn_state="acted")
    elif fight.seen != before.seen or (fight.turn_state == "ended" and fight.marker == fight.seen):
        play.change_fight(turn_state="open")
    elif actor == fight.seen.turn and fight.turn_state == "open":
        play.change_fight(turn_state="acted")


def act_again(play: Play, who: int) -> None:
    fight = play.table.fight
    if fight and fight.seen.turn == who and fight.turn_state == "acted":
        play.change_fight(turn_state="open")


def warning(table: Table, action: Action) -> str:
    """Acting out of turn and acting twice are allowed, after saying so (T29)."""
    actor, fight = table.combatants.get(action.spends_turn_of or 0), table.fight
    if not (actor and fight and table.round):
        return ""
    if actor.id != fight.marker.turn or (actor.id == fight.seen.turn and fight.turn_state == "ended"):
        return "" if action.is_a_reaction else f"It is not {actor.name}’s turn."
    has_acted = actor.id == fight.seen.turn and fight.turn_state == "acted"
    return f"{actor.name} has already acted this turn." if has_acted else ""


def no_time_to_rest(table: Table, what: str, minutes: int) -> Advice | None:
    if not (table.fight and minutes):
        return None
    return Advice(
        f"{what} takes {clock.duration(minutes)}, which does not fit a fight.", confirm=True, anyway="Rest anyway"
    )


def _with(ids: tuple[int, ...], who: int | None) -> tuple[int, ...]:
    return ids if who is None or who in ids else (*ids, who)


def sync_players(play: Play) -> None:
    """Move the players' marker if it should move. All that counts rounds follows it, so hidden turns leave no trace."""
    if _move_players_marker(play, IS_UP) or _has_caught_up(play):
        count_time(play)


def reveal_before_roll(play: Play, *foes: Foe) -> None:
    """If one of them is up, the players' marker goes there now, so that what follows belongs to that turn."""
    if any(foe.hidden for foe in foes):
        reveal(play, *foes)
        _move_players_marker(play, IS_UP)


def _has_caught_up(play: Play) -> bool:
    """In this action the players' marker has moved, and the GM's has not."""
    before, fight = play.before.fight, play.table.fight
    return bool(before and fight and fight.marker == before.marker and fight.seen != before.seen)


def _move_players_marker(play: Play, what: Wording) -> bool:
    table, fight = play.table, play.table.fight
    if not fight or not fight.marker.round:
        return False
    active, shown = table.active, table.combatants.get(fight.seen.turn or 0)
    if active and not active.hidden:
        seen = fight.marker
    elif shown and not (shown.hidden or shown.absent):
        return False
    else:
        start = Marker(fight.seen.round or 1, fight.seen.turn)
        seen = next((marker for other, marker in following(table, start) if not other.hidden), start)
        what = IS_UP
    if seen == fight.seen:
        return False
    play.change_fight(seen=seen)
    _tell_players(play, fight.seen, what)
    return True


def _tell_players(play: Play, before: Marker, what: Wording) -> None:
    """Their marker has moved on from `before`."""
    fight = play.table.fight
    assert fight
    seen = fight.seen
    if seen.turn:
        one = play.table.combatants[seen.turn]
        is_down = what is IS_UP and one.side == "pc" and not play.game.can_act(one)
        told = f"{one.mention} {'has the turn, but is down' if is_down else what.text}."
        text = told if seen == fight.marker else f"For the players, {told}"
        heading = f"Round {seen.round}: " if seen.round != before.round else ""
        kind: LineKind = "turn" if what is IS_UP else "event"
        play.announce(text, what.detail, public=Wording(heading + told, what.detail), kind=kind)


def count_time(play: Play) -> None:
    """The players' marker has moved."""
    for combatant in play.table.combatants.values():
        if combatant.conditions:
            conditions.count_rounds(play)
            break
    fight = play.table.fight
    assert fight
    minutes = (fight.seen.round - 1) // ROUNDS_A_MINUTE - fight.minutes
    if minutes > 0:
        play.change_fight(minutes=fight.minutes + minutes)
        clock.advance(play, minutes)


def vacate(play: Play) -> None:
    """Someone has left; if it was their turn, that acts like *next*."""
    if play.table.round and play.table.active is None:
        advance(play)


def seat(play: Play, newcomer: Combatant) -> None:
    """Find a place in a running fight. The marker stays where it is."""
    fight = play.table.fight
    if not fight or not fight.marker.round:
        return
    if newcomer.id == fight.marker.turn:
        return
    places = [who for who in fight.places if who != newcomer.id]
    if newcomer.side == "pc":
        place = len(places)
    elif newcomer.side == "ally":
        place = _before_the_foes(play.table, places)
    else:
        place = _after_the_foes(play.table, places, newcomer.hidden)
    places.insert(place, newcomer.id)
    play.change_fight(places=tuple(places))


def _places_of_foes(table: Table, places: list[int], hidden_too: bool) -> list[int]:
    """Where a hidden foe stands must not decide where someone visible appears among the visible."""
    seated = (table.combatants.get(who) for who in places)
    return [place for place, one in enumerate(seated) if one and one.side == "foe" and (hidden_too or not one.hidden)]


def _before_the_foes(table: Table, places: list[int]) -> int:
    return min([places.index(FOES_PLACE), *_places_of_foes(table, places, hidden_too=False)])


def _after_the_foes(table: Table, places: list[int], hidden: bool) -> int:
    place = max(_places_of_foes(table, places, hidden), default=places.index(FOES_PLACE)) + 1
    while place < len(places) and ((other := table.combatants.get(places[place])) is None or other.hidden):
        place += 1
    return place
