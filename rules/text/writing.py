"""The players' tree as Markdown, for those who are given text."""

import re
from collections.abc import Callable

from rules.text.tree import (
    EMBEDDED,
    READ_ALOUD,
    Block,
    Blocks,
    Box,
    Break,
    Code,
    Grid,
    Heading,
    Inline,
    Inlines,
    Link,
    List,
    Paragraph,
    Picture,
    Text,
)

_MARKS = {"bold": "**", "italic": "*", "struck": "~~", "highlighted": "=="}
_SPECIAL = re.compile(r"[\\`*]|(?<!\w)_|_(?!\w)|\[(?=\[|!|[^\]]*\][(:])|(?<=[%~=])[%~=]|&(?=#?\w+;)|(?<=<)!")
_BEGINS_A_BLOCK = re.compile(r"^(\d+(?=[.)] )|(?=#+ |>|[-+] |---))", re.MULTILINE)


def markdown(blocks: Blocks, embed: Callable[[str], str]) -> str:
    """`embed` writes the picture that has a key."""
    return _Writer(embed).blocks(blocks)


def _indented(text: str, first: str, later: str) -> str:
    head, *rest = text.split("\n")
    return "\n".join([(first + head).rstrip(), *((later + line).rstrip() for line in rest)])


def _ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


class _Writer:
    def __init__(self, embed: Callable[[str], str]) -> None:
        self._embed = embed

    def blocks(self, blocks: Blocks) -> str:
        return "\n\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return _BEGINS_A_BLOCK.sub(r"\1\\", self._inlines(block.inlines))
            case Heading():
                return f"{'#' * block.level} {self._inlines(block.inlines)}"
            case List():
                return self._list(block)
            case Box():
                kind = "note" if block.kind == EMBEDDED else block.kind
                title = [] if kind == READ_ALOUD else [f"[!{kind}] {self._inlines(block.title)}"]
                return _indented("\n".join([*title, self.blocks(block.blocks)]).rstrip(), "> ", "> ")
            case Code():
                code = "".join(part.text for part in block.inlines if isinstance(part, Text))
                return f"{_ticks(code, 3)}\n{code}\n{_ticks(code, 3)}"
            case Grid():
                rows = [[self._inlines(cell).replace("|", "\\|") for cell in row] for row in block.rows]
                head, *body = (f"| {' | '.join(row)} |" for row in rows)
                return "\n".join([head, "|-" * len(rows[0]) + "|", *body])
        return "---"

    def _list(self, block: List) -> str:
        lines = []
        for number, item in enumerate(block.items, block.start or 0):
            bullet = "- " if block.start is None else f"{number}. "
            box = "" if item.ticked is None else "[x] " if item.ticked else "[ ] "
            text = "".join(
                ("" if place == 0 else "\n" if isinstance(inner, List) else "\n\n") + self._block(inner)
                for place, inner in enumerate(item.blocks)
            )
            lines.append(_indented(box + text, bullet, " " * len(bullet)))
        return "\n".join(lines)

    def _inlines(self, inlines: Inlines) -> str:
        return "".join(map(self._inline, inlines))

    def _inline(self, inline: Inline) -> str:
        match inline:
            case Text():
                return _text(inline)
            case Break():
                return "\n"
            case Link():
                return f"[[{inline.target}]]"
            case Picture():
                return self._embed(inline.key)
        return ""


def _text(run: Text) -> str:
    """Emphasis cannot begin or end with a space, so those stay outside its marks."""
    words = run.text.strip()
    if not words:
        return run.text
    if "code" in run.styles:
        space = " " if "`" in words else ""
        written = f"{_ticks(words, 1)}{space}{words}{space}{_ticks(words, 1)}"
    else:
        written = _SPECIAL.sub(r"\\\g<0>", words)
    marks = [_MARKS.get(style, "") for style in run.styles]
    return run.text.replace(words, "".join([*marks, written, *reversed(marks)]), 1)
