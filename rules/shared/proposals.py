"""What a player proposes, which waits on a card of the GM's (T31)."""

from rules.core.action import Action
from rules.core.play import Play
from rules.core.table import Character, Option, Table
from rules.refusal import Refusal
from rules.shared import roster
from rules.shared.cards import CardKind, Reply

ACCEPT_OR_NOT = (Option("accept", "Accept"), Option("decline", "Decline"))


class RestProposal(CardKind, frozen=True, kw_only=True):
    options: tuple[Option, ...] = ACCEPT_OR_NOT

    def rest(self, table: Table) -> Action:
        raise NotImplementedError

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        if option.id == "accept":
            self.rest(play.table).apply(play)
        else:
            play.announce(f"The GM declines the rest that {play.table.get(self.target, Character).mention} proposed.")


def propose_rest(play: Play, card: RestProposal, length: str) -> None:
    """It takes the place of an earlier proposal."""
    character = play.table.get(card.target, Character)
    roster.require_present(character)
    if character.state == "dead":
        raise Refusal(f"{character.name} is dead and can do nothing.")
    play.withdraw(*(earlier.id for earlier in play.table.cards if isinstance(earlier, RestProposal)))
    play.leave(card)
    play.announce(f"{character.mention} proposes a rest, for the GM to accept.", length)
