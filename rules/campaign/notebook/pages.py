"""The notebook's pages (T22)."""

import re

from msgspec.structs import replace

from rules.campaign.notebook import shelves
from rules.campaign.notebook.handouts import Handouts, PlayersVersion
from rules.core.action import Action, Pc
from rules.core.facts import Fact
from rules.core.limits import MAX_PAGE, check_values
from rules.core.notebook import Page
from rules.core.play import Play
from rules.core.table import Character, Table
from rules.refusal import Refusal
from rules.shared import links, names
from rules.text import tags, writing
from rules.text.tree import Box
from rules.words import counted, listed, mark

MAX_PAGES = 20_000
MAX_FOLDER = 200
HANDOUTS = "Handouts"
"""The folder of the pages that are made to show a picture or a box."""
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


def with_text(page: Page, text: str) -> Page:
    check_text(text)
    found, aliases = tags.tags_and_aliases(text)
    return replace(page, text=text, tags=found, aliases=aliases)


def store(play: Play, *kept: Page) -> None:
    play.change(pages=shelves.with_stored(play, play.table.pages, kept, "page", MAX_PAGES))


class WritePage(Action, frozen=True, kw_only=True):
    """Write a page of the notebook, add a paragraph to it, show it to the players, or make it the scene."""

    verb = "page"
    words = ("page",)

    page: str
    text: str | None = None
    add: str | None = None
    shown: bool | None = None
    screen: bool | None = None
    """Showing a page puts it on the shared screen; this takes it down again, and leaves it shown."""
    to: tuple[Pc, ...] = ()
    """Shows it to these characters alone (T32)."""
    box: int | None = None
    """Shows only this one of its read-aloud boxes."""
    pinned: bool | None = None
    name: str | None = None
    folder: str | None = None
    remove: bool = False

    def check_limits(self) -> None:
        check_values((self.page, self.name, self.folder, self.box))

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
        if self.screen and (self.to or (page.to and not self.shown)):
            raise Refusal("A page for some characters never goes on the shared screen: show it to everyone instead.")
        if self.to and self.shown is False:
            raise Refusal("Write to= with all who may still read it, or shown=no alone to withdraw it.")
        if self.box is not None:
            excerpt = replace(self, text=None, add=None, box=None, pinned=None, name=None, folder=None)
            show_alone(play, box_text(play.table, page, self.box), f"Box {self.box} of {page.name}", excerpt)
        elif self.to or self.shown or (self.screen and self.shown is None):
            _show(play, page, self.to, on_screen=self.screen is not False and not self.to)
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
        about_a_page = (self.shown, self.screen, self.to or None, self.box, self.pinned, self.name)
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
            page = replace(page, name=shelves.linkable_name(self.name), file="", untitled=False)
        if self.folder is not None and tidy_folder(self.folder) != page.folder:
            page = replace(page, folder=tidy_folder(self.folder), file="")
        return page

    @property
    def label(self) -> str:
        if self.remove:
            return "removing a page"
        if self.text is not None or self.add is not None:
            return WRITING
        if self.shown is not None or self.screen is not None or self.to or self.box:
            return "showing a page"
        return "page" if self.pinned is None else "scene"


def _tell(play: Play, old: Page | None, page: Page) -> None:
    name = mark(page.name, "name")
    if old is None:
        play.confide(f"The page {name} is begun.")
    elif old.name != page.name:
        play.confide(f"The page {old.name} is now called {name}.")
    elif old.text == page.text:
        play.confide(f"The page {name} is moved.", page.folder)


def boxes_of(page: Page) -> list[Box]:
    from rules.text.reading import read

    return [block for block in read(page.text) if isinstance(block, Box) and block.number]


def box_text(table: Table, page: Page, number: int) -> str:
    """What players may read of one of its boxes, as Markdown."""
    boxes = boxes_of(page)
    if not 1 <= number <= len(boxes):
        raise Refusal(f"There is no box {number}: {page.name} has {counted(len(boxes), 'box', 'boxes')}.")
    box, by_key = boxes[number - 1], {picture.key: picture.name for picture in table.pictures.values()}
    blocks = PlayersVersion(Handouts(table), page).blocks((box,) if box.title else box.blocks)
    if not blocks:
        raise Refusal("Players would read nothing of that box.")
    return writing.markdown(blocks, lambda key: f"![[{by_key[key]}]]")


def box_alone(table: Table, page: Page, number: int) -> Page:
    """The page that showing a box would make."""
    return with_text(Page(id=table.next_id, name="Box", folder=HANDOUTS, untitled=True), box_text(table, page, number))


def holding(table: Table, text: str) -> Page | None:
    """The page that was made to show this and nothing else."""
    return next((page for page in table.pages.values() if page.folder == HANDOUTS and page.text == text), None)


def show_alone(play: Play, text: str, name: str, how: WritePage) -> None:
    """A picture or a box gets a page of its own, so that players can find it again and the GM can withdraw it."""
    page = holding(play.table, text)
    if page is None:
        if how.shown is False or (how.screen is False and not how.shown):
            raise Refusal(f"Players have not been shown {name}.")
        name = names.untaken(name, {links.key(other.name) for other in play.table.pages.values()})
        page = with_text(Page(name=name, folder=HANDOUTS, untitled=True), text)
        store(play, page)
    shown = True if how.shown is None and how.screen is None else how.shown
    replace(how, page=page.name, shown=shown).apply(play)


def _show(play: Play, page: Page, to: tuple[int, ...], on_screen: bool) -> None:
    """The line is the GM's alone, so that nothing of a page that is withdrawn again stays with the players."""
    latest = max(other.shown for other in play.table.pages.values())
    readers = [play.table.get(who, Character) for who in dict.fromkeys(to)]
    store(play, replace(page, shown=latest + 1, to=tuple(reader.id for reader in readers)))
    if on_screen:
        play.change(on_screen=page.id)
    elif play.table.on_screen == page.id:
        play.change(on_screen=None)
    whom = f"{listed(reader.name for reader in readers)} alone" if readers else "the players"
    what = mark(page.name, "name") if page.untitled else f"The page {mark(page.name, 'name')}"
    play.confide(f"{what} is shown to {whom}.", "on their phones, under Handouts" if readers else "")
    play.add_fact(Fact("page", number=page.id))


def _withdraw(play: Play, page: Page) -> None:
    if not page.shown:
        return
    store(play, replace(page, shown=0, to=()))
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
