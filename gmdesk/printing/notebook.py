"""A page of the notebook on paper. It is read from the same HTML that the screens show."""

from collections.abc import Callable
from html.parser import HTMLParser

from msgspec.structs import replace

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
from rules.campaign.notebook import gallery
from rules.core.notebook import Page, Picture
from rules.shared.links import Link, Targets
from rules.views.handouts import PICTURE, handouts
from rules.views.page_html import PageHtml
from rules.words import dotted

SIZE = 11
MOST_COLUMNS = 8
LONGEST_CELL = 200
"""Characters. A heading or a row cannot be divided between pages, so a longer one is set as running text."""

_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic", "s": "struck", "code": "code", "pre": "code"}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_INLINE = ("strong", "em", "s", "code", "mark", "br")


def page(campaign: Campaign, which: Page, look: Look, *, secrets: bool = False) -> Document:
    """Without `secrets`, it has what the players would read if it were shown."""
    text = which.text
    if not secrets:
        (handout,) = handouts(replace(campaign.table, pages={which.id: replace(which, shown=1)}))
        text = handout.text
    reader = _Reader(campaign.file.picture)
    reader.feed(_PaperHtml(Targets(campaign.table.pictures.values())).render(text))
    reader.close()
    blocks = reader.blocks
    if blocks and blocks[0] == Heading(which.name):
        blocks = blocks[1:]
    masthead = Masthead(which.name, aside=dotted(campaign.title, "for the GM alone" if secrets else ""), slim=True)
    return Document(which.name, (Band((masthead, *blocks), size=SIZE, whole=0),), look=look)


def empty_page(campaign: Campaign, look: Look) -> Document:
    return Document("Notes", (Band((Masthead(campaign.title, slim=True),), size=SIZE),), notes=True, look=look)


class _PaperHtml(PageHtml):
    def __init__(self, pictures: Targets) -> None:
        super().__init__()
        self._pictures = pictures

    def link(self, link: Link) -> str:
        return self.words(link.words)

    def secret(self, html: str) -> str:
        return f"<mark>{html}</mark>"

    def picture(self, link: Link) -> str:
        if isinstance(found := self._pictures.first(link.target), Picture):
            return super().picture(link._replace(target=PICTURE + found.key))
        if link.target.startswith(PICTURE) or gallery.split_suffix(link.target)[1]:
            return super().picture(link)
        return self.link(link)


class _Reader(HTMLParser):
    """Gathers text until a tag begins or ends a block."""

    def __init__(self, picture: Callable[[str], bytes]) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._picture = picture
        self._open: list[str] = []
        self._spans: list[Span] = []
        self._bullet = ""
        self._numbers: list[int | None] = []
        """The next number of each list that is open, or None if it has bullets."""
        self._rows: list[list[str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _INLINE and not self._rows:
            self._end_block()
        match tag:
            case "br":
                self.handle_data("\n")
            case "hr":
                self.blocks.append(Divider())
            case "img":
                self.blocks.append(Illustration(self._picture((dict(attrs)["src"] or "").removeprefix(PICTURE))))
            case "ul":
                self._numbers.append(None)
            case "ol":
                self._numbers.append(int(dict(attrs).get("start") or 1))
            case "li":
                self._begin_item()
            case "tr":
                self._rows.append([])
        if tag not in ("br", "hr", "img"):
            self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("th", "td"):
            self._rows[-1].append("".join(text for text, _ in self._spans))
            self._spans = []
        elif tag == "table":
            self.blocks += _table(self._rows)
            self._rows = []
        elif tag not in _INLINE:
            self._end_block()
        if tag in ("ul", "ol"):
            self._numbers.pop()
        self._open.pop()

    def handle_data(self, data: str) -> None:
        style: Style = "plain"
        for tag in self._open:
            style = _STYLES.get(tag, style)
        self._spans.append((data, "secret" if "mark" in self._open else style))

    def _begin_item(self) -> None:
        number = self._numbers[-1]
        self._bullet = "•"
        if number is not None:
            self._bullet, self._numbers[-1] = f"{number}.", number + 1

    def _end_block(self) -> None:
        spans, self._spans = tuple(self._spans), []
        text = "".join(words for words, _ in spans)
        if not text.strip():
            return
        if self._open and self._open[-1] in _HEADINGS and len(text) <= LONGEST_CELL:
            self.blocks.append(Heading(text, lesser=self._open[-1] not in ("h1", "h2")))
        else:
            quotations = self._open.count("blockquote")
            self.blocks.append(Paragraph(spans, len(self._numbers) + quotations, self._bullet, quotations > 0))
        self._bullet = ""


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
