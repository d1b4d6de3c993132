"""What a printed document is made of. Sizes are in points."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from gmdesk.printing.look import PLAIN, Look
from gmdesk.printing.pictograms import Pictogram
from rules.words import dotted

Style = Literal["plain", "bold", "italic", "title", "white", "struck", "code", "secret"]
Span = tuple[str, Style]

MOST_BOXES = 60
"""A larger number gets a space to write in, and no boxes."""


class Tick(Struct, frozen=True):
    """A pencil box."""

    label: str = ""
    on: bool = False


def boxes(most: int, spent: int = 0) -> tuple[Tick, ...]:
    """A box for each point, crossed off from the right."""
    return tuple(Tick(on=place >= most - spent) for place in range(most)) if most <= MOST_BOXES else ()


class Masthead(Struct, frozen=True):
    title: str
    subtitle: str = ""
    aside: str = ""
    portrait: bytes = b""
    """Without one, the look's emblem stands in its place."""
    blanks: tuple[str, ...] = ()
    """Lines to write on. With them, the portrait's frame is left empty to draw in."""
    slim: bool = False
    """A smaller title and no picture, for a page that needs the room."""


class Heading(Struct, frozen=True):
    text: str
    aside: str = ""
    lesser: bool = False
    """It has no ornament."""


class Paragraph(Struct, frozen=True):
    spans: tuple[Span, ...]
    depth: int = 0
    """How many lists and quotations it stands in."""
    bullet: str = ""
    quoted: bool = False


class Illustration(Struct, frozen=True):
    image: bytes


class Plate(Struct, frozen=True):
    """A picture that fills its page, and lies on its side if that makes it larger."""

    image: bytes


class Divider(Struct, frozen=True):
    """An ornament across the column."""


class Ladder(Struct, frozen=True):
    """A rule with a table of results or names, each with its meaning. The faces of a die stand in badges."""

    name: str
    text: str
    rows: tuple[tuple[str, str], ...]


class Line(Struct, frozen=True):
    """A name and its text, with a figure or boxes at the right."""

    name: str
    text: str = ""
    figure: str = ""
    ticks: tuple[Tick, ...] = ()


class Tile(Struct, frozen=True):
    """A large figure in a frame."""

    label: str
    value: str = ""
    caption: str = ""
    now: str | None = None
    """What stands in a space for the current value, if it has one."""
    ticks: tuple[Tick, ...] = ()
    share: int = 1
    """Of the row's width."""
    form: Literal["panel", "badge", "dial"] = "panel"
    """A badge has its label on a ribbon, and a dial has its boxes in a ring round the figure."""


class Tiles(Struct, frozen=True):
    tiles: tuple[Tile, ...]
    size: float = 24
    box: float = 8


class Grid(Struct, frozen=True):
    """The first row is its header. A cell must be short enough for a page."""

    rows: tuple[tuple[str, ...], ...]
    first: float = 0.25
    """The first column's part of the width."""
    align: float = 0.5
    """Of the other columns, from 0 at the left to 1 at the right."""


class Ruled(Struct, frozen=True):
    """Lines to write on, each after its label. They stay together."""

    labels: tuple[str, ...]


class Blanks(Struct, frozen=True):
    """An empty table to write in. The first column takes the width that the others leave."""

    columns: tuple[str, ...]
    rows: int


class Card(Struct, frozen=True):
    title: str = ""
    pictogram: Pictogram | None = None
    facts: str = ""
    text: str = ""
    ticks: tuple[Tick, ...] = ()
    holder: str = ""


class Cards(Struct, frozen=True):
    """To cut out. Empty ones fill up the last page."""

    cards: tuple[Card, ...]


Block = (
    Masthead
    | Heading
    | Paragraph
    | Illustration
    | Plate
    | Divider
    | Ladder
    | Line
    | Tiles
    | Grid
    | Ruled
    | Blanks
    | Cards
)


class Band(Struct, frozen=True):
    """Blocks that run down one column and on into the next."""

    blocks: tuple[Block, ...]
    columns: int = 1
    size: float = 9
    whole: float = 90
    """A section of up to this height is not divided between columns."""


class Document(Struct, frozen=True):
    """It begins on a page of its own."""

    title: str
    bands: tuple[Band, ...]
    strip: tuple[Band, ...] = ()
    """At the foot of its first page."""
    notes: bool = False
    """Whether the room that is left is ruled for notes."""
    look: Look = PLAIN
    shrinks: int = 18
    """The percentage by which its text may be made smaller, if that keeps it on one page."""
    cut_up: bool = False
    """Whether its pages are for the scissors, and so have no border and no title."""


def _ticked(ticks: tuple[Tick, ...]) -> str:
    return ", ".join(tick.label for tick in ticks if tick.on and tick.label)


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Masthead():
            yield from filter(None, (block.title, block.subtitle, block.aside))
        case Heading():
            yield f"\n{block.text.upper()}"
        case Paragraph():
            yield f"{block.bullet} {''.join(text for text, _ in block.spans)}".strip()
        case Ladder():
            yield f"- {block.name}: {block.text}"
            yield from (f"  {label}: {meaning}" for label, meaning in block.rows)
        case Cards():
            for card in block.cards:
                yield from filter(None, (f"\n{card.title}", card.facts, card.text, card.holder))
        case Line():
            figure = dotted(block.figure, _ticked(block.ticks))
            named = _with_aside(block.name, figure)
            yield f"- {named}: {block.text}" if block.text else f"- {named}"
        case Tiles():
            for tile in block.tiles:
                value = "/".join(filter(None, (tile.now, tile.value))) or _ticked(tile.ticks)
                if value:
                    yield _with_aside(f"{tile.label}: {value}", dotted(*tile.caption.splitlines()))
        case Grid():
            yield from (" | ".join(" ".join(cell.splitlines()) for cell in row) for row in block.rows)


def as_text(document: Document) -> str:
    """For a forum post or a chat: no boxes, and no strip of rules."""
    return "\n".join(line for band in document.bands for block in band.blocks for line in _lines(block)) + "\n"


def _with_aside(text: str, aside: str) -> str:
    return f"{text} ({aside})" if aside else text
