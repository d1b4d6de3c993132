"""What each player is told of their own character (T30). It is stored, so an undo and a restart agree with it."""

from collections.abc import Iterable

from rules.core.play import Play
from rules.core.table import Character, Told

USUALLY_KEPT, KEPT_BETWEEN_TURNS, MOST_AT_ONCE = 2, 4, 12
"""Lines, beside that of the latest roll."""


def concerns(play: Play, characters: Iterable[int]) -> None:
    """The line just written bears on these too, though it does not name them."""
    if play.lines and play.lines[-1].public:
        play.amend_last_line(about=tuple(dict.fromkeys((*play.lines[-1].about, *characters))))


def update(play: Play) -> None:
    before, after = play.before.fight, play.table.fight
    passes_the_turn = bool(after and (not before or before.seen != after.seen))
    fresh: dict[int, list[Told]] = {}
    for place, line in enumerate(play.lines):
        if not line.public or (line.kind == "turn" and passes_the_turn):
            continue
        for who in line.about:
            if isinstance(play.table.combatants.get(who), Character):
                # A roll is that of the first one whom its line names.
                roll = play.public_rolls.get(place) if who == line.about[0] else None
                dice, serial = (roll.dice, roll.serial) if roll else ((), 0)
                fresh.setdefault(who, []).append(Told(line.public, line.public_detail, line.about, dice, serial))
    if fresh:
        old = play.table.own_news
        play.change(own_news=old | {who: _joined(play, who, lines) for who, lines in fresh.items()})


def _joined(play: Play, who: int, fresh: list[Told]) -> tuple[Told, ...]:
    """A roll starts afresh, unless it is one of several blows between turns. Otherwise older lines make room."""
    old, fight = play.table.own_news.get(who, ()), play.before.fight
    is_between_turns = bool(fight and fight.seen.turn not in (None, who))
    kept = KEPT_BETWEEN_TURNS if is_between_turns else USUALLY_KEPT
    if any(told.dice for told in fresh):
        earlier = old[max(len(old) + len(fresh) - kept, 0) :] if is_between_turns else ()
        return (*earlier, *fresh[-MOST_AT_ONCE:])
    rolled = next((told for told in reversed(old) if told.dice), None)
    others = [told for told in old if told is not rolled]
    staying = others[max(len(others) + len(fresh) - kept, 0) :]
    return (*(told for told in old if told is rolled or any(told is one for one in staying)), *fresh[-MOST_AT_ONCE:])
