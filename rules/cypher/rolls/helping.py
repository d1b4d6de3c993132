"""Help that is given ahead of the roll (C9)."""

from rules.core.play import Play
from rules.core.table import Table
from rules.cypher.character import health
from rules.cypher.records import Character
from rules.refusal import Refusal
from rules.shared.helping import HelpAnother


def able_helpers(table: Table, character: Character) -> list[Character]:
    return [one for one in table.present(Character) if one.id != character.id and one.state != "debilitated"]


def promised(table: Table, character: Character) -> Character | None:
    """Whoever has spent an action on this character's next roll, and can still help."""
    if character.helped_by is None:
        return None
    return next((one for one in able_helpers(table, character) if one.id == character.helped_by), None)


def lapse(play: Play) -> None:
    for character in play.table.every(Character):
        if character.helped_by:
            play.put(character, helped_by=None)


class Help(HelpAnother, frozen=True):
    """A character spends their action to help with another's next roll."""

    def aid(self, play: Play) -> str:
        health.able(play.table, self.who)
        other = play.table.get(self.other, Character)
        if first := promised(play.table, other):
            raise Refusal(f"{first.name} is already helping {other.name}.")
        play.put(other, helped_by=self.who)
        return "on the next roll"
