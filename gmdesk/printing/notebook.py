"""A page of the notebook on paper, drawn from the same tree as on the screens."""

from collections.abc import Callable, Iterator
from itertools import groupby

from gmdesk.model.campaign import Campaign
from gmdesk.printing.blocks import (
    Band,
    Block,
    Divider,
    Document,
    Grid,
    Heading,
    Illustration,
    Line,
    Masthead,
    Paragraph,
    Span,
    Style,
)
from gmdesk.printing.look import Look
from rules.campaign.notebook import handouts
from rules.core.notebook import Page
from rules.shared import links
from rules.text import tree
from rules.views.gm_version import gm_version
from rules.words import dotted

SIZE = 11
MOST_COLUMNS = 8
LONGEST_CELL = 200
"""Characters. A heading or a row cannot be divided between pages, so a longer one is set as running text."""

_STYLES: dict[tree.Style, Style] = {
    "secret": "secret",
    "code": "code",
    "struck": "struck",
    "bold": "bold",
    "highlighted": "bold",
    "italic": "italic",
}
"""A span on paper has one style: the first of these that applies."""


def page(campaign: Campaign, which: Page, look: Look, *, secrets: bool = False) -> Document:
    """Without `secrets`, it has what the players would read if it were shown."""
    if secrets:
        name, read = which.name, gm_version(which, links.targets(campaign.game, campaign.table))
    else:
        name, read = handouts.preview(campaign.table, which)
    blocks = list(_Setter(campaign.file.picture).blocks(read))
    if blocks and blocks[0] == Heading(name):
        blocks = blocks[1:]
    masthead = Masthead(name, aside=dotted(campaign.title, "for the GM alone" if secrets else ""), slim=True)
    return Document(name, (Band((masthead, *blocks), size=SIZE, whole=0),), look=look)


def empty_page(campaign: Campaign, look: Look) -> Document:
    return Document("Notes", (Band((Masthead(campaign.title, slim=True),), size=SIZE),), notes=True, look=look)


def _unlinked(inlines: tree.Inlines) -> Iterator[tree.Inline]:
    for inline in inlines:
        yield from _unlinked(inline.words) if isinstance(inline, tree.Link) else (inline,)


def _span(inline: tree.Inline) -> Span:
    if isinstance(inline, tree.TypedLine):
        return f"/{inline.line}", "code"
    if isinstance(inline, tree.Text):
        return inline.text, next((printed for style, printed in _STYLES.items() if style in inline.styles), "plain")
    return "\n" if isinstance(inline, tree.Break) else "", "plain"


def _words(inlines: tree.Inlines) -> str:
    """For a heading or a cell, which has no shading to mark a secret."""
    spans = map(_span, _unlinked(inlines))
    return "".join(f"[secret: {text}]" if style == "secret" else text for text, style in spans)


class _Setter:
    """For the blocks at one depth of lists and boxes."""

    def __init__(self, picture: Callable[[str], bytes], depth: int = 0, boxes: tuple[str, ...] = ()) -> None:
        self._picture, self._depth, self._boxes = picture, depth, boxes
        self.bullet = ""
        """For the next paragraph."""

    def blocks(self, blocks: tree.Blocks) -> Iterator[Block]:
        for block in blocks:
            yield from self._block(block)

    def _block(self, block: tree.Block) -> Iterator[Block]:
        match block:
            case tree.Heading() if len(words := _words(block.inlines)) <= LONGEST_CELL:
                yield Heading(words, lesser=block.level > 2)
            case tree.Paragraph() | tree.Heading() | tree.Code():
                yield from self._paragraphs(block.inlines)
            case tree.List():
                for number, item in enumerate(block.items, block.start or 0):
                    inner = _Setter(self._picture, self._depth + 1, self._boxes)
                    inner.bullet = "•" if block.start is None else f"{number}."
                    if item.ticked is not None:
                        inner.bullet = "☑" if item.ticked else "☐"
                    yield from inner.blocks(item.blocks)
            case tree.Box():
                inner = _Setter(self._picture, self._depth + 1, (*self._boxes, block.kind))
                if block.kind not in (tree.READ_ALOUD, tree.SECRET):
                    title = _words(block.title) or block.kind.capitalize()
                    yield from inner._paragraphs((tree.Text(title, ("bold",)),))
                yield from inner.blocks(block.blocks)
            case tree.Grid():
                yield from _table([[_words(cell) for cell in row] for row in block.rows])
            case tree.Rule():
                yield Divider()

    def _paragraphs(self, inlines: tree.Inlines) -> Iterator[Block]:
        """A picture has a line to itself."""
        for key, run in groupby(_unlinked(inlines), lambda one: one.key if isinstance(one, tree.Picture) else ""):
            spans = tuple(map(_span, run))
            if key:
                yield Illustration(self._picture(key))
            elif "".join(text for text, _ in spans).strip():
                if tree.SECRET in self._boxes:
                    spans = tuple((text, "secret") for text, _ in spans)
                yield Paragraph(spans, self._depth, self.bullet, bool(self._boxes))
                self.bullet = ""


def _table(rows: list[list[str]]) -> list[Block]:
    header, *body = rows
    longest = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if len(header) <= MOST_COLUMNS and max(longest) <= LONGEST_CELL:
        # The first column is often a narrow one of numbers.
        share = (longest[0] + 4) / (sum(longest) + 4 * len(header))
        first = 1 if len(header) == 1 else min(max(share, 0.1), 1.5 / len(header))
        return [Grid(tuple(map(tuple, rows)), first, align=0)]
    blocks: list[Block] = []
    for row in body or [[""] * len(header)]:
        blocks += [*(Line(name, cell) for name, cell in zip(header, row, strict=True)), Divider()]
    return blocks
