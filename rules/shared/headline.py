"""The one sentence that tells players what has just happened."""

from msgspec.structs import replace

from rules.core.log import Line
from rules.core.play import Play
from rules.core.table import Character, Foe, Headline
from rules.words import dotted

MOST_LINES = 8
"""Lines of one action that are told in its headline, or beneath it."""
MOST_IN_FRONT = 3
"""Results of an area attack that are told in the headline itself."""


def update(play: Play) -> None:
    """From the action's public lines. A new turn, or anything secret, leaves the old headline standing."""
    public = [line for line in play.lines if line.public]
    events = [line for line in public if line.kind != "turn"]
    if _is_of_several(play, events):
        told = events[:MOST_LINES]
        named = tuple(dict.fromkeys(who for line in told for who in line.about))
        play.change(headline=Headline("\n".join(line.public for line in told), "", named, False, _newcomer(play)))
    elif events:
        rolled = play.table.public_roll != play.before.public_roll
        if told := _of_one_die(play, events):
            text = " ".join(one.public for one in told[:MOST_IN_FRONT])
            if len(told) > MOST_IN_FRONT:
                text += f" And {len(told) - MOST_IN_FRONT} more."
            detail = dotted(told[0].public_detail, *(one.public for one in told[MOST_IN_FRONT:]))
        elif len(events) == 2:
            # A cause and what came of it.
            told = events
            text, detail = " ".join(one.public for one in told), dotted(*(one.public_detail for one in told))
        else:
            chief = _chief(events, rolled)
            told = [chief, *[other for other in events if other is not chief][:MOST_LINES]]
            text, detail = chief.public, dotted(chief.public_detail, *(other.public for other in told[1:]))
        about = dict.fromkeys(who for one in told for who in one.about)
        play.change(headline=Headline(text, detail, tuple(about), rolled, _newcomer(play)))
    elif public and play.table.headline:
        play.change(headline=replace(play.table.headline, newcomer=None))


def _is_of_several(play: Play, events: list[Line]) -> bool:
    """Several characters have rolled, or been given or dealt something. No one of them, and no die, leads."""
    subjects = {line.about[0] for line in events if line.about}
    return sum(isinstance(play.table.combatants.get(who), Character) for who in subjects) > 1


def _of_one_die(play: Play, events: list[Line]) -> list[Line]:
    """The lines of an area attack, whose one die was rolled against several. The turning points come first."""
    if len(play.rolls) < 2 or sum(1 for line in events if line.faces) != 1:
        return []
    first = next(place for place, line in enumerate(events) if line.faces)
    return sorted(events[first:], key=lambda line: line.kind != "story")


def _chief(events: list[Line], rolled: bool) -> Line:
    """The line of the die that is on show, or else the first turning point, or else the first line."""
    with_dice = [line for line in events if line.faces]
    if rolled and with_dice:
        return with_dice[-1]
    return next((line for line in events if line.kind == "story"), events[0])


def _newcomer(play: Play) -> int | None:
    in_sight = play.before.combatants.keys() - play.before.hidden_ids()
    arrived = (foe for foe in play.table.every(Foe) if not foe.hidden and foe.id not in in_sight)
    return next((foe.id for foe in arrived if foe.portrait), None)
