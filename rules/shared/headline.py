"""The one sentence that tells players what has just happened."""

from msgspec.structs import replace

from rules.core.log import Line
from rules.core.play import Play
from rules.core.table import Foe, Headline


def update(play: Play) -> None:
    """From the action's public lines. A new turn, or anything secret, leaves the old headline standing."""
    public = [line for line in play.lines if line.public]
    events = [line for line in public if line.kind != "turn"]
    if events:
        rolled = play.table.public_roll != play.before.public_roll
        line = _chief(events, rolled)
        play.change(headline=Headline(line.public, line.public_detail, line.about, rolled, _newcomer(play)))
    elif public and play.table.headline:
        play.change(headline=replace(play.table.headline, newcomer=None))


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
