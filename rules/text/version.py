"""Making one reader's version of a tree. Only what is named here comes through, so an unknown node is left out."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from rules.text.tree import (
    Block,
    Blocks,
    Box,
    Break,
    Code,
    Grid,
    Heading,
    Inline,
    Inlines,
    Item,
    List,
    Paragraph,
    Rule,
    Text,
    words_of,
)

MOST_EMBEDDED = 20
"""Notes in one page. Any more are links, as are those within an embedded note."""


class Version(ABC):
    """Whatever is left empty goes, and spaces are closed up, so no gap shows where something was (T16)."""

    @abstractmethod
    def inline(self, inline: Inline) -> Sequence[Inline | Box]:
        """What this reader gets for it. A box interrupts the paragraph."""

    def blocks(self, blocks: Blocks) -> Blocks:
        return joined(made for block in blocks for made in self.block(block))

    def block(self, block: Block) -> Blocks:
        match block:
            case Paragraph():
                return self._paragraphs(block.inlines)
            case Heading():
                inlines = self._one_line(block.inlines)
                return (Heading(inlines, block.level),) if inlines else ()
            case List():
                items = [Item(self.blocks(item.blocks), item.ticked) for item in block.items]
                filled = tuple(item for item in items if item.blocks)
                return (List(filled, block.start),) if filled else ()
            case Box():
                box = Box(self.blocks(block.blocks), block.kind, self._one_line(block.title))
                return (box,) if box.blocks or box.title else ()
            case Code():
                code = self.code(block.inlines)
                return (Code(code),) if code else ()
            case Grid():
                return self._grid(block)
            case Rule():
                return (Rule(),)
        return ()

    def code(self, inlines: Inlines) -> Inlines:
        return tuple(part for part in self._parts(inlines) if isinstance(part, Text))

    def _parts(self, inlines: Inlines) -> list[Inline | Box]:
        return [part for inline in inlines for part in self.inline(inline)]

    def _paragraphs(self, inlines: Inlines) -> Blocks:
        blocks: list[Block] = []
        for _, group in groupby(self._parts(inlines), lambda part: isinstance(part, Box)):
            parts = list(group)
            blocks += [part for part in parts if isinstance(part, Box)]
            if words := closed_up(part for part in parts if not isinstance(part, Box)):
                blocks.append(Paragraph(words))
        return tuple(blocks)

    def _one_line(self, inlines: Inlines) -> Inlines:
        parts = self._parts(inlines)
        return closed_up(_flattened(part) if isinstance(part, Box) else part for part in parts)

    def _grid(self, grid: Grid) -> Blocks:
        head, *body = ([self._one_line(cell) for cell in row] for row in grid.rows)
        columns = [column for column in zip(head, *filter(any, body), strict=True) if any(column)]
        return (Grid(tuple(zip(*columns, strict=True))),) if columns else ()


def _flattened(box: Box) -> Text:
    return Text(f" {words_of(box.blocks)} ", ("secret",) if box.kind == "secret" else ())


def joined(blocks: Iterable[Block]) -> Blocks:
    """Two lists of one kind that have come together are one."""
    result: list[Block] = []
    for _, group in groupby(blocks, lambda block: (isinstance(block, List), getattr(block, "start", 0) is None)):
        first, *rest = group
        if isinstance(first, List):
            more = (item for other in rest if isinstance(other, List) for item in other.items)
            result.append(replace(first, items=(*first.items, *more)))
        else:
            result += [first, *rest]
    return tuple(result)


def closed_up(inlines: Iterable[Inline]) -> Inlines:
    """With no empty line, no run of spaces, and none at a line's ends or before a stop."""
    result: list[Inline] = []
    for is_break, line in groupby(inlines, lambda inline: isinstance(inline, Break)):
        if not is_break and (tidied := _tidy_line(line)):
            result += [Break(), *tidied] if result else tidied
    return tuple(result)


def _tidy_line(line: Iterable[Inline]) -> list[Inline]:
    result: list[Inline] = []
    space: Text | None = None
    for styles, group in groupby(line, lambda inline: inline.styles if isinstance(inline, Text) else None):
        if styles is None:
            _add(result, space, *group)
            space = None
            continue
        text = "".join(inline.text for inline in group if isinstance(inline, Text))
        if "code" not in styles:
            text = re.sub(r" (?=[.,](?: |$))", "", re.sub(r"[ \t]+", " ", text))
        # A space is held back until something follows it.
        words = text.strip(" ")
        if text.startswith(" "):
            space = space or Text(" ", styles)
        if words:
            _add(result, None if re.match(r"[.,](?: |$)", words) else space, Text(words, styles))
            space = Text(" ", styles) if text.endswith(" ") else None
    return result


def _add(line: list[Inline], space: Text | None, *inlines: Inline) -> None:
    for inline in (space, *inlines) if space and line else inlines:
        last = line[-1] if line else None
        if isinstance(inline, Text) and isinstance(last, Text) and last.styles == inline.styles:
            line[-1] = Text(last.text + inline.text, last.styles)
        else:
            line.append(inline)
