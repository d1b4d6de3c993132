"""The shown pages as players read them (T27, T32). It is all built from what is allowed."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.core.notebook import Page, Picture
from rules.core.table import Table
from rules.shared import links, names
from rules.shared.links import Targets
from rules.text import link_marks, tree
from rules.text.stand_ins import CUT
from rules.text.tree import Block, Blocks, Box, Break, Inline, Inlines, Link, List, Secret, Text
from rules.text.version import MOST_EMBEDDED, Version, joined


class Handout(Struct, frozen=True):
    """A shown page, in the players' list. Its words are read when it is opened."""

    name: str
    on_screen: bool = False
    untitled: bool = False
    """Its name is only its first words, for the list."""
    private: bool = False
    """It is for some characters only (T32)."""


class Handouts:
    """What one `reader` has been shown: a character, by id, or None for everyone. It remembers what it has read."""

    def __init__(self, table: Table, reader: int | None = None) -> None:
        self._table = table
        shown = (page for page in table.pages.values() if page.shown and (not page.to or reader in page.to))
        self._pages = sorted(shown, key=lambda page: page.id)
        self._read: dict[str, Blocks] = {}

    @cached_property
    def listed(self) -> tuple[Handout, ...]:
        """The latest first."""
        latest = sorted(self._pages, key=lambda page: -page.shown)
        return tuple(
            Handout(self.names[page.id], page.id == self._table.on_screen, page.untitled, bool(page.to))
            for page in latest
        )

    @cached_property
    def names(self) -> dict[int, str]:
        """By id, as players know them."""
        known: dict[int, str] = {}
        taken: set[str] = set()
        for page in self._pages:
            known[page.id] = names.untaken(self._name(page), taken)
            taken.add(links.key(known[page.id]))
        return known

    def _name(self, page: Page) -> str:
        if page.untitled:
            from rules.text.reading import read

            words = links.linkable(tree.words_of(_Plain().blocks(read(page.text))))
            return (words if len(words) < 30 else f"{words[:29].rsplit(' ', 1)[0]}…") or "Picture"
        # An import puts the folder before a name that is taken.
        above, _, name = page.name.rpartition("/")
        return name if name and above and (page.folder.endswith(above) or page.file) else page.name

    @cached_property
    def pages(self) -> Targets:
        return Targets(self._pages)

    @cached_property
    def pictures(self) -> Targets:
        return Targets(self._table.pictures.values())

    def read(self, name: str) -> Blocks:
        """Nothing, if this reader has no page of that name."""
        page = next((page for page in self._pages if self.names[page.id] == name), None)
        if page and name not in self._read:
            self._read[name] = PlayersVersion(self, page).whole()
        return self._read.get(name, ())

    def has_picture(self, key: str) -> bool:
        pictures = [picture for picture in self._table.pictures.values() if picture.key == key]
        return any(
            tree.Picture(key) in tree.walk(self.read(self.names[page.id]))
            for page in links.pages_naming(self._pages, pictures)
        )


def preview(table: Table, page: Page) -> tuple[str, Blocks]:
    """The name and the words that players would get if it were shown."""
    handouts = Handouts(replace(table, pages=table.pages | {page.id: replace(page, shown=1, to=())}))
    return handouts.names[page.id], handouts.read(handouts.names[page.id])


class _Plain(Version):
    """Words alone: no secret, no typed line, no picture, and of a link only what is read."""

    def inline(self, inline: Inline) -> Sequence[Inline | Box]:
        match inline:
            case Text() if "code" in inline.styles:
                return [Text(link_marks.as_words(inline.text), inline.styles)]
            case Text() | Break():
                return [inline]
            case Link():
                return self.link(inline)
        return []

    def link(self, link: Link) -> Sequence[Inline | Box]:
        if link.embed and link_marks.names_a_file(link.target):
            return []
        if link.words or link.embed:
            return [part for inline in link.words for part in self.inline(inline)]
        return [Text(link_marks.words_for_players(link.target), link.styles)]

    def code(self, inlines: Inlines) -> Inlines:
        code = "".join(inline.text if isinstance(inline, Text) else CUT for inline in inlines)
        lines = (line for line in code.split("\n") if CUT not in line or line.replace(CUT, "").strip())
        code = "\n".join(re.sub(rf"^(\s*){CUT} *| ?{CUT}(?= |$)", r"\1", line).rstrip() for line in lines)
        code = link_marks.as_words(link_marks.TYPED_LINE.sub("", code.replace(CUT, ""))).strip("\n")
        return (Text(code, ("code",)),) if code.strip() else ()

    def blocks(self, blocks: Blocks) -> Blocks:
        return joined(self._renumbered(blocks))

    def _renumbered(self, blocks: Blocks) -> Iterable[Block]:
        """After a secret, a list goes on from the last number that players have read, so that none is missing."""
        following, after_secret = 1, False
        for block in blocks:
            for made in self.block(block):
                if isinstance(made, List) and made.start is not None:
                    start = following if after_secret and 1 < made.start < 100 else made.start
                    made, following = List(made.items, start), start + len(made.items)
                yield made
            after_secret = after_secret or any(isinstance(node, Secret) for node in tree.walk([block]))


class PlayersVersion(_Plain):
    """With the page's pictures, and with ways on to other shown pages."""

    def __init__(self, handouts: Handouts, page: Page, embeds: int = MOST_EMBEDDED) -> None:
        self._handouts, self._page, self._embeds = handouts, page, embeds

    def whole(self) -> Blocks:
        from rules.text.reading import read

        return self.blocks(read(self._page.text))

    def link(self, link: Link) -> Sequence[Inline | Box]:
        handouts, folder = self._handouts, links.folder_of(self._page)
        if link.embed and isinstance(picture := handouts.pictures.first(link.target, folder), Picture):
            return [tree.Picture(picture.key)]
        words, page = super().link(link), handouts.pages.first(link.target, folder)
        if not isinstance(page, Page):
            return words
        name = handouts.names[page.id]
        if link.embed and self._embeds:
            self._embeds -= 1
            whole, heading = PlayersVersion(handouts, page, 0).whole(), link.target.partition("#")[2]
            blocks = tree.section(whole, heading) if heading else whole
            return [Box(blocks, tree.EMBEDDED, (Text(name),))] if blocks else []
        if not link.words and (link.embed or links.key(link.target) == links.key(name)):
            words = [Text(name if link.embed else link.target, link.styles)]
        # Where the words are not the page's name, following the link would tell what they hide.
        texts = tuple(part for part in words if isinstance(part, Text))
        if len(texts) == len(words) and links.key("".join(text.text for text in texts)) == links.key(name):
            return [Link(name, texts)]
        return words
