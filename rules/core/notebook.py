"""The records of what a GM writes between fights. Their fields are the save format."""

from msgspec import Struct

COMPLICATIONS = "Complications"
"""The table that a complication or an intrusion offers to draw from."""


class Page(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int = 0
    name: str
    text: str = ""
    """Markdown, exactly as it was typed or imported (T22)."""
    folder: str = ""
    """Such as 'Places/Marsh'."""
    shown: int = 0
    """0 while it is the GM's. Otherwise it is higher the later the page was shown."""
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """These two are read from the text whenever it is stored, as reading thousands of pages for them is slow."""
    file: str = ""
    """Its path in the vault that it came from, until it is renamed or moved."""
    to: tuple[int, ...] = ()
    """The characters to whom it is shown, if not to everyone (T32)."""
    untitled: bool = False
    """It was made to show a picture or a box, whose name is the GM's until the page is given one (T27)."""


class Picture(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int = 0
    name: str
    """With its suffix, as pages write it: 'marsh.png'."""
    key: str
    """Of the image, which is stored apart and is in no undo step."""
    file: str = ""
    """Its path in the vault that it came from, until it is renamed."""


class Row(Struct, frozen=True, array_like=True):
    low: int
    high: int
    text: str


class RandomTable(Struct, frozen=True, kw_only=True):
    id: int = 0
    """0 for one that comes with the game."""
    name: str
    die: str
    rows: tuple[Row, ...]


class ProgressClock(Struct, frozen=True, kw_only=True):
    id: int = 0
    name: str
    of: int
    filled: int = 0
    hidden: bool = False
