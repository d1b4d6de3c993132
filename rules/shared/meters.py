"""Hurting a character and taking that back, in a game whose summary has meters that `set` can edit."""

from collections.abc import Iterable

from rules.core.log import Amount
from rules.core.play import Play
from rules.core.summary import Meter
from rules.core.table import Character
from rules.refusal import Refusal
from rules.shared.foe_health import healed
from rules.words import dotted, mark, spaced


def _move(play: Play, character: Character, meter: Meter, by: int) -> tuple[int, str]:
    """How far it went, and the arithmetic."""
    value = healed(meter.value, by, meter.most) if by > 0 else max(meter.value + by, 0)
    play.game.edit(play, character.id, {meter.key: value})
    play.game.recount(play, character.id)
    return value - meter.value, f"{meter.label} {meter.value} → {value}"


def suffer(play: Play, who: int, damage: int, cause: str) -> None:
    """The first meter is health."""
    character = play.table.get(who, Character)
    if not (meters := play.game.summary(play.table, character).meters):
        raise Refusal(f"{character.name} has no meter to take damage.")
    moved, working = _move(play, character, meters[0], -damage)
    play.record(Amount(who, meters[0].key, moved))
    state = play.table.combatants[who].state
    fate = f" and is {mark(spaced(state), 'bad')}" if state != character.state else ""
    play.announce(f"{character.mention} takes {damage}{fate}.", dotted(cause, working))


def give_back(play: Play, amount: Amount, among: Iterable[Meter]) -> str:
    character = play.table.get(amount.who, Character)
    for meter in among:
        if meter.key == amount.key:
            return _move(play, character, meter, -amount.points)[1]
    raise Refusal(f"That line changed the {spaced(amount.key)} of {character.name}, who has no such meter.")
