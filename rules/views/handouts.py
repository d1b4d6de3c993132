"""The notebook as players may see it: the shown pages without their secrets, and the clocks that are not hidden."""

import re
from functools import lru_cache
from urllib.parse import unquote

from msgspec import Struct

from rules.campaign.notebook import gallery, markdown, pages
from rules.core.notebook import Page, Picture
from rules.core.table import Table
from rules.shared import links
from rules.shared.links import Targets

PICTURE = "picture:"
"""In a handout's text a picture is ![](picture:KEY), which does not tell its file's name."""
_WEB_ADDRESS = re.compile(r"<?https?://", re.IGNORECASE)
_DEFINITION = re.compile(r"^ {0,3}\[[^\[\]^\n]+\]:[ \t]*(?:<.*>|\S+)(?:[ \t]+\".*\")?$", re.MULTILINE)
_REFERENCE = re.compile(r"\[([^\[\]\n]+)\]\[[^\[\]\n]*\](?!\])")
"""Markdown also lets a link be written [words][1], with its target defined below."""
_ANY_LINK = re.compile(f"{links.LINK.pattern}|{markdown.PICTURE_OR_LINK.pattern}")


class Handout(Struct, frozen=True):
    """A page that has been shown (T22)."""

    name: str
    text: str
    """Markdown, in which a link leads only to another handout."""
    pictures: tuple[str, ...] = ()
    """Their keys."""
    on_screen: bool = False


class SeenClock(Struct, frozen=True):
    name: str
    filled: int
    of: int


def clocks(table: Table) -> tuple[SeenClock, ...]:
    return tuple(SeenClock(clock.name, clock.filled, clock.of) for clock in table.progress if not clock.hidden)


def handouts(table: Table) -> tuple[Handout, ...]:
    """The latest first."""
    shown = tuple(pages.shown(table))
    if not shown:
        return ()
    return _handouts(shown, tuple(table.pictures.values()), table.on_screen)


def preview(table: Table, page: Page) -> str:
    """The text that players would read if it were shown."""
    return _Reader(Targets([page, *pages.shown(table)]), Targets(table.pictures.values())).text_of(page)


@lru_cache(maxsize=2)
def _handouts(shown: tuple[Page, ...], pictures: tuple[Picture, ...], on_screen: int | None) -> tuple[Handout, ...]:
    """Remembered, as the view is built after every roll. Only what is shown can be a link's target."""
    linkable, embeddable = Targets(shown), Targets(pictures)
    made = []
    for page in shown:
        reader = _Reader(linkable, embeddable)
        text = reader.text_of(page)
        made.append(Handout(page.name, text, tuple(reader.pictures), page.id == on_screen))
    return tuple(made)


class _Reader:
    def __init__(self, shown: Targets, pictures: Targets) -> None:
        self._shown, self._gallery = shown, pictures
        self.pictures: dict[str, None] = {}

    def text_of(self, page: Page) -> str:
        text = markdown.without_secrets(page.text)
        if _DEFINITION.search(text):
            text = _REFERENCE.sub(r"\1", _DEFINITION.sub("", text))
        return markdown.closed_up(_ANY_LINK.sub(self._readable, text))

    def _readable(self, found: re.Match[str]) -> str:
        if found["target"]:
            link = links.link_at(found)
        elif _WEB_ADDRESS.match(found["address"]):
            return found[0]
        else:
            link = links.Link(unquote(found["address"].strip("<> ")), found["label"], bool(found["picture"]))
        if link.embed and isinstance(picture := self._gallery.first(link.target), Picture):
            self.pictures[picture.key] = None
            return f"![]({PICTURE}{picture.key})"
        if link.embed and gallery.split_suffix(link.target)[1]:
            return ""
        page = self._shown.first(link.target)
        if page is None or not links.can_be_linked(page.name):
            return link.words
        if link.words == page.name:
            return f"[[{page.name}]]"
        bar = "\\|" if "\\|" in found[0] else "|"
        return f"[[{page.name}{bar}{link.words}]]"
