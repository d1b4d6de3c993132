"""Random tables: the campaign's own, over those that come with the game, and drawing from them (T23)."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign.notebook import shelves, table_rows
from rules.core.action import Action
from rules.core.limits import MAX_TEXT, check_values
from rules.core.log import Wording
from rules.core.notebook import RandomTable
from rules.core.play import GameRules, Play
from rules.core.table import Roll, Table
from rules.dice import notation, rolling
from rules.dice.faces import MAX_DICE, Die, told
from rules.refusal import Refusal
from rules.shared import links
from rules.text import link_marks, secrets
from rules.words import counted, dotted, mark, shortened

MAX_TABLES = 2000
MAX_DEPTH = 20
MAX_PASTED = 500_000
"""Characters."""
COMPLICATIONS = "Complications"
"""The table that a complication or an intrusion offers to draw from."""

_ROLL_OR_LINK = re.compile(f"{table_rows.ROLL.pattern}|{link_marks.WIKI.pattern}")
_FILLED = re.compile("\ufde0([0-9]+)\ufde1")


def every(game: GameRules, table: Table) -> list[RandomTable]:
    """A stock table has no id, and gives way to an own one of its name."""
    own = sorted(table.random_tables.values(), key=lambda one: links.key(one.name))
    taken = {links.key(one.name) for one in own}
    return own + [one for one in game.stock_tables() if links.key(one.name) not in taken]


def named(game: GameRules, table: Table, name: str) -> RandomTable:
    return shelves.named(every(game, table), name, "table")


def made(name: str, rows: str, die: str = "") -> RandomTable:
    """From rows as they are typed or pasted. It is in no campaign yet."""
    die, read = table_rows.read(rows, die)
    return RandomTable(name=shelves.linkable_name(name), die=die, rows=read)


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


class Drawn(NamedTuple):
    text: str
    for_players: str


class Drawing:
    """One draw, with all the rolls and further draws that its rows ask for."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._tables = {links.key(one.name): one for one in every(play.game, play.table)}
        self._rolls = 0
        self.dice: list[Die] = []

    def draw(self, table: RandomTable, depth: int = 1) -> Drawn:
        if depth > MAX_DEPTH:
            raise Refusal(f"A draw can go at most {MAX_DEPTH} tables deep, and {table.name} leads on past that.")
        total = self._roll(table.die)
        row = next(row for row in table.rows if row.low <= total <= row.high)
        filled: list[Drawn] = []

        def stand_in(found: re.Match[str]) -> str:
            drawn = self._filled_in(found, depth)
            filled.extend([drawn] if drawn else [])
            return f"\ufde0{len(filled) - 1}\ufde1" if drawn else found[0]

        # Each row's secrets are read on their own, before another's words are put into it (T27).
        frame = _ROLL_OR_LINK.sub(stand_in, row.text)
        worded = link_marks.WIKI.sub(lambda link: link["words"] or link["target"], frame)
        text = _FILLED.sub(lambda place: filled[int(place[1])].text, worded)
        if len(text) > MAX_TEXT:
            raise Refusal(f"A draw can come to at most {MAX_TEXT:,} characters, and {table.name} goes past that.")
        public = _FILLED.sub(lambda place: filled[int(place[1])].for_players, secrets.for_players(frame))
        return Drawn(text, re.sub(r" +(?=[ .,](?: |$))|(?<= ) +", "", public).strip())

    def _filled_in(self, found: re.Match[str], depth: int) -> Drawn | None:
        """None for a link to anything but a table."""
        if found["roll"]:
            total = str(self._roll(found["roll"]))
            return Drawn(total, total)
        further = self._tables.get(links.key(found["target"]))
        return self.draw(further, depth + 1) if further and secrets.MARK not in found[0] else None

    def _roll(self, expression: str) -> int:
        total, dice = rolling.roll(notation.parse(expression), self._play.dice)
        self.dice += dice
        self._rolls += 1
        if max(self._rolls, len(self.dice)) > MAX_DICE:
            raise Refusal(f"One draw can roll at most {MAX_DICE:,} dice, and this one goes past that.")
        return total


class Draw(Action, frozen=True, kw_only=True):
    """Draw from a random table, for the GM alone unless public=yes."""

    verb = "draw"
    words = ("table",)
    prose = True

    table: str
    public: bool = False

    def apply(self, play: Play) -> None:
        table, drawing = named(play.game, play.table, self.table), Drawing(play)
        drawn, readable = drawing.draw(table)
        play.change(drawn=drawn, drawn_for_players=readable)
        roll = Roll(title=f"Draw from {table.name}", dice=tuple(drawing.dice), meaning=shortened(drawn, 30))
        play.show(roll, None, test=False)
        text = f"{mark(table.name, 'name')}: {mark(drawn, 'accent')}"
        detail = shortened(told(drawing.dice, play.dice.typed), 200)
        if self.public and readable:
            # The table's name and dice stay the GM's: they would tell what else might have come.
            play.announce(text, detail, public=Wording(f"Drawn: {mark(readable, 'accent')}"))
        else:
            play.confide(text, detail)
