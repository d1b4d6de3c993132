"""The notebook's pages (T22)."""

import re

from msgspec.structs import replace

from rules.campaign.notebook import markdown, shelves
from rules.core.action import Action
from rules.core.facts import Fact
from rules.core.limits import check_values
from rules.core.notebook import Page
from rules.core.play import Play
from rules.core.table import Table
from rules.refusal import Refusal
from rules.words import counted, mark

MAX_PAGES = 20_000
MAX_PAGE = 200_000
"""Characters."""
MAX_FOLDER = 200
WRITING = "writing"
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def check_text(text: str) -> None:
    """A page may hold any character that a file can, so that it is exported as it came."""
    if len(text) > MAX_PAGE:
        raise Refusal(f"A page can have at most {MAX_PAGE:,} characters, and this one has {len(text):,}.")
    if found := _HALF_CHARACTER.search(text):
        raise Refusal(f"Text cannot contain the unprintable character U+{ord(found[0]):04X}.")


def tidy_folder(folder: str) -> str:
    parts = (" ".join(part.split()) for part in folder.split("/"))
    folder = "/".join(part for part in parts if part)
    if len(folder) > MAX_FOLDER:
        raise Refusal(f"A folder's path can have at most {MAX_FOLDER} characters, and this one has {len(folder):,}.")
    return folder


def named(table: Table, name: str) -> Page:
    return shelves.named(list(table.pages.values()), name, "page")


def shown(table: Table) -> list[Page]:
    """The latest first."""
    return sorted((page for page in table.pages.values() if page.shown), key=lambda page: -page.shown)


def with_text(page: Page, text: str) -> Page:
    check_text(text)
    tags, aliases = markdown.tags_and_aliases(text)
    return replace(page, text=text, tags=tags, aliases=aliases)


def store(play: Play, *kept: Page) -> None:
    play.change(pages=shelves.with_stored(play, play.table.pages, kept, "page", MAX_PAGES))


class WritePage(Action, frozen=True, kw_only=True):
    """Write a page of the notebook, add a paragraph to it, show it to the players, or pin it beside the table."""

    verb = "page"
    words = ("page",)

    page: str
    text: str | None = None
    add: str | None = None
    shown: bool | None = None
    screen: bool | None = None
    """Showing a page puts it on the shared screen; this takes it down again, and leaves it shown."""
    pinned: bool | None = None
    name: str | None = None
    folder: str | None = None
    remove: bool = False

    def check_limits(self) -> None:
        check_values((self.page, self.name, self.folder))

    def apply(self, play: Play) -> None:
        if self.remove:
            _remove(play, named(play.table, self.page))
            return
        old = self._meant(play.table)
        page = self._edited(old or Page(name=shelves.linkable_name(self.page)))
        if page != old:
            store(play, page)
            page = named(play.table, page.name)
            _tell(play, old, page)
        if self.shown or (self.screen and self.shown is None):
            _show(play, page, on_screen=self.screen is not False)
        elif self.shown is False:
            _withdraw(play, page)
        elif self.screen is False and play.table.on_screen == page.id:
            play.change(on_screen=None)
            play.confide(f"The page {mark(page.name, 'name')} is taken off the shared screen.")
        if self.pinned:
            play.change(pinned=page.id)
        elif self.pinned is False and play.table.pinned == page.id:
            play.change(pinned=None)

    def _meant(self, table: Table) -> Page | None:
        """Writing needs the whole name, so that a new page never replaces one whose name starts alike."""
        about_a_page = (self.shown, self.screen, self.pinned, self.name)
        exact = shelves.exactly(table.pages.values(), self.page)
        if self.text is not None or self.add is not None:
            return exact
        if any(value is not None for value in about_a_page):
            return named(table, self.page)
        if exact and self.folder is None:
            raise Refusal(f"There is already a page called {exact.name}.")
        return exact

    def _edited(self, page: Page) -> Page:
        if self.text is not None:
            page = with_text(page, self.text)
        if self.add:
            page = with_text(page, f"{page.text.rstrip()}\n\n{self.add}" if page.text.strip() else self.add)
        if self.name is not None and self.name != page.name:
            page = replace(page, name=shelves.linkable_name(self.name), file="")
        if self.folder is not None and tidy_folder(self.folder) != page.folder:
            page = replace(page, folder=tidy_folder(self.folder), file="")
        return page

    @property
    def label(self) -> str:
        if self.remove:
            return "removing a page"
        if self.text is not None or self.add is not None:
            return WRITING
        if self.shown is not None or self.screen is not None:
            return "showing a page"
        return "page"


def _tell(play: Play, old: Page | None, page: Page) -> None:
    name = mark(page.name, "name")
    if old is None:
        play.confide(f"The page {name} is begun.")
    elif old.name != page.name:
        play.confide(f"The page {old.name} is now called {name}.")
    elif old.text == page.text:
        play.confide(f"The page {name} is moved.", page.folder)
    else:
        play.confide(f"The page {name} is edited.", counted(len(page.text.split()), "word"))


def _show(play: Play, page: Page, on_screen: bool) -> None:
    """The line is the GM's alone, so that nothing of a page that is withdrawn again stays with the players."""
    latest = max(other.shown for other in play.table.pages.values())
    store(play, replace(page, shown=latest + 1))
    if on_screen:
        play.change(on_screen=page.id)
    elif play.table.on_screen == page.id:
        play.change(on_screen=None)
    play.confide(f"The page {mark(page.name, 'name')} is shown to the players.")
    play.add_fact(Fact("page", number=page.id))


def _withdraw(play: Play, page: Page) -> None:
    if not page.shown:
        return
    store(play, replace(page, shown=0))
    if play.table.on_screen == page.id:
        play.change(on_screen=None)
    play.confide(f"The page {mark(page.name, 'name')} is the GM's alone again.")


def _remove(play: Play, page: Page) -> None:
    table = play.table
    play.change(
        pages=shelves.without(table.pages, page),
        pinned=None if table.pinned == page.id else table.pinned,
        on_screen=None if table.on_screen == page.id else table.on_screen,
    )
    play.confide(f"The page {mark(page.name, 'name')} is removed.")
