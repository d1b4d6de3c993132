"""HTML and Foundry's link marks as plain text."""

import re
from html.parser import HTMLParser

from gmdesk.importing.findings import cleaned

_BLOCKS = {"p", "div", "br", "hr", "li", "tr", "section", "blockquote", "table", "h1", "h2", "h3", "h4", "h5", "h6"}
_CELLS = ("td", "th")
_LINK = re.compile(r"@[A-Za-z]{1,30}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_ROLL = re.compile(r"\[\[(?:/[a-z]{1,10} )?((?:[^\[\]]|\[[^\[\]]{0,50}\]){0,300})\]\](?:\{([^{}]{0,300})\})?")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[str] = []
        self.secret: list[str] = []
        self._into = self.open
        self._secret_tag, self._depth, self._mute, self._in_cell = "", 0, False, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not self._depth and "secret" in (dict(attrs).get("class") or "").split():
            self._secret_tag, self._into = tag, self.secret
        self._depth += tag == self._secret_tag
        self._mute = tag in ("script", "style")
        self._in_cell |= tag in _CELLS
        self._into.append("\n• " if tag == "li" else self._break(tag))

    def handle_endtag(self, tag: str) -> None:
        self._mute = False
        self._in_cell &= tag not in (*_CELLS, "tr", "table")
        self._into.append(" | " if tag in _CELLS else self._break(tag))
        self._depth -= tag == self._secret_tag
        if not self._depth:
            self._secret_tag, self._into = "", self.open

    def _break(self, tag: str) -> str:
        """A row of a table stays on one line."""
        if tag not in _BLOCKS:
            return ""
        return " " if self._in_cell else "\n"

    def handle_data(self, data: str) -> None:
        if not self._mute:
            self._into.append(data)


def _tidied(parts: list[str]) -> str:
    text = _LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], "".join(parts))
    text = _ROLL.sub(lambda roll: roll[2] or roll[1].partition("#")[0].strip(), text)
    lines = (" ".join(line.split()).removesuffix(" |") for line in cleaned(text).splitlines())
    return "\n".join(filter(None, lines)).replace("•\n", "• ")


def split(markup: object) -> tuple[str, str]:
    """The text that players may read, and that of its secret sections."""
    reader = _Reader()
    # The parser is very slow over a "<" that opens no tag, and fails on some.
    reader.feed(re.sub(r"<(?![/!]?[A-Za-z-][^<>]*>)", "&lt;", cleaned(markup)))
    reader.close()
    return _tidied(reader.open), _tidied(reader.secret)
