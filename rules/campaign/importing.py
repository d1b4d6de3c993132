"""Taking in what was read from files, as one action."""

from rules.campaign import bestiary, encounters
from rules.campaign.encounters import Prepared
from rules.core.action import Action
from rules.core.play import Play
from rules.core.table import Character, Foe
from rules.shared import clock, roster
from rules.shared.house_rules import Rule
from rules.words import counted, listed


def tallied(characters: int = 0, foes: int = 0, prepared: int = 0) -> str:
    kinds = ((characters, "character"), (foes, "creature"), (prepared, "encounter"))
    return listed(counted(number, kind) for number, kind in kinds if number)


class Import(Action, frozen=True, kw_only=True):
    """Every name in it must be free already."""

    verb = "import"
    characters: tuple[Character, ...] = ()
    foes: tuple[Foe, ...] = ()
    encounters: tuple[Prepared, ...] = ()
    preset: str = ""

    def check_limits(self) -> None:
        """Each record was checked as it was read, and an export may hold more than can be typed."""

    def apply(self, play: Play) -> None:
        if self.preset:
            Rule(extras={"preset": self.preset}).apply(play)
        if self.characters:
            roster.join(play, *self.characters)
        bestiary.store(play, *self.foes)
        encounters.store_prepared(play, self.encounters)
        if self.characters:
            clock.advance(play, 0)
        if told := tallied(len(self.characters), len(self.foes), len(self.encounters)):
            play.confide(f"Imported {told}.")
