"""How links are written, and what a reader sees of one. The lengths keep a page of stray brackets quick to read."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

_LETTER = r"[^\[\]|]"
_WORDS = r"(?:[^\[\]]|\[[^\[\]]{0,200}\])"
# Inside a Markdown table the bar before the words is written \|.
WIKI = re.compile(
    rf"(?P<embed>!?)\[\[(?P<target>(?:{_LETTER}|\[{_LETTER}{{0,200}}\]){{1,400}}?)"
    rf"(?:\\?\|(?P<words>{_WORDS}{{0,1000}}))?\]\]"
)
UNCLOSED = re.compile(r"!?\[\[[^\[\]|\n]{1,400}\|")
MARKDOWN = re.compile(
    rf"(?P<picture>!?)\[(?P<label>{_WORDS}{{0,1000}})\]\([ \t]*"
    r"(?P<address><[^<>\n]{0,1000}>|(?:[^()\n]|\([^()\n]{0,200}\)){0,1000}?)"
    r"""(?:[ \t]+(?:"[^"\n]{0,400}"|'[^'\n]{0,400}'))?[ \t]*\)"""
)
"""[words](address "title"). Unlike in strict Markdown, the address may hold spaces."""
DEFINITION = re.compile(
    r"^ {0,3}\[[^\[\]^\n]{1,400}\]:[ \t]*(?P<address><[^<>\n]+>|\S+://\S+|[^\n\"]{1,1000}\.[a-z]{2,5}(?:#\S*)?)"
    r'(?:[ \t]+"[^"\n]*")?[ \t\r]*$',
    re.MULTILINE,
)
"""Markdown also lets a link be written [words][1], with its target on a line of its own."""
STRAY_TARGET = re.compile(r"\]\((?P<address>[^()\n]{0,1000}[./][a-zA-Z][^()\n]{0,200})\)")
"""The end of a link whose brackets do not pair."""
TYPED_LINE = re.compile(r"`/[a-zA-Z][^`\n]*`")
ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+://|(?:mailto|data|javascript):", re.IGNORECASE)
"""An address outside the campaign, which is never opened or fetched."""

_FILE = re.compile(r"\.(?:[a-z][a-z0-9]{1,9}|[A-Z][A-Z0-9]{2,3})$")


def target_of(address: str) -> str:
    """Of a link in Markdown's own form."""
    return unquote(address.strip("<> "))


def names_a_file(target: str) -> bool:
    """A picture, a PDF or anything else but a page."""
    return bool(_FILE.search(bare_name(target)))


def bare_name(target: str) -> str:
    """Without its folders, its heading or '.md'."""
    name = re.split(r"[/\\]", re.split(r"[#^]", target)[0])[-1].strip()
    return re.sub(r"(?i)\.(md|markdown)$", "", name)


def words_for_players(target: str) -> str:
    """Of a link that was written without any (T27)."""
    return "" if names_a_file(target) else bare_name(target)


def as_words(text: str) -> str:
    """For a text that is shown as it is typed: each link becomes its words, and a picture nothing."""
    if "[" not in text:
        return text
    text = WIKI.sub(lambda link: "" if link["embed"] else link["words"] or words_for_players(link["target"]), text)
    text = UNCLOSED.sub("", DEFINITION.sub("", text))
    return MARKDOWN.sub(_label, text)


def _label(link: re.Match[str]) -> str:
    """'[sic](twice)' names no file, and is no link."""
    if not re.search(r"[./#]", link["address"]):
        return link[0]
    return "" if link["picture"] else MARKDOWN.sub("", link["label"])


def addresses(text: str) -> Iterator[re.Match[str]]:
    """Each link in Markdown's own form, and each picture in the words of one."""
    for link in MARKDOWN.finditer(text):
        yield from MARKDOWN.finditer(text, *link.span("label"))
        yield link
