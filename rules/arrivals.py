"""Taking in what was read from files, as one action."""

from rules import bestiary, clock, encounters, roster
from rules.action import Action
from rules.encounters import Prepared
from rules.play import Play
from rules.switches import Rule
from rules.table import Character, Encounter, Foe, Group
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

    def apply(self, play: Play) -> None:
        if self.preset:
            Rule(extras={"preset": self.preset}).apply(play)
        for character in self.characters:
            roster.join(play, character)
        bestiary.store(play, *self.foes)
        for one in self.encounters:
            groups = [
                Group(entry=encounters.entry_id(play, group.foe), count=group.count, hidden=group.hidden)
                for group in one.groups
            ]
            encounters.store(play, Encounter(name=one.name, note=one.note, groups=tuple(groups)))
        if self.characters:
            clock.advance(play, 0)
        if told := tallied(len(self.characters), len(self.foes), len(self.encounters)):
            play.confide(f"Imported {told}.")
