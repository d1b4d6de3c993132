"""The GM's reading view, in which dice roll, tables draw and encounters start."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QUrl, Signal

from gmdesk.pages.notebook.state import NotebookState
from gmdesk.widgets.page_reader import PageReader, QtPageHtml
from gmdesk.widgets.parts import Notice
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import colors, em, font
from rules.campaign.notebook import gallery
from rules.campaign.notebook.pages import WritePage
from rules.campaign.notebook.random_tables import Draw
from rules.core.notebook import Page, Picture, RandomTable
from rules.core.table import Encounter
from rules.shared.free_roll import FreeRoll
from rules.shared.links import Link, Linkable
from rules.views import handouts

EMPTY = "This page is empty. Choose Edit to write on it."


class _LiveHtml(QtPageHtml):
    """Each anchor is only a number, which stands for what a click on it does."""

    def __init__(self, reader: "LiveText", state: NotebookState, page: Page) -> None:
        super().__init__()
        self._reader, self._state, self._page = reader, state, page
        self.clicks: list[tuple[Callable[[], object], str]] = []

    def _anchor(self, html: str, on_click: Callable[[], object], hint: str, style: str = "") -> str:
        self.clicks.append((on_click, hint))
        return f'<a href="#{len(self.clicks) - 1}" style="{style}">{html}</a>'

    def _button(self, text: str, on_click: Callable[[], object], hint: str) -> str:
        style = f"color:{colors().text}; background-color:{colors().button}; text-decoration:none; font-weight:600"
        return self._anchor(f"&nbsp;{escape(text).replace(' ', '&nbsp;')}&nbsp;", on_click, hint, style)

    def dice(self, expression: str) -> str:
        roll = partial(self._reader.do, FreeRoll(expression=expression, secret=True))
        return self._button(expression, roll, f"Roll {expression} in secret")

    def secret(self, html: str) -> str:
        return f'<span style="background-color:{colors().mark_fill}">{html}</span>'

    def link(self, link: Link) -> str:
        words, found = self.words(link.words), self._state.targets().all(link.target)
        if link.target.startswith("#"):
            return words
        if not found:
            name = link.target.partition("#")[0]
            hint = f"There is no page called {name} yet. Click to begin it."
            return self._anchor(words, partial(self._reader.begin, name), hint, f"color:{colors().muted}")
        # A scene and its encounter often have one name.
        first = next((thing for thing in found if thing is not self._page), found[0])
        html = self._anchor(words, partial(self._reader.followed.emit, first), f"Open {first.name}")
        return " ".join([html, *filter(None, map(self._offer, found))])

    def _offer(self, thing: Linkable) -> str:
        if isinstance(thing, RandomTable):
            draw = partial(self._reader.do, Draw(table=thing.name))
            return self._button("Draw", draw, f"Draw from {thing.name} in secret")
        if isinstance(thing, Encounter):
            start = partial(self._state.start, thing, self._reader.notice)
            text = "▶ Join the fight" if self._state.desk.table.fight else "▶ Start"
            return self._button(text, start, f"Put the foes of {thing.name} on the table and fight")
        return ""

    def picture(self, link: Link) -> str:
        found = self._state.targets().all(link.target)
        picture = next((thing for thing in found if isinstance(thing, Picture)), None)
        if picture:
            image = super().picture(link._replace(target=handouts.PICTURE + picture.key))
            return self._anchor(image, partial(self._state.open, picture), f"{picture.name}, in the gallery")
        if gallery.split_suffix(link.target)[1]:
            return f'<i style="color:{colors().muted}">{self.words(link.target)} is not in the gallery.</i>'
        return self.link(link)


class _PlayersHtml(QtPageHtml):
    def link(self, link: Link) -> str:
        return f"<u>{self.words(link.words)}</u>"


class LiveText(PageReader):
    followed = Signal(object)
    """What a link that was clicked leads to."""
    begun = Signal(Page)
    """A page that a click on a loose link has made."""

    def __init__(self, state: NotebookState, notice: Notice, scale: float) -> None:
        super().__init__("Page", state.desk.campaign.file.picture)
        self._state, self.notice, self._scale = state, notice, scale
        self._clicks: list[tuple[Callable[[], object], str]] = []
        self._drawn: tuple[object, ...] = ()
        self._page_id = 0
        self.anchorClicked.connect(self._clicked)
        self.highlighted.connect(self._pointed_at)

    def show_page(self, page: Page, *, as_players: bool = False) -> None:
        """It keeps its place, and does nothing unless something that it shows may have changed."""
        drawn = (page, self._state.targets(), bool(self._state.desk.table.fight), as_players, colors(), em())
        if drawn == self._drawn:
            return
        place = self.verticalScrollBar().value() if page.id == self._page_id else 0
        self._drawn, self._page_id = drawn, page.id
        if as_players:
            self._clicks = []
            html = _PlayersHtml().render(handouts.preview(self._state.desk.table, page))
            self.show_html(html or "<p>Players would read nothing but its name.</p>", font(self._scale).pointSizeF())
        else:
            live = _LiveHtml(self, self._state, page)
            html, self._clicks = live.render(page.text), live.clicks
            self.show_html(html or f'<p style="color:{colors().muted}">{EMPTY}</p>', font(self._scale).pointSizeF())
        self.verticalScrollBar().setValue(place)

    def do(self, action: FreeRoll | Draw) -> None:
        self._state.desk.do(action, self.notice)

    def begin(self, name: str) -> None:
        desk = self._state.desk
        folder = desk.table.pages[self._page_id].folder
        if desk.do(WritePage(page=name, folder=folder), self.notice):
            self.begun.emit(desk.table.pages[max(desk.table.pages)])

    def _clicked(self, address: QUrl) -> None:
        on_click, _ = self._clicks[int(address.fragment())]
        on_click()

    def _pointed_at(self, address: QUrl) -> None:
        place = int(address.fragment() or len(self._clicks))
        self.setToolTip(tip(self._clicks[place][1]) if place < len(self._clicks) else "")
