"""The Markdown library, taught what Obsidian adds. It is slow to load, so import this only when a text is read."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from rules.text import link_marks
from rules.text.stand_ins import BAR, STAND_IN

DEEPEST = 30

_HIGHLIGHT = re.compile(r"==(?=[^\s=])(?:(?!==)[\s\S]){1,2000}(?<=\S)==")
_NUMBERED = re.compile(r"[0-9]{1,9}[.)] ")


class _Parser(MarkdownIt):
    """No address is ever opened, so each is kept as it is. One that was turned down would stay in the text."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def _wiki_link(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(("[[", "![["), state.pos):
        return False
    ahead = state.src[state.pos : min(state.pos + 2000, state.posMax)].replace(BAR, "|")
    found = link_marks.WIKI.match(ahead) or link_marks.UNCLOSED.match(ahead)
    if found and not silent:
        state.push("wiki_link", "", 0).meta.update(found.groupdict())
    if found:
        state.pos += found.end()
    return bool(found)


def _loose_link(state: StateInline, silent: bool) -> bool:
    """What is meant as a link, though strict Markdown would leave it, and so its target, in the text."""
    if state.linkLevel or silent:
        return False
    forms = link_marks.MARKDOWN, link_marks.DEFINITION, link_marks.STRAY_TARGET
    found = next(filter(None, (form.match(state.src, state.pos, state.posMax) for form in forms)), None)
    if not found:
        return False
    state.push("image" if found.groupdict().get("picture") else "link_open", "", 0).attrSet("src", found["address"])
    if not found.groupdict().get("picture"):
        if "label" in found.groupdict():
            _parse_inside(state, *found.span("label"))
        state.push("link_close", "", 0)
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    found = None if silent else _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    # Its closing marks must not be those inside a link or a piece of code.
    if not found or found[0].count("[") != found[0].count("]") or found[0].count("(") != found[0].count(")"):
        return False
    if found[0].count("`") % 2:
        return False
    state.push("mark_open", "mark", 1)
    _parse_inside(state, found.start() + 2, found.end() - 2)
    state.push("mark_close", "mark", -1)
    state.pos = found.end()
    return True


def _parse_inside(state: StateInline, start: int, end: int) -> None:
    most, state.pos, state.posMax = state.posMax, start, end
    state.md.inline.tokenize(state)
    state.posMax = most


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _secret_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A secret on a line of its own is a block, so that the next line is read as it would be without it."""
    line = _line(state, start).rstrip()
    if not line or STAND_IN.sub("", line).strip():
        return False
    if silent:
        # Within a paragraph, '2.' would be no list, and would tell players that there was a '1.'.
        return bool(_NUMBERED.match(_line(state, start + 1)))
    state.push("paragraph_open", "p", 1)
    state.push("inline", "", 0).content = line
    state.push("paragraph_close", "p", -1)
    state.line = start + 1
    return True


@cache
def outline() -> MarkdownIt:
    """It finds only blocks and code. A link or a table could swallow the code that stands in it."""
    rules = ["blockquote", "code", "fence", "heading", "hr", "list", "backticks", "escape"]
    return MarkdownIt("zero", {"maxNesting": DEEPEST}).enable(rules)


@cache
def markdown() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "maxNesting": DEEPEST}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.after("image", "loose_link", _loose_link)
    parser.inline.ruler.after("loose_link", "highlight", _highlight)
    parser.block.ruler.before("lheading", "secret_line", _secret_line, {"alt": ["paragraph"]})
    return parser
