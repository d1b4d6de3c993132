"""What foes do alike in every game: arriving, hiding and fleeing."""

from msgspec.structs import replace

from rules.core.action import Action, Enemy
from rules.core.play import GameRules, Play
from rules.core.table import Foe, Option, Table
from rules.refusal import Refusal, within
from rules.shared import names, roster, turns
from rules.shared.cards import CardKind, Reply
from rules.shared.names import reveal
from rules.words import first_few, listed, mark

MAX_AT_ONCE = 200


def enter(play: Play, foe: Foe, count: int = 1, hidden: bool = False, distance: str = "") -> None:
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
        play.game.arrive(play, copy.id, distance)
        turns.seat(play, copy)
        copies.append(copy)
    if not hidden:
        names.make_way(play)
    who = listed(copy.mention for copy in copies) if count <= 4 else f"{copies[0].mention} to {copies[-1].mention}"
    how_named = "" if hidden else names.how_named(name, given_names[0])
    if hidden:
        play.confide(f"{who} {'lies' if count == 1 else 'lie'} in wait.")
    elif foe.side == "ally":
        play.announce(f"{who} {'stands' if count == 1 else 'stand'} with the party.", how_named)
    else:
        play.announce(f"{who} {'appears' if count == 1 else 'appear'}.", how_named)


def require_standing(foe: Foe) -> None:
    if foe.state == "fled":
        raise Refusal(f"{foe.name} has fled.")
    if foe.out:
        raise Refusal(f"{foe.name} is already defeated.")


def engage(play: Play, who: int) -> Foe:
    """A foe attacks or is attacked, which reveals it (T16)."""
    foe = play.table.get(who, Foe)
    if foe.side == "ally":
        raise Refusal(f"{foe.name} is an ally: make it a foe first.")
    require_standing(foe)
    turns.reveal_before_roll(play, foe)
    return play.table.get(who, Foe)


def engage_ally(play: Play, who: int) -> Foe:
    ally = play.table.get(who, Foe)
    if ally.side != "ally":
        raise Refusal(f"{ally.name} is neither a character nor an ally.")
    require_standing(ally)
    turns.reveal_before_roll(play, ally)
    return play.table.get(who, Foe)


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


class RevealCard(CardKind, frozen=True, kw_only=True, tag="reveal"):
    """For the GM, when the ground that hidden foes stand on is uncovered (M4)."""

    prompt: str = "Someone hidden stands on the ground that was uncovered."
    foes: tuple[int, ...]

    def _still_hidden(self, table: Table) -> list[Foe]:
        return [foe for foe in table.every(Foe) if foe.hidden and foe.id in self.foes]

    def applies(self, table: Table) -> bool:
        return bool(self._still_hidden(table))

    def open_options(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        return (Option("reveal", f"Reveal {first_few([foe.name for foe in self._still_hidden(table)], 3)}"),)

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        reveal(play, *self._still_hidden(play.table))


class Flee(Action, frozen=True, kw_only=True):
    """Foes or allies run from the fight, or with back=yes return to it."""

    verb = "flee"
    words = ("who",)
    who: tuple[Enemy, ...]
    back: bool = False

    def apply(self, play: Play) -> None:
        for who in self.who:
            foe = play.table.get(who, Foe)
            if self.back and foe.state != "fled":
                raise Refusal(f"{foe.name} has not fled.")
            if self.back:
                play.put(foe, state="active")
                play.announce(f"{foe.mention} comes back.", kind="story")
            else:
                require_standing(foe)
                play.put(foe, state="fled")
                play.announce(f"{foe.mention} {mark('flees', 'accent')}.", kind="story")

    @property
    def label(self) -> str:
        return "return" if self.back else "flight"
