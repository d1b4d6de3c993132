"""Markdown, and text that is not marked up at all, as plain lines and tables."""

import html
import re

from msgspec import Struct

from gmdesk.importing.findings import cleaned

BOLD = 7
"""The depth of a line that is all in bold, beneath the six depths of heading."""

_QUOTE = re.compile(r"[\s>]*")
_CALLOUT = re.compile(r"\[![\w|-]{1,40}\][+-]?\s*")
_BULLET = re.compile(r"(?:[-*+•◦▪]|[0-9]{1,3}[.)])\s+")
_HEADING = re.compile(r"(#{1,6})\s+")
_RULE = re.compile(r"[-=_*\s]{3,}|(?:```|~~~)[\w -]*")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|\s]+")
_EMBED = re.compile(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_FIELD = re.compile(r"\[([\w ]{1,30}):: ?([^\[\]]*)\]")
_TAG = re.compile(r"</?(?:b|i|u|p|em|strong|span|div|font|center|small|sup|sub|mark)(?: [^<>]*)?>", re.IGNORECASE)
_SHORTCODE = re.compile(r"\{\{[<%][^{}]{0,200}[>%]\}\}|<--->")
"""As the makers of web sites, such as Hugo, mark boxes and columns."""
_EMPHASIS = re.compile(
    r"(?<![\\*])\*{2,3}|(?<![\\\s])\*(?!\d)|(?<![\\\d])\*(?=\S)|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_])|`"
)


class Line(Struct, frozen=True):
    number: int
    text: str
    depth: int = 0
    """Of a heading; 0 for any other line."""
    bullet: bool = False


Table = list[tuple[int, list[str]]]
"""Its rows, each with the number of its line."""


def plain(text: str) -> str:
    """Without emphasis, and with each link as it reads."""
    text = _WIKI_LINK.sub(lambda link: link[2] or link[1].rpartition("/")[2].strip("#"), _EMBED.sub("", text))
    text = _SHORTCODE.sub(" ", text)
    text = _FIELD.sub(r"\1: \2;", _LINK.sub(r"\1", text)).replace("::", ":")
    text = _EMPHASIS.sub("", _TAG.sub("", re.sub(r"(?i)<br ?/?>", " ", text)))
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), re.sub(r"\\([^\w\s])", r"\1", text))
    return " ".join(cleaned(text).split()).removesuffix(" >")


def _cells(row: str) -> list[str]:
    # The bar in a link is no border, whether or not it is escaped.
    row = _WIKI_LINK.sub(lambda link: plain(link[0].replace("\\|", "|")), row.strip().removeprefix("|"))
    return [plain(cell) for cell in re.split(r"(?<!\\)\|", row.removesuffix("|"))]


def _line(number: int, text: str, following: str) -> Line:
    if _RULE.fullmatch(text):
        return Line(number, "")
    if callout := _CALLOUT.match(text):
        return Line(number, plain(text[callout.end() :]), BOLD)
    if heading := _HEADING.match(text):
        return Line(number, plain(text[heading.end() :].rstrip("# ")), len(heading[1]))
    if bullet := _BULLET.match(text):
        numbered = bullet[0][0].isdigit()
        return Line(number, plain(text if numbered else text[bullet.end() :]), bullet=True)
    if re.fullmatch("={3,}", following):
        return Line(number, plain(text), 1)
    return Line(number, plain(text), BOLD if re.fullmatch(r"\*{2,3}[^*:]+\*{2,3}", text) else 0)


def parts(body: str, first_line: int = 1) -> list[Line | Table]:
    texts = [line[len(_QUOTE.findall(line[:200])[0]) :].strip() for line in body.split("\n")]
    found: list[Line | Table] = []
    table: Table = []
    for number, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=True), first_line):
        if "|" not in text:
            table = []
        elif not table and _TABLE_RULE.fullmatch(following):
            table = [(number, _cells(text))]
            found.append(table)
        elif table and not _TABLE_RULE.fullmatch(text):
            table.append((number, _cells(text)))
        if not table:
            found.append(_line(number, text, following))
    return found
