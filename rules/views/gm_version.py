"""A page as the GM reads it: its secrets marked, and its pictures and embedded notes in their places."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.notebook import Page, Picture
from rules.shared import links
from rules.shared.links import Targets
from rules.text import link_marks, tree
from rules.text.reading import read
from rules.text.tree import Block, Blocks, Box, Inline, Link, Paragraph, Secret, Text
from rules.text.version import MOST_EMBEDDED, Version


def gm_version(page: Page, known: Targets) -> Blocks:
    return _GmVersion(page, known, MOST_EMBEDDED).blocks(read(page.text))


class _GmVersion(Version):
    def __init__(self, page: Page, known: Targets, embeds: int | None) -> None:
        """`embeds` is how many notes it may still embed, or None within one."""
        self._page, self._known, self._embeds = page, known, embeds

    def block(self, block: Block) -> Blocks:
        """A secret callout is one box, not one in another."""
        if not isinstance(block, Box):
            return super().block(block)
        if block.kind == tree.READ_ALOUD and tree.only_secrets(block.blocks):
            secrets = (inline for one in block.blocks if isinstance(one, Paragraph) for inline in one.inlines)
            inside = self.blocks(tuple(inner for one in secrets if isinstance(one, Secret) for inner in one.blocks))
            return (Box(inside, tree.SECRET),) if inside else ()
        number = block.number if self._embeds is not None else 0
        return tuple(replace(box, number=number) for box in super().block(block) if isinstance(box, Box))

    def inline(self, inline: Inline) -> Sequence[Inline | Box]:
        if isinstance(inline, Secret):
            return self._secret(inline)
        if isinstance(inline, Link):
            return self._link(inline)
        return [inline]

    def _secret(self, secret: Secret) -> Sequence[Inline | Box]:
        match self.blocks(secret.blocks):
            case ():
                return []
            case (Paragraph(inlines),) if not any(isinstance(inline, tree.Picture) for inline in inlines):
                return [_tinted(inline) for inline in inlines]
            case blocks:
                return [Box(blocks, tree.SECRET)]

    def _link(self, link: Link) -> Sequence[Inline | Box]:
        found = self._known.all(link.target, links.folder_of(self._page))
        if link.embed and (picture := next((one for one in found if isinstance(one, Picture)), None)):
            return [tree.Picture(picture.key)]
        if link.embed and self._embeds and found and isinstance(page := found[0], Page):
            self._embeds -= 1
            whole, heading = _GmVersion(page, self._known, None).blocks(read(page.text)), link.target.partition("#")[2]
            return [Box(tree.section(whole, heading) or whole, tree.EMBEDDED, (Link(page.name, (Text(page.name),)),))]
        words = [part for inline in link.words for part in self.inline(inline) if not isinstance(part, Box)]
        if not (any(isinstance(part, tree.Picture) for part in words) or tree.words_of(words)):
            words = [Text(link.target, link.styles)]
        if link.embed and link_marks.names_a_file(link.target):
            return [Link(link.target, (Text(link.target),), embed=True)]
        return [Link(link.target, tuple(words))] if link.target else words


def _tinted(inline: Inline) -> Inline:
    if isinstance(inline, Link):
        return replace(inline, words=tuple(map(_tinted, inline.words)))
    return Text(inline.text, (*inline.styles, "secret")) if isinstance(inline, Text) else inline
