"""What a printed document is made of. Sizes are in points."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rules.words import dotted

Style = Literal["plain", "bold", "muted", "title"]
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


class Heading(Struct, frozen=True):
    text: str
    aside: str = ""


class Paragraph(Struct, frozen=True):
    spans: tuple[Span, ...]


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
    die: bool = False
    """The figure stands in a triangle."""


class Tiles(Struct, frozen=True):
    tiles: tuple[Tile, ...]
    size: float = 24
    box: float = 8


class Grid(Struct, frozen=True):
    """The first row is its header. A cell must be short enough for a page."""

    rows: tuple[tuple[str, ...], ...]
    first: float = 0.25
    """The first column's part of the width."""


class Ruled(Struct, frozen=True):
    """Lines to write on, each after its label."""

    labels: tuple[str, ...]


Block = Masthead | Heading | Paragraph | Line | Tiles | Grid | Ruled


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


def _ticked(ticks: tuple[Tick, ...]) -> str:
    return ", ".join(tick.label for tick in ticks if tick.on and tick.label)


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Masthead():
            yield from filter(None, (block.title, block.subtitle, block.aside))
        case Heading():
            yield f"\n{block.text.upper()}"
        case Paragraph():
            yield "".join(text for text, _ in block.spans)
        case Line():
            figure = dotted(block.figure, _ticked(block.ticks))
            named = _with_aside(block.name, figure)
            yield f"- {named}: {block.text}" if block.text else f"- {named}"
        case Tiles():
            for tile in block.tiles:
                value = "/".join(filter(None, (tile.now, tile.value))) or _ticked(tile.ticks)
                if value:
                    yield _with_aside(f"{tile.label}: {value}", tile.caption)
        case Grid():
            yield from (" | ".join(" ".join(cell.splitlines()) for cell in row) for row in block.rows)


def as_text(document: Document) -> str:
    """For a forum post or a chat: no boxes, and no strip of rules."""
    return "\n".join(line for band in document.bands for block in band.blocks for line in _lines(block)) + "\n"


def _with_aside(text: str, aside: str) -> str:
    return f"{text} ({aside})" if aside else text
