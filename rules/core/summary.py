"""What a game tells the shared widgets about a combatant."""

from fractions import Fraction

from msgspec import Struct

from rules.words import Tone


class Meter(Struct, frozen=True):
    key: str
    """The field that `set` edits."""
    label: str
    value: int
    most: int
    hue: int = 0
    """Which of the theme's three meter colours."""
    counted: bool = False
    """Whether each point matters enough to be drawn by itself."""


class Tag(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Summary(Struct, frozen=True, kw_only=True):
    subtitle: str = ""
    meters: tuple[Meter, ...] = ()
    tags: tuple[Tag, ...] = ()
    figures: str = ""
    """A short line of further numbers."""
    pips: Meter | None = None


class Share(Struct, frozen=True):
    """One result of a roll, with its exact chance."""

    meaning: str
    tone: Tone
    chance: Fraction
    success: bool = False


class SheetEntry(Struct, frozen=True):
    name: str
    figure: str = ""
    text: str = ""


class SheetSection(Struct, frozen=True):
    """A part of the sheet that a player reads."""

    title: str
    entries: tuple[SheetEntry, ...]


class Edit(Struct, frozen=True):
    """A field that the GM may set (T1)."""

    key: str
    label: str
    value: int | str
    low: int = 0
    choices: tuple[str, ...] = ()
    secret: bool = False
    prose: bool = False
    zero: str = ""
    """What to call 0, where that means no value of its own."""


class UsualCondition(Struct, frozen=True):
    """One that the GM can pick from a list. Its figures are for what its label does not do by itself."""

    label: str
    meaning: str
    rolls: int | None = None
    damage: int = 0
    skip: bool | None = None


class FoeMove(Struct, frozen=True):
    """An attack or a move in a stat block, with the page and the picks that set the tray up for it."""

    name: str
    figures: str
    page: str
    picks: dict[str, str] = {}


class Shortcut(Struct, frozen=True):
    """Leads a player to a page, set up with some picks."""

    label: str
    page: str
    picks: dict[str, str] = {}
