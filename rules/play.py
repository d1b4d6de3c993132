"""One action in progress: the table so far, and what the log will say."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.faces import Dice
from rules.table import C, Card, Roll, Table
from rules.words import MARKS

if TYPE_CHECKING:
    from rules.game import Game

LineKind = Literal["event", "turn", "round", "note", "story"]
"""'story' marks the turning points that a journal keeps."""


class Line(Struct, frozen=True):
    """A sentence with its arithmetic. Players read only the public pair, which is empty unless a rule fills it."""

    text: str
    detail: str = ""
    public: str = ""
    public_detail: str = ""
    kind: LineKind = "event"
    faces: tuple[int, ...] = ()
    typed: bool = False


class Play:
    __slots__ = ("before", "dice", "game", "lines", "rolls", "table")

    watched = True
    """False in a forecast, where a rule need not put its result into words."""

    def __init__(self, game: "Game", table: Table, dice: Dice) -> None:
        self.game = game
        self.before = table
        self.table = table
        self.dice = dice
        self.lines: list[Line] = []
        self.rolls: list[Roll] = []

    def switch(self, name: str) -> str:
        return self.game.switch(self.table, name)

    def change(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def change_fight(self, **fields: Any) -> None:
        assert self.table.fight
        self.change(fight=replace(self.table.fight, **fields))

    def put(self, combatant: C, **fields: Any) -> C:
        """Store a combatant with these fields changed, and return what was stored."""
        combatant = replace(combatant, **fields)
        self.table = replace(self.table, combatants={**self.table.combatants, combatant.id: combatant})
        return combatant

    def new_id(self) -> int:
        self.change(next_id=self.table.next_id + 1)
        return self.table.next_id - 1

    def leave(self, card: Card) -> Card:
        card = replace(card, id=self.new_id())
        self.change(cards=(*self.table.cards, card))
        return card

    def withdraw(self, *cards: int) -> None:
        self.change(cards=tuple(card for card in self.table.cards if card.id not in cards))

    def confide(self, text: str, detail: str = "", kind: LineKind = "event") -> None:
        """Log a line for the GM alone."""
        self.lines.append(Line(text, detail, "", "", kind, self.dice.unlogged(), self.dice.typed))

    def announce(
        self, text: str, detail: str = "", *, public: tuple[str, str] | None = None, kind: LineKind = "event"
    ) -> None:
        """Log a line that players read too: as it is, or as the `public` text and detail."""
        told, told_detail = public or (text, detail)
        if MARKS["secret"] in told:
            told = told_detail = ""
        self.lines.append(Line(text, detail, told, told_detail, kind, self.dice.unlogged(), self.dice.typed))

    def show(self, roll: Roll, public_detail: str | None, *, test: bool = True) -> None:
        """Put a roll on display; players see it unless `public_detail` is None. A `test` becomes the last roll."""
        self.rolls.append(roll)
        table = self.table
        public = table.public_roll
        if public_detail is not None:
            serial = public.serial + 1 if public else 1
            public = replace(roll, detail=public_detail, margin=None, stakes="", serial=serial)
        self.table = replace(table, last_roll=roll if test else table.last_roll, public_roll=public)


class UnwatchedPlay(Play):
    """The same rules with nothing logged or shown, so that thousands of fights can be played."""

    __slots__ = ()

    watched = False

    def confide(self, text: str, detail: str = "", kind: LineKind = "event") -> None:
        pass

    def announce(
        self, text: str, detail: str = "", *, public: tuple[str, str] | None = None, kind: LineKind = "event"
    ) -> None:
        pass

    def show(self, roll: Roll, public_detail: str | None, *, test: bool = True) -> None:
        pass
