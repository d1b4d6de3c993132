"""A page as the GM plays from it: dice roll, typed lines are buttons, boxes are shown, and links open in place."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from typing import NamedTuple, Protocol

from gmdesk.commands.written import button_text
from gmdesk.model.library_listing import BookEntry
from gmdesk.pages.notebook.link_cards import Carded, described
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.widgets.page_html import PageHtml
from gmdesk.widgets.parts import Notice
from gmdesk.widgets.theme import colors
from rules.campaign.notebook import gallery, page_tables, pages
from rules.campaign.notebook.drawing import Draw
from rules.campaign.notebook.pages import WritePage
from rules.campaign.notebook.progress import Progress
from rules.core.action import Action
from rules.core.maps import Map
from rules.core.notebook import Page, ProgressClock, RandomTable
from rules.core.table import Encounter
from rules.dice import notation
from rules.refusal import Refusal
from rules.shared import links
from rules.shared.free_roll import FreeRoll
from rules.text import link_marks, tree
from rules.text.tree import Block, Box, Grid, Inline, Link, TypedLine
from rules.views.gm_version import gm_version
from rules.words import shortened

BUTTON, USED_BUTTON, LINK = "button", "button-used", "link"
"""An anchor's address is one of these and a number, which stands for what a click on it does."""
_DICE = re.compile(r"(?<![\w/#-])(\d*[dD](?:\d+|%)(?:[kd][hl]\d+)?(?: ?[-+−×*] ?(?:\d*[dD])?\d+)*)(?![\w/])")


Opened = tuple[int, Carded | BookEntry]
"""The place of the block that an open card stands beneath, and what it is for."""


class Click(NamedTuple):
    do: Callable[[], object]
    hint: str | Callable[[], str]


class Reader(Protocol):
    """The widget that draws the page."""

    state: NotebookState
    notice: Notice
    is_scene: bool

    def follow(self, thing: object, place: int) -> None: ...
    def begin(self, name: str) -> None: ...
    def run(self, page: Page, line: str) -> None: ...


def is_a_scene(page: Page, beside: Page) -> bool:
    """A guess, which only decides whether its link has a button to go there: the card always has one."""
    reads_like_one = "`/" in page.text or re.search(r"^>(?! *\[!)", page.text, re.MULTILINE)
    return bool(reads_like_one or (page.folder and page.folder == beside.folder))


class LiveHtml(PageHtml):
    def __init__(self, reader: Reader, page: Page, opened: Opened | None) -> None:
        self._reader, self._state, self._desk = reader, reader.state, reader.state.desk
        self._page, self._opened = page, opened
        self._place = 0
        self._in_link = False
        self.clicks: list[Click] = []

    def whole(self) -> str:
        written = []
        for place, block in enumerate(_below_the_title(self._page, self._state)):
            self._place = place
            written.append(self.block(block))
            if self._opened and self._opened[0] == self._place:
                written.append(self._card(self._opened[1]))
        return "".join(written)

    def _anchor(self, html: str, click: Click, kind: str = LINK, style: str = "") -> str:
        self.clicks.append(click)
        return f'<a href="{kind}:{len(self.clicks) - 1}" style="{style}">{html}</a>'

    def button(
        self, text: str, on_click: Callable[[], object], hint: str | Callable[[], str] = "", kind: str = BUTTON
    ) -> str:
        style = f"color:{colors().text}; background-color:{colors().button}; text-decoration:none"
        words = escape(f" {text} ").replace(" ", "&nbsp;")
        return self._anchor(words, Click(on_click, hint), kind, style)

    def action_button(self, text: str, action: Action, hint: str) -> str:
        return self.button(text, partial(self._desk.do, action, self._reader.notice), hint)

    def words(self, text: str) -> str:
        written = []
        for place, part in enumerate([text] if self._in_link else _DICE.split(text)):
            if place % 2 and _is_roll(part):
                roll = FreeRoll(expression=part, secret=True)
                written.append(self.action_button(part, roll, f"Roll {part} in secret"))
            else:
                written.append(escape(part))
        return "".join(written)

    def inline(self, inline: Inline) -> str:
        if not isinstance(inline, TypedLine):
            return super().inline(inline)
        run = partial(self._reader.run, self._page, inline.line)
        is_used = (self._page.id, inline.line) in self._state.used_buttons.now()
        hint = partial(self._foretold, inline.line, is_used)
        return self.button(button_text(inline.line), run, hint, USED_BUTTON if is_used else BUTTON)

    def _foretold(self, line: str, is_used: bool) -> str:
        try:
            told = self._desk.campaign.foretell(line) or line
        except Refusal as refusal:
            told = f"Not now: {refusal}"
        return f"You have used this already. {told}" if is_used else told

    def box(self, box: Box, beside: str = "") -> str:
        if box.number:
            with suppress(Refusal):
                shown = pages.holding(self._desk.table, pages.box_text(self._desk.table, self._page, box.number))
                beside = self._show_button(shown, WritePage(page=self._page.name, box=box.number), "these words")
        return super().box(box, beside)

    def grid(self, grid: Grid) -> str:
        muted = f'style="color:{colors().muted}"'
        try:
            table = page_tables.table_of(grid, self._page)
        except Refusal as refusal:
            return f"<p {muted}>This table cannot be drawn from. {escape(str(refusal))}</p>{super().grid(grid)}"
        if not table:
            return super().grid(grid)
        draw = Draw(table=table.name, given=table)
        button = self.action_button(f"Draw {table.die}", draw, f"Draw from {table.name} in secret")
        return f"<p>{button}</p>{super().grid(grid)}"

    def _show_button(self, handout: Page | None, show: Action, what: str) -> str:
        if handout and handout.id == self._desk.table.on_screen:
            take_down = WritePage(page=handout.name, screen=False)
            return self.action_button("Take down", take_down, "It is on the shared screen. Players can still find it")
        return self.action_button("Show", show, f"Show the players {what}, and nothing else of the page")

    def picture(self, key: str) -> str:
        picture = next(one for one in self._desk.table.pictures.values() if one.key == key)
        show = gallery.ChangePicture(picture=picture.name, shown=True)
        button = self._show_button(gallery.handout_of(self._desk.table, picture), show, "this picture")
        return f"{super().picture(key)} {button}"

    def link(self, link: Link) -> str:
        muted = f"color:{colors().muted}"
        if link.embed:
            return f'<i style="{muted}">{escape(link.target)} is not in the gallery.</i>'
        pictures = [one for one in link.words if isinstance(one, tree.Picture)]
        self._in_link = True
        words = self.inlines(tuple(one for one in link.words if isinstance(one, tree.Text)))
        self._in_link = False
        return self.inlines(tuple(pictures)) + self._linked(link.target, words or escape(link.target))

    def _linked(self, target: str, words: str) -> str:
        if link_marks.ELSEWHERE.match(target):
            return words if words == escape(target) else f"{words} ({escape(shortened(target, 80))})"
        if target.startswith("#"):
            return words
        found = self._state.led_to(target, links.folder_of(self._page))
        if not found:
            name = link_marks.bare_name(target)
            begin = Click(partial(self._reader.begin, name), f"There is no page called {name} yet. Click to begin it.")
            return self._anchor(words, begin, style=f"color:{colors().muted}")
        # A scene and its encounter often have one name.
        first = next((thing for thing in found if thing is not self._page), found[0])
        html = self._anchor(words, Click(partial(self._reader.follow, first, self._place), f"Open {first.name}"))
        return " ".join([html, *filter(None, map(self._offer, found))])

    def _offer(self, thing: object) -> str:
        match thing:
            case RandomTable():
                return self.action_button("Draw", Draw(table=thing.name), f"Draw from {thing.name} in secret")
            case Encounter():
                start = partial(self._state.start, thing, self._reader.notice)
                text = "▶ Join the fight" if self._desk.table.fight else "▶ Start"
                return self.button(text, start, f"Put the foes of {thing.name} on the table and fight")
            case Map() if thing is not self._desk.table.map:
                play = partial(self._state.put_in_play, thing, self._reader.notice)
                return self.button("Put in play", play, f"Put {thing.name} on the stage. Players do not see it yet")
            case ProgressClock() if thing.filled < thing.of:
                fill = Progress(clock=thing.name, by=1)
                return self.action_button("+1", fill, f"Fill a segment: it stands at {thing.filled} of {thing.of}")
            case Page() if self._reader.is_scene and thing is not self._page and is_a_scene(thing, self._page):
                return self._go_to(thing, "Go there")
        return ""

    def _go_to(self, page: Page, text: str) -> str:
        return self.action_button(text, WritePage(page=page.name, pinned=True), f"Make {page.name} the scene")

    def _card(self, thing: Carded | BookEntry) -> str:
        facts, paragraphs, buttons = described(self._state, thing, self._reader.notice)
        body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph)
        offered = [self.button(text, on_click) for text, on_click in buttons.items()]
        if isinstance(thing, Page):
            scene, self._page = self._page, thing
            body = self.blocks(_below_the_title(thing, self._state))
            self._page = scene
            offered = [self._go_to(thing, "Make it the scene"), self.button("Open in the notebook", buttons["Open"])]
        palette = colors()
        offered.append(self.button("Close", partial(self._reader.follow, thing, self._place)))
        return (
            f'<table width="100%" cellspacing="0" cellpadding="0" bgcolor="{palette.card}" class="opened"><tr>'
            f'<td class="quoted"><p><b>{escape(thing.name)}</b> &nbsp;<span style="color:{palette.muted}">'
            f"{escape(facts)}</span></p>{body}{' &nbsp;'.join(offered)}</td></tr></table>"
        )


def _below_the_title(page: Page, state: NotebookState) -> tuple[Block, ...]:
    """A note often begins with its own name, which stands above it already."""
    blocks = gm_version(page, state.targets())
    is_title = blocks and isinstance(blocks[0], tree.Heading) and tree.words_of(blocks[0].inlines) == page.name
    return blocks[1:] if is_title else blocks


def _is_roll(text: str) -> bool:
    with suppress(Refusal):
        notation.parse(text)
        return True
    return False
