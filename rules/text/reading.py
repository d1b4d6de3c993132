"""Markdown into a tree. Each secret is lifted out first and read on its own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.text import link_marks, stretches
from rules.text.parser import markdown
from rules.text.stand_ins import BAR, STAND_IN, stand_in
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
    Link,
    List,
    Paragraph,
    Rule,
    Secret,
    Style,
    Text,
    TypedLine,
    only_secrets,
)
from rules.words import UNPRINTABLE

if TYPE_CHECKING:
    from markdown_it.token import Token

_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic", "s": "struck", "mark": "highlighted"}
_CALLOUT = re.compile(r"\[!([\w-]+)[^\]]*\][+-]?\s*")
_CHECK_BOX = re.compile(r"\[([ xX])\](?: +|$)")
_TYPED_LINE = re.compile(r"/([a-zA-Z].*)")


@lru_cache(maxsize=64)
def read(text: str) -> Blocks:
    """Front matter is left out, and any control character is replaced."""
    text = UNPRINTABLE.sub("\ufffd", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    done = len(text) - len(stretches.front_matter(text)[1])
    outer: list[str] = []
    lifted: dict[int, str] = {}
    for start, end in stretches.find(text):
        if end > done:
            quoted = text.count(">", text.rfind("\n", 0, start) + 1, start)
            # Each further line of a secret in a quotation begins with that quotation's marks.
            inside = re.sub(rf"\n(?: {{0,3}}> ?){{0,{quoted}}}", "\n", text[max(start, done) : end])
            outer += [text[done:start], stand_in(len(lifted))]
            lifted[len(lifted)], done = stretches.unmarked(inside), end
    numbers = count(1)
    return tuple(
        replace(block, number=next(numbers)) if isinstance(block, Box) and not only_secrets(block.blocks) else block
        for block in _Reader(lifted).read("".join([*outer, text[done:]]))
    )


def _keeping_bars(link: re.Match[str]) -> str:
    """Not where a stray bracket has run on into a table's next row."""
    return link[0] if "\n|" in link[0] else re.sub(r"\\?\|", BAR, link[0])


class _Reader:
    def __init__(self, lifted: dict[int, str]) -> None:
        self._lifted = lifted
        self._tokens: Iterator[Token] = iter(())

    def read(self, text: str) -> Blocks:
        text = link_marks.UNCLOSED.sub(_keeping_bars, link_marks.WIKI.sub(_keeping_bars, text))
        self._tokens = iter(markdown().parse(text))
        blocks = self._blocks()
        # The library drops some things, such as a row's extra cells. The GM still reads a secret that stood there.
        return (*blocks, *(Paragraph((self._secret(number),)) for number in list(self._lifted)))

    def _blocks(self) -> Blocks:
        """Up to the token that closes the block around them."""
        blocks: list[Block] = []
        for token in self._tokens:
            if token.nesting < 0:
                break
            blocks += self._block(token)
        return tuple(blocks)

    def _block(self, token: Token) -> Blocks:
        match token.type:
            case "paragraph_open":
                return (Paragraph(self._inlines()),)
            case "heading_open":
                return (Heading(self._inlines(), int(token.tag[1])),)
            case "bullet_list_open":
                return (List(self._items()),)
            case "ordered_list_open":
                return (List(self._items(), int(token.attrs.get("start", 1))),)
            case "blockquote_open":
                return (_box(self._blocks()),)
            case "fence" | "code_block":
                return (Code(tuple(self._words(token.content.rstrip("\n"), ("code",)))),)
            case "table_open":
                return (self._grid(),)
            case "hr":
                return (Rule(),)
        return self._blocks() if token.nesting else ()

    def _items(self) -> tuple[Item, ...]:
        items = []
        while next(self._tokens).nesting > 0:
            blocks = self._blocks()
            found, rest = _opening(_CHECK_BOX, blocks)
            items.append(Item((Paragraph(rest), *blocks[1:]), found[1] != " ") if found else Item(blocks))
        return tuple(items)

    def _grid(self) -> Grid:
        rows: list[list[Inlines]] = []
        for token in self._tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                rows.append([])
            elif token.type in ("th_open", "td_open"):
                rows[-1].append(self._inlines())
        return Grid(tuple(map(tuple, rows)))

    def _inlines(self) -> Inlines:
        """Of the block that has just opened, which is closed too."""
        tokens, _ = next(self._tokens).children or [], next(self._tokens)
        depths = dict.fromkeys(_STYLES, 0)
        inlines: list[Inline] = []
        open_links: list[tuple[str, int]] = []
        for token in tokens:
            if token.tag in depths:
                depths[token.tag] += token.nesting
            elif token.type == "link_open":
                open_links.append((_address(token), len(inlines)))
            elif token.type == "link_close":
                target, start = open_links.pop()
                inlines[start:] = [Link(target, tuple(inlines[start:]) or (Text(""),))]
            else:
                inlines += self._inline(token, tuple(_STYLES[tag] for tag, depth in depths.items() if depth))
        return tuple(inlines)

    def _inline(self, token: Token, styles: tuple[Style, ...]) -> list[Inline]:
        match token.type:
            case "text":
                return self._words(token.content, styles)
            case "softbreak" | "hardbreak":
                return [Break()]
            case "code_inline" if typed := _TYPED_LINE.fullmatch(STAND_IN.sub("", token.content)):
                return [TypedLine(typed[1].replace(BAR, "|").strip())]
            case "code_inline":
                return self._words(token.content, (*styles, "code"))
            case "image":
                return [Link(_address(token), embed=True)]
            case "wiki_link":
                target = " ".join(STAND_IN.sub("", token.meta.get("target", "")).split())
                words = self._words(" ".join((token.meta.get("words") or "").split()), styles)
                return [Link(target, tuple(words), bool(token.meta.get("embed")), styles)]
        return []

    def _words(self, text: str, styles: tuple[Style, ...]) -> list[Inline]:
        inlines: list[Inline] = []
        for place, part in enumerate(STAND_IN.split(text.replace(BAR, "|"))):
            if place % 2:
                inlines.append(self._secret(int(part), literal="code" in styles))
            elif part:
                inlines.append(Text(part, styles))
        return inlines

    def _secret(self, number: int, literal: bool = False) -> Secret:
        text = self._lifted.pop(number, "")
        return Secret((Paragraph((Text(text, ("code",)),)),) if literal else _Reader({}).read(text))


def _address(token: Token) -> str:
    address = STAND_IN.sub("", str(token.attrs.get("href", token.attrs.get("src", ""))))
    return UNPRINTABLE.sub("", link_marks.target_of(address))


def _opening(pattern: re.Pattern[str], blocks: Blocks) -> tuple[re.Match[str] | None, Inlines]:
    """The pattern at the very start of these blocks, and what is left of that paragraph."""
    inlines = blocks[0].inlines if blocks and isinstance(blocks[0], Paragraph) else ()
    if inlines and isinstance(first := inlines[0], Text) and (found := pattern.match(first.text)):
        return found, (replace(first, text=first.text[found.end() :]), *inlines[1:])
    return None, inlines


def _box(blocks: Blocks) -> Box:
    found, rest = _opening(_CALLOUT, blocks)
    if not found:
        return Box(blocks)
    end = rest.index(Break()) if Break() in rest else len(rest)
    return Box((Paragraph(rest[end + 1 :]), *blocks[1:]), found[1].lower(), rest[:end])
