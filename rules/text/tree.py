"""A text as a tree. Screens, phones and print draw these nodes, and never read Markdown themselves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

Style = Literal["bold", "italic", "struck", "highlighted", "code", "secret"]

READ_ALOUD, SECRET, EMBEDDED = "", "secret", "embedded"
"""Kinds of `Box`. Any other is a callout's own, such as 'tip'."""


class Node(Struct, frozen=True, omit_defaults=True, tag_field="node", tag=str.lower):
    pass


class Text(Node, frozen=True):
    text: str
    styles: tuple[Style, ...] = ()
    """Side by side and not nested, so that no run of asterisks can make the tree deep."""


class Break(Node, frozen=True):
    pass


class Link(Node, frozen=True):
    target: str
    words: Inlines = ()
    """None were written in [[Name]]."""
    embed: bool = False
    styles: tuple[Style, ...] = ()


class Picture(Node, frozen=True):
    """What an embedded link becomes once its picture is found in the gallery."""

    key: str


class TypedLine(Node, frozen=True):
    """`/call speed 9`, without its slash."""

    line: str


class Secret(Node, frozen=True):
    """It is read on its own, so nothing in it can shape the text around it."""

    blocks: Blocks


class Paragraph(Node, frozen=True):
    inlines: Inlines


class Heading(Node, frozen=True):
    inlines: Inlines
    level: int


class Item(Struct, frozen=True, omit_defaults=True):
    blocks: Blocks
    ticked: bool | None = None
    """None unless it has a check box."""


class List(Node, frozen=True):
    items: tuple[Item, ...]
    start: int | None = None
    """None if it has bullets."""


class Box(Node, frozen=True):
    """A quotation or a callout."""

    blocks: Blocks
    kind: str = READ_ALOUD
    title: Inlines = ()
    number: int = 0
    """Its place among those of the page that can be shown by themselves. Only the GM's version has it."""


class Code(Node, frozen=True):
    inlines: Inlines


class Rule(Node, frozen=True):
    pass


class Grid(Node, frozen=True):
    """A table. Its first row holds the headings."""

    rows: tuple[tuple[Inlines, ...], ...]


Inline = Text | Break | Link | Picture | TypedLine | Secret
Inlines = tuple[Inline, ...]
Block = Paragraph | Heading | List | Box | Code | Rule | Grid
Blocks = tuple[Block, ...]


def _children(node: Block | Inline) -> Iterable[Block | Inline]:
    match node:
        case Paragraph() | Heading() | Code():
            return node.inlines
        case Link():
            return node.words
        case Secret():
            return node.blocks
        case Box():
            return (*node.title, *node.blocks)
        case List():
            return (block for item in node.items for block in item.blocks)
        case Grid():
            return (inline for row in node.rows for cell in row for inline in (*cell, Break()))
    return ()


def walk(nodes: Iterable[Block | Inline]) -> Iterator[Block | Inline]:
    """These and all that they hold, in reading order."""
    for node in nodes:
        yield node
        yield from walk(_children(node))


def words_of(nodes: Iterable[Block | Inline]) -> str:
    """On one line, without any emphasis."""
    parts = (node.text if isinstance(node, Text) else "" if isinstance(node, Link) else " " for node in walk(nodes))
    return " ".join("".join(parts).split())


def only_secrets(blocks: Blocks) -> bool:
    return all(isinstance(block, Paragraph) and [*map(type, block.inlines)] == [Secret] for block in blocks)


def section(blocks: Blocks, title: str) -> Blocks:
    """From the heading with these words to the next that is as high. Nothing if there is none."""
    found: list[Block] = []
    level = 0
    for block in blocks:
        if isinstance(block, Heading):
            if found and block.level <= level:
                break
            if not found and words_of(block.inlines).casefold() == title.strip().casefold():
                level = block.level
        if level:
            found.append(block)
    return tuple(found)
