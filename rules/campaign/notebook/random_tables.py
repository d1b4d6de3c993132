"""Random tables: the campaign's own, over those that come with the game (T23)."""

from msgspec.structs import replace

from rules.campaign.notebook import shelves
from rules.core.action import Action
from rules.core.limits import check_values
from rules.core.notebook import RandomTable
from rules.core.play import GameRules, Play
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared import links
from rules.words import counted, dotted, mark

MAX_TABLES = 2000
MAX_PASTED = 500_000
"""Characters."""


def every(game: GameRules, table: Table) -> list[RandomTable]:
    """A stock table has no id, and gives way to an own one of its name."""
    own = sorted(table.random_tables.values(), key=lambda one: links.key(one.name))
    taken = {links.key(one.name) for one in own}
    return own + [one for one in game.stock_tables() if links.key(one.name) not in taken]


def named(game: GameRules, table: Table, name: str) -> RandomTable:
    return shelves.named(every(game, table), name, "table")


def made(name: str, rows: str, die: str = "") -> RandomTable:
    """From rows as they are typed or pasted. It is in no campaign yet."""
    from rules.campaign.notebook.table_reading import text

    read = text.read(rows, die)
    return RandomTable(name=shelves.linkable_name(name), die=read.die, rows=read.rows)


def store(play: Play, *kept: RandomTable) -> None:
    play.change(random_tables=shelves.with_stored(play, play.table.random_tables, kept, "table", MAX_TABLES))


class WriteTable(Action, frozen=True, kw_only=True):
    """Make or change a random table: rows="1-3 Rain|4-6 Sun", or without ranges one number a row."""

    verb = "table"
    words = ("table",)

    table: str
    rows: str | None = None
    die: str | None = None
    name: str | None = None
    remove: bool = False

    def check_limits(self) -> None:
        """Each row is checked once it has been read, as pasted text may have any kind of line end."""
        check_values((self.table, self.die, self.name))
        if self.rows and len(self.rows) > MAX_PASTED:
            raise Refusal(f"A table can have at most {MAX_PASTED:,} characters, and this one has {len(self.rows):,}.")

    def apply(self, play: Play) -> None:
        if self.remove:
            _remove(play, named(play.game, play.table, self.table))
            return
        if self.rows is not None:
            old = shelves.exactly(every(play.game, play.table), self.table)
            new = replace(made(old.name if old else self.table, self.rows, self.die or ""), id=old.id if old else 0)
        elif self.die is None and self.name is None:
            raise Refusal('Give the table its rows, as rows="1-3 Rain|4-6 Sun".')
        else:
            new = old = named(play.game, play.table, self.table)
            if self.die is not None:
                from rules.campaign.notebook import table_rows

                new = replace(made(old.name, table_rows.written(old.rows), self.die), id=old.id)
        if self.name is not None:
            new = replace(new, name=shelves.linkable_name(self.name))
        store(play, new)
        figures = dotted(new.die, counted(len(new.rows), "row"))
        play.confide(f"The table {mark(new.name, 'name')} is {'changed' if new.id else 'written'}.", figures)


def _remove(play: Play, gone: RandomTable) -> None:
    if not gone.id:
        raise Refusal(f"{gone.name} comes with gmdesk, and cannot be removed.")
    play.change(random_tables=shelves.without(play.table.random_tables, gone))
    play.confide(f"The table {mark(gone.name, 'name')} is removed.")
