"""What foes do alike in every game: arriving, hiding, and losing health."""

from msgspec.structs import replace

from rules.core.action import Action, Enemy
from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Foe
from rules.refusal import Refusal, within
from rules.shared import names, roster, turns
from rules.shared.names import reveal
from rules.words import dotted, listed, mark

MAX_AT_ONCE = 200


def enter(play: Play, foe: Foe, count: int = 1, hidden: bool = False) -> list[Foe]:
    """Put copies of a foe on the table, and into the fight if there is one."""
    within(count, 1, MAX_AT_ONCE, "The number of foes")
    roster.require_room(len(play.table.roster) + count)
    name = names.tidy(foe.name)
    if hidden:
        given_names = names.hidden_names(play.table, name, count)
    else:
        given_names = names.visible_names(play.table).numbered(name, count)
    copies = []
    for given in given_names:
        true_name = name if hidden and given != name else ""
        copy = play.put(replace(foe, id=play.new_id()), name=given, hidden=hidden, true_name=true_name)
        play.change(roster=(*play.table.roster, copy.id))
        turns.seat(play, copy)
        copies.append(copy)
    if not hidden:
        names.make_way(play)
    who = listed(copy.mention for copy in copies) if count <= 4 else f"{copies[0].mention} to {copies[-1].mention}"
    if hidden:
        play.confide(f"{who} {'lies' if count == 1 else 'lie'} in wait.")
    else:
        play.announce(f"{who} {'appears' if count == 1 else 'appear'}.")
    return copies


def engage(play: Play, who: int) -> None:
    """A foe attacks or is attacked, which reveals it (T16)."""
    foe = play.table.get(who, Foe)
    if foe.out:
        raise Refusal(f"{foe.name} is already defeated.")
    reveal(play, foe)


def set_health(play: Play, foe: Foe, health: int) -> Foe:
    health = max(health, 0)
    return play.put(foe, health=health, state="active" if health else "defeated")


def hurt(play: Play, foe: Foe, amount: int, working: str = "") -> None:
    """Damage outside an attack roll. Players learn only how the foe looks."""
    after = set_health(play, foe, foe.health - amount)
    fall = f" and is {mark('defeated', 'good')}" if after.out and not foe.out else ""
    _report(play, foe, after, f"{foe.mention} takes {amount}{fall}.", working)


def heal(play: Play, foe: Foe, amount: int) -> None:
    after = set_health(play, foe, healed(foe.health, amount, foe.max_health))
    _report(play, foe, after, f"{foe.mention} regains {after.health - foe.health}.", "")


def healed(now: int, amount: int, most: int) -> int:
    """Healing stops at the maximum, but takes nothing from one whom the GM has set above it."""
    return max(now, min(now + amount, most))


def _report(play: Play, before: Foe, after: Foe, text: str, working: str) -> None:
    detail = dotted(working, f"health {before.health} → {after.health}")
    if after.looks == before.looks:
        play.confide(text, detail)
    else:
        play.announce(text, detail, public=Wording(f"{after.mention} is {after.looks}."))


class Hide(Action, frozen=True, kw_only=True):
    """Hide foes from the players, until revealed or (until_turn=yes) until their next turn."""

    verb = "hide"
    words = ("who",)

    who: tuple[Enemy, ...]
    until_turn: bool = False

    def apply(self, play: Play) -> None:
        for who in self.who:
            foe = play.table.get(who, Foe)
            if foe.hidden and foe.reveal_on_turn == self.until_turn:
                raise Refusal(f"{foe.name} is already hidden.")
            play.put(foe, hidden=True, reveal_on_turn=self.until_turn)
            until = " until that turn comes" if self.until_turn else ""
            play.confide(f"{foe.mention} is hidden from the players{until}.")


class Reveal(Action, frozen=True, kw_only=True):
    """Show hidden foes to the players."""

    verb = "reveal"
    words = ("who",)

    who: tuple[Enemy, ...]

    def apply(self, play: Play) -> None:
        chosen = [play.table.get(who, Foe) for who in self.who]
        for foe in chosen:
            if not foe.hidden:
                raise Refusal(f"{foe.name} is not hidden.")
        reveal(play, *chosen)
