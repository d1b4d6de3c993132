"""Copying an entry of the GM's library into the campaign."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from rules.campaign.notebook import random_tables
from rules.core.action import Action, Pc
from rules.core.log import Wording
from rules.core.notebook import RandomTable
from rules.core.play import GameRules, Play
from rules.core.table import Character
from rules.cypher import finding
from rules.cypher.catalogue import Ability, Catalogue
from rules.cypher.character import tiers
from rules.cypher.character.creation import Learn, catalogue_of
from rules.cypher.library import Library, LibraryItem, LibraryTable, library_of
from rules.refusal import Refusal
from rules.shared.belongings import items
from rules.words import counted, dotted, find, listed, mark, slug

Kind = Literal["ability", "cypher", "artifact", "equipment", "table"]
Entry = Ability | LibraryItem | LibraryTable


def items_of(game: GameRules) -> list[LibraryItem]:
    """A cypher of our own takes the place of one of its name."""
    findable = {slug(cypher.name): cypher for cypher in finding.findable(game)}
    return [
        replace(thing, item=findable.get(slug(thing.name), thing.item)) if thing.kind == "cypher" else thing
        for thing in library_of(game).items
    ]


def entries(game: GameRules) -> Iterator[tuple[Kind, Entry]]:
    library = library_of(game)
    for ability in tiers.with_library(catalogue_of(game), library).abilities:
        yield "ability", ability
    for thing in items_of(game):
        yield thing.kind, thing
    for table in library.tables:
        yield "table", table


class TakeFromLibrary(Action, frozen=True, kw_only=True):
    """Give a character (to=WHO) an ability or an item of your library, or take one of its tables into the campaign."""

    verb = "library"
    words = ("title",)
    prose = True

    title: str
    to: Pc | None = None
    kind: Kind | None = None
    unidentified: bool = False

    def apply(self, play: Play) -> None:
        entry = self._entry(play.game)
        if self.unidentified and not isinstance(entry, LibraryItem):
            raise Refusal(f"Only an item can be unidentified, and {entry.name} is not one.")
        if isinstance(entry, LibraryTable):
            if self.to is not None:
                raise Refusal(f"{entry.name} is a table, which goes to the campaign: leave out to=.")
            _take_table(play, entry)
        elif self.to is None:
            raise Refusal(f"Say who gets {entry.name}, as to=NAME.")
        elif isinstance(entry, Ability):
            Learn(who=self.to, ability=entry.name, own=Catalogue(abilities=(entry,))).apply(play)
        else:
            self._give(play, play.table.get(self.to, Character), entry)

    def _entry(self, game: GameRules) -> Entry:
        among = [(kind, entry) for kind, entry in entries(game) if self.kind in (None, kind)]
        kinds = [f"kind={kind}" for kind, entry in among if slug(entry.name) == slug(self.title)]
        if len(kinds) > 1:
            raise Refusal(f"Several entries are called “{self.title}”: add {listed(kinds, 'or')}.")
        if found := find(self.title, ((entry.name, entry) for _, entry in among)):
            return found
        if library_of(game) == Library():
            raise Refusal("There is no library yet: import your CSRD.json first.")
        raise Refusal(f"The library has no {self.kind or 'entry'} called “{self.title}”: search for it on its page.")

    def _give(self, play: Play, character: Character, thing: LibraryItem) -> None:
        item = replace(items.with_level_rolled(play, thing.item), unidentified=self.unidentified)
        item = items.receive(play, character.id, item)
        detail = f"level {item.level}" if item.level else ""
        public = Wording(f"{character.mention} gains {item.told}.")
        play.announce(f"{character.mention} gains {item.name}.", detail, public=public)

    @property
    def label(self) -> str:
        return "library entry"


def _take_table(play: Play, table: LibraryTable) -> None:
    if table.fault:
        raise Refusal(f"{table.name} cannot be drawn from as it stands. {table.fault} Mend it on the Library page.")
    random_tables.store(play, RandomTable(name=table.name, die=table.die, rows=table.rows))
    figures = dotted(table.die, counted(len(table.rows), "row"))
    play.confide(f"The table {mark(table.name, 'name')} is taken from the library.", figures)
