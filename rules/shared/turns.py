"""The order and its two markers, the GM's and the players' (T9, T10, T16)."""

from collections.abc import Iterator

from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import FOES_PLACE, Character, Combatant, Fight, Foe, Marker, Table
from rules.shared import clock, conditions
from rules.shared.names import reveal

ROUNDS_A_MINUTE = 10


def following(table: Table, marker: Marker) -> Iterator[tuple[Combatant, Marker]]:
    """Those who can take a turn, once round the order from `marker`."""
    assert table.fight
    places = table.fight.places
    start = places.index(marker.turn) + 1 if marker.turn in places else 0
    for step in range(start, start + len(places)):
        combatant = table.combatants.get(places[step % len(places)])
        if combatant and not (combatant.out or combatant.absent):
            yield combatant, Marker(marker.round + step // len(places), combatant.id)


def advance(play: Play) -> bool:
    """Move the marker on, unless nobody can take a turn."""
    assert play.table.fight
    marker = play.table.fight.marker
    while found := next(following(play.table, marker), None):
        combatant, marker = found
        if not conditions.lose_turn(play, combatant):
            hand_over(play, marker)
            return True
    return False


def hand_over(play: Play, marker: Marker) -> None:
    fight = play.table.fight
    assert fight and marker.turn
    new_round = marker.round != fight.marker.round or fight.marker.turn is None
    if new_round:
        play.confide(f"Round {marker.round}", kind="round")
    play.change_fight(
        marker=marker,
        acted=() if new_round else _with(fight.acted, fight.marker.turn),
        begun=_with(fight.begun, marker.turn),
    )
    combatant = play.table.combatants[marker.turn]
    if isinstance(combatant, Foe) and combatant.reveal_on_turn:
        reveal(play, combatant)
        combatant = play.table.combatants[marker.turn]
    if combatant.hidden or marker == fight.seen:
        play.confide(f"{combatant.mention} is up.", kind="turn")
    sync_players(play)


def mark_acted(play: Play, who: int) -> None:
    if play.table.fight and play.table.round:
        play.change_fight(acted=_with(play.table.fight.acted, who))


def _with(ids: tuple[int, ...], who: int | None) -> tuple[int, ...]:
    return ids if who is None or who in ids else (*ids, who)


def sync_players(play: Play) -> None:
    """Move the players' marker if it should move. All that counts rounds follows it, so hidden turns leave no trace."""
    table, fight = play.table, play.table.fight
    if not fight or not fight.marker.round:
        return
    active, shown = table.active, table.combatants.get(fight.seen.turn or 0)
    if active and not active.hidden:
        seen = fight.marker
    elif shown and not (shown.hidden or shown.absent):
        return
    else:
        start = Marker(fight.seen.round or 1, fight.seen.turn)
        seen = next((marker for other, marker in following(table, start) if not other.hidden), start)
    if seen == fight.seen:
        return
    play.change_fight(seen=seen)
    if seen.turn and seen.turn != (fight.seen.turn if seen.round == fight.seen.round else None):
        told = f"{table.combatants[seen.turn].mention} is up."
        text = told if seen == fight.marker else f"For the players, {told}"
        heading = f"Round {seen.round}: " if seen.round != fight.seen.round else ""
        play.announce(text, public=Wording(heading + told), kind="turn")
    conditions.count_rounds(play)
    minutes = (seen.round - 1) // ROUNDS_A_MINUTE - fight.minutes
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
    place = len(places) if isinstance(newcomer, Character) else _after_the_foes(play.table, fight, newcomer.hidden)
    places.insert(place, newcomer.id)
    play.change_fight(places=tuple(places))


def _after_the_foes(table: Table, fight: Fight, hidden: bool) -> int:
    seated = [table.combatants.get(who) for who in fight.places]
    # Where a hidden foe stands must not decide where a visible one appears among the visible.
    foes = [place for place, foe in enumerate(seated) if isinstance(foe, Foe) and (hidden or not foe.hidden)]
    place = (foes[-1] if foes else fight.places.index(FOES_PLACE)) + 1
    while place < len(seated) and ((other := seated[place]) is None or other.hidden):
        place += 1
    return place
