"""A page's Markdown as HTML, for any screen. Raw HTML stays text, and nothing in the result names the network."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from rules.campaign.notebook import markdown
from rules.dice import notation
from rules.refusal import Refusal
from rules.shared import links
from rules.shared.links import Link
from rules.views.handouts import PICTURE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

PAGE = "page:"
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
"""Stand for a secret's two marks while the text is parsed. A page's body never holds them."""
_UNBROKEN_MARK = "%\u2060%"
_DICE = re.compile(r"(?<![\w/#-])(\d*[dD](?:\d+|%)(?:[kd][hl]\d+)?(?: ?[-+−×*] ?(?:\d*[dD])?\d+)*)(?![\w/])")
_CALLOUT = re.compile(r"^(>[> ]*)\[!(\w+)\][+-]?(.*)$", re.MULTILINE)
_TASK = re.compile(r"^([> \t]*[-*+] )\[([ xX])\](?= )", re.MULTILINE)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)


class PageHtml:
    """It writes a handout. The GM's reading view changes what links, dice and pictures become."""

    def __init__(self) -> None:
        self.in_secret = False

    def link(self, link: Link) -> str:
        return f'<a href="{PAGE}{quote(link.target, safe="")}">{self.words(link.words)}</a>'

    def picture(self, link: Link) -> str:
        return f'<img src="{escape(link.target)}" alt="">' if link.target.startswith(PICTURE) else ""

    def dice(self, expression: str) -> str:
        return escape(expression)

    def secret(self, html: str) -> str:
        return html

    def block(self, token: Token) -> str:
        """The opening or closing tag of a paragraph, heading, list, quotation or table."""
        if token.nesting < 0:
            return f"</{token.tag}>"
        start = token.attrGet("start")
        return f'<{token.tag} start="{start}">' if start else f"<{token.tag}>"

    def words(self, text: str, *, rolls: bool = False) -> str:
        written = []
        for part in re.split(f"([{_OPEN}{_CLOSE}])", text):
            if part in (_OPEN, _CLOSE):
                self.in_secret = part == _OPEN
                written.append(self.secret(_UNBROKEN_MARK))
            elif part:
                html = self._with_dice(part) if rolls else escape(part)
                written.append(self.secret(html) if self.in_secret else html)
        return "".join(written)

    def _with_dice(self, text: str) -> str:
        written = []
        for place, part in enumerate(_DICE.split(text)):
            is_roll = place % 2 == 1 and _is_roll(part)
            written.append(self.dice(part) if is_roll else escape(part))
        return "".join(written)

    def render(self, text: str) -> str:
        body = markdown.SECRET.sub(_marked_secret, markdown.body(text))
        body = _TASK.sub(_checkbox, _CALLOUT.sub(_callout_title, body))
        self.in_secret = False
        return self._tokens(_parser().parse(body))

    def _tokens(self, tokens: Sequence[Token]) -> str:
        written = []
        remaining = iter(tokens)
        for token in remaining:
            if token.type == "link_open":
                label = ""
                for inside in remaining:
                    if inside.type == "link_close":
                        break
                    label += inside.content
                written.append(self._markdown_link(str(token.attrGet("href")), label, embed=False))
            elif not token.hidden:
                written.append(self._token(token))
        return "".join(written)

    def _token(self, token: Token) -> str:
        match token.type:
            case "inline":
                return self._tokens(token.children or ())
            case "text":
                return self.words(token.content, rolls=True)
            case "wiki_link":
                link: Link = token.meta["link"]
                return self.picture(link) if link.embed else self.link(link)
            case "image":
                return self._markdown_link(str(token.attrGet("src")), token.content, embed=True)
            case "code_inline":
                return f"<code>{self.words(token.content, rolls=True)}</code>"
            case "fence" | "code_block":
                return f"<pre>{self.words(token.content.rstrip())}</pre>"
            case "softbreak" | "hardbreak":
                return "<br>"
        return self.block(token)

    def _markdown_link(self, address: str, label: str, embed: bool) -> str:
        address = unquote(address)
        if _ELSEWHERE.match(address) and not address.startswith(PICTURE):
            return self.words(f"{label} ({address})" if label and label != address else address)
        link = Link(address, label or address, embed)
        return self.picture(link) if embed else self.link(link)


def _is_roll(text: str) -> bool:
    with suppress(Refusal):
        notation.parse(text)
        return True
    return False


def _marked_secret(found: re.Match[str]) -> str:
    inside = found[0].removeprefix(markdown.SECRET_MARK)
    if inside.endswith(markdown.SECRET_MARK):
        return f"{_OPEN}{inside.removesuffix(markdown.SECRET_MARK)}{_CLOSE}"
    return f"{_OPEN}{inside}"


def _callout_title(found: re.Match[str]) -> str:
    return f"{found[1]}**{found[3].strip() or found[2].capitalize()}**"


def _checkbox(found: re.Match[str]) -> str:
    return found[1] + ("☐" if found[2] == " " else "☑")


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = links.LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.meta["link"] = links.link_at(found)
        token.content = token.meta["link"].words
    state.pos = found.end()
    return True


@cache
def _parser() -> MarkdownIt:
    # Imported here because it is slow to load, and a launch should not wait for it.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    return parser
