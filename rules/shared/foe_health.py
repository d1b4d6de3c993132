"""The health of foes and allies."""

from rules.core.log import Amount, Wording
from rules.core.play import Play
from rules.core.table import Foe
from rules.words import dotted, mark


def set_health(play: Play, foe: Foe, health: int) -> Foe:
    health = max(health, 0)
    if play.watched:
        play.record(Amount(foe.id, "health", health - foe.health))
    return play.put(foe, health=health, state=foe.state_at(health))


def hurt(play: Play, foe: Foe, amount: int, working: str = "", *, seen_cause: str = "") -> None:
    """Damage outside an attack roll. Players learn only how the foe looks, and any cause that they can see."""
    after = set_health(play, foe, foe.health - amount)
    if not play.watched:
        return
    fall = (
        f" and is {mark('defeated', 'good' if foe.side == 'foe' else 'bad')}" if foe.health and not after.health else ""
    )
    public = f"{foe.mention} takes damage from {mark(seen_cause, 'accent')} and is {after.looks}." if seen_cause else ""
    _report(play, foe, after, f"{foe.mention} takes {amount}{fall}.", working, public)


def heal(play: Play, foe: Foe, amount: int) -> None:
    after = set_health(play, foe, healed(foe.health, amount, foe.max_health))
    _report(play, foe, after, f"{foe.mention} regains {after.health - foe.health}.", "")


def healed(now: int, amount: int, most: int) -> int:
    """Healing stops at the maximum, but takes nothing from one whom the GM has set above it."""
    return max(now, min(now + amount, most))


def _report(play: Play, before: Foe, after: Foe, text: str, working: str, public: str = "") -> None:
    detail = dotted(working, f"health {before.health} → {after.health}")
    if public or after.looks != before.looks:
        play.announce(text, detail, public=Wording(public or f"{after.mention} is {after.looks}."))
    else:
        play.confide(text, detail)
