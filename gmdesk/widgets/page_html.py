"""A page's tree as Qt's rich text, which knows little CSS: boxes and tables are drawn by attributes."""

from html import escape
from urllib.parse import quote

from gmdesk.widgets.theme import colors, em
from rules.text import tree
from rules.text.tree import Block, Blocks, Box, Break, Code, Grid, Heading, Inline, Inlines, Link, List, Paragraph, Text

PAGE, PICTURE = "page:", "picture:"
LONGEST_LIST = 200
"""Items. Qt's time grows with the square of a list's length, so a longer one is drawn as several."""
_TAGS = {"bold": "b", "italic": "i", "struck": "s", "code": "code"}


class PageHtml:
    """It draws a handout. The GM's reading view changes what links, dice and boxes become."""

    def blocks(self, blocks: Blocks) -> str:
        return "".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f"<p>{self.inlines(block.inlines)}</p>"
            case Heading():
                # Qt's own headings would be larger than the page's title.
                return f'<p class="{"heading" if block.level <= 2 else "lesser"}">{self.inlines(block.inlines)}</p>'
            case List():
                return self._list(block)
            case Box():
                return self.box(block)
            case Code():
                code = (self._styled(escape(run.text), run) for run in block.inlines if isinstance(run, Text))
                return f"<pre>{''.join(code)}</pre>"
            case Grid():
                return self.grid(block)
        return "<hr>"

    def _list(self, block: List) -> str:
        items = []
        for item in block.items:
            first, *rest = item.blocks
            box = "" if item.ticked is None else ' class="checked"' if item.ticked else ' class="unchecked"'
            opening = self.inlines(first.inlines) if isinstance(first, Paragraph) else self.block(first)
            items.append(f"<li{box}>{opening}{self.blocks(tuple(rest))}</li>")
        lists = []
        for first_item in range(0, len(items), LONGEST_LIST):
            some = "".join(items[first_item : first_item + LONGEST_LIST])
            numbered = f'<ol start="{(block.start or 0) + first_item}">{some}</ol>'
            lists.append(f"<ul>{some}</ul>" if block.start is None else numbered)
        return "".join(lists)

    def box(self, box: Box, beside: str = "") -> str:
        palette = colors()
        edges = {tree.READ_ALOUD: palette.accent, tree.SECRET: palette.mark}
        fill = palette.mark_fill if box.kind == tree.SECRET else palette.card
        title = self.inlines(box.title)
        if not title and box.kind not in (tree.READ_ALOUD, tree.SECRET):
            title = escape(box.kind.capitalize())
        parts = [f"<p><b>{title}</b></p>"] if title else []
        parts += map(self.block, box.blocks)
        # Qt keeps the last paragraph's margin inside the cell.
        parts[-1] = parts[-1].replace("<p>", '<p style="margin-bottom:0">') if parts[-1][:3] == "<p>" else parts[-1]
        if beside:
            beside = f'<td bgcolor="{fill}" align="center" valign="middle" width="{em(7.2)}">{beside}</td>'
        return (
            '<table width="100%" cellspacing="0" cellpadding="0" class="quotation"><tr>'
            f'<td width="3" bgcolor="{edges.get(box.kind, palette.line)}"></td>'
            f'<td bgcolor="{fill}" class="quoted">{"".join(parts)}</td>{beside}</tr></table>'
        )

    def grid(self, grid: Grid) -> str:
        head, *body = ([self.inlines(cell) for cell in row] for row in grid.rows)
        rows = ["".join(f'<th align="left" bgcolor="{colors().card}" class="cell">{cell}</th>' for cell in head)]
        rows += ["".join(f'<td class="cell">{cell}</td>' for cell in row) for row in body]
        return f'<table cellspacing="0" cellpadding="5" class="grid"><tr>{"</tr><tr>".join(rows)}</tr></table>'

    def inlines(self, inlines: Inlines) -> str:
        return "".join(map(self.inline, inlines))

    def inline(self, inline: Inline) -> str:
        match inline:
            case Text():
                return self._styled(self.words(inline.text), inline)
            case Break():
                return "<br>"
            case Link():
                return self.link(inline)
            case tree.Picture():
                return self.picture(inline.key)
        return ""

    def words(self, text: str) -> str:
        return escape(text)

    def _styled(self, html: str, run: Text) -> str:
        for style in run.styles:
            if tag := _TAGS.get(style):
                html = f"<{tag}>{html}</{tag}>"
            elif style == "secret":
                html = f'<span style="background-color:{colors().mark_fill}">{html}</span>'
            else:
                html = f'<span style="background-color:{colors().accent}; color:{colors().on_accent}">{html}</span>'
        return html

    def link(self, link: Link) -> str:
        return f'<a href="{PAGE}{quote(link.target, safe="")}">{self.inlines(link.words)}</a>'

    def picture(self, key: str) -> str:
        return f'<img src="{PICTURE}{escape(key)}" style="max-width:100%">'
