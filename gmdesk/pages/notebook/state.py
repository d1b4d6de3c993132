"""What the notebook's widgets share, and what lasts while its page is closed."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gmdesk.games.library import Library
from gmdesk.games.registry import plugin_of
from gmdesk.model.library_listing import BookEntry
from gmdesk.model.search import Found, GameNight, Search
from gmdesk.pages.notebook.used_buttons import UsedButtons
from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.panels.question import do_or_ask
from gmdesk.widgets.parts import Notice
from rules.campaign import bestiary
from rules.campaign.encounters import Load
from rules.campaign.notebook import random_tables, shelves
from rules.core.maps import Map
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.core.table import Character, Encounter, Foe
from rules.shared import links
from rules.shared.links import Linkable, Targets

MOST_HISTORY = 50


class NotebookState(QObject):
    turned = Signal()
    """Something else is the current one."""
    wanted = Signal()
    """The notebook's page should be in view."""
    table_wanted = Signal()
    new_page_wanted = Signal()
    button_used = Signal()
    leaving = Signal()
    """An editor should save what it holds."""
    staying = Signal()
    """An editor that could not save should open again."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self._library = library = Library(desk.campaign, plugin_of(desk.game))
        self.search = Search(desk.campaign, lambda: (*library.shelf("rules"), *library.shelf("book")))
        self.open_folders: set[str] = set()
        self.used_buttons = UsedButtons(desk.campaign)
        self.unsaved_tables: dict[str, tuple[str, str, str]] = {}
        """Name, dice and rows that were typed but would be refused, by the name of the table that they are for."""
        self.is_closed = False
        self._current: Found = None
        self._history: list[Found] = []
        self._targets = Targets(())
        self._targets_of: tuple[object, ...] = ()

    @property
    def current(self) -> Found:
        return self.latest(self._current)

    @property
    def can_go_back(self) -> bool:
        return any(map(self.latest, self._history))

    def turn_to(self, record: Found) -> None:
        if self.current and not is_same(self.current, record):
            self._history = [*self._history[-MOST_HISTORY:], self._current]
        self._current = record
        self.turned.emit()

    def settle_on(self, record: Found) -> None:
        """For when the current one is gone. Nobody is told."""
        self._current = record

    def unsaved(self) -> list[str]:
        """What closing would lose, once the editors have saved all that they can."""
        self.leaving.emit()
        tables = [f"The table {name}" if name else "A new table" for name, _, _ in self.unsaved_tables.values()]
        self.staying.emit()
        return [
            *(f"{table} is not saved: its editor, under Notebook > Tables, says why." for table in tables),
            *(
                f"Your typing in {page.name} could not be saved: make room on the disk, or use File > Save a copy."
                for page in self.desk.campaign.unsaved_pages()
            ),
        ]

    def close(self) -> None:
        """The campaign's file is about to be closed, after which no widget may save."""
        self.leaving.emit()
        self.is_closed = True

    def open(self, record: Found) -> None:
        """From anywhere in the window."""
        self.turn_to(record)
        self.wanted.emit()

    def go_back(self) -> None:
        while self._history:
            if earlier := self.latest(self._history.pop()):
                self._current = earlier
                self.turned.emit()
                return

    def latest(self, record: Found) -> Found:
        """The record as it is now, or None if it is gone."""
        game, table = self.desk.game, self.desk.table
        match record:
            case Page():
                return table.pages.get(record.id)
            case Picture():
                return table.pictures.get(record.id)
            case Encounter():
                return table.encounters.get(record.id)
            case Map():
                return table.maps.get(record.id)
            case ProgressClock():
                return next((clock for clock in table.progress if clock.id == record.id), None)
            case RandomTable():
                own = table.random_tables.get(record.id)
                return own or shelves.exactly(random_tables.every(game, table), record.name)
            case Foe(id=0):
                return bestiary.exactly(game, table, record.name)
            case GameNight() | None:
                return record
        return table.combatants.get(record.id) or table.bestiary.get(record.id)

    def targets(self) -> Targets:
        """The same object until a name may have changed, so that no roll pays for thousands of pages."""
        table = self.desk.table
        shelves_now = (table.pages, table.bestiary, table.encounters, table.random_tables, table.pictures, table.maps)
        party = [(one.id, one.name) for one in table.every(Character)], table.progress
        # A tuple compares its parts by identity first.
        if (*shelves_now, party) != self._targets_of:
            self._targets = links.targets(self.desk.game, table)
        self._targets_of = (*shelves_now, party)
        return self._targets

    def led_to(self, target: str, folder: str) -> Sequence[Linkable | BookEntry]:
        """The library is read only for a name that the campaign lacks."""
        if found := self.targets().all(target, folder):
            return found
        entries = self._library.book.entries
        return [entry for entry in entries if links.key(entry.name) == links.key(target)][:1]

    def copy_from_library(self, entry: BookEntry, near: QWidget) -> None:
        if ask := entry.form:
            Popover(
                self.desk,
                near.parentWidget() or near,
                entry.name,
                lambda form: ask(form, self.desk.scene()),
                entry.button,
            )

    def backlinks(self, thing: Linkable) -> list[Page]:
        known = self.targets()

        def leads_here(page: Page) -> bool:
            found = (known.all(target, links.folder_of(page)) for target in links.targets_in(page.text))
            return any(is_same(one, thing) for one in chain.from_iterable(found))

        naming = (page for page in links.pages_naming(self.desk.table.pages.values(), [thing]) if page is not thing)
        return sorted(filter(leads_here, naming), key=lambda page: links.key(page.name))

    def put_in_play(self, map_: Map, notice: Notice) -> None:
        from rules.campaign.maps.shelf import ChangeMap

        if self.desk.do(ChangeMap(map=map_.name, play=True), notice):
            self.table_wanted.emit()

    def start(self, encounter: Encounter, notice: Notice) -> None:
        near = notice.parentWidget() or notice
        do_or_ask(self.desk, near, Load(encounter=encounter.name, start=True), notice, self.table_wanted.emit)


def is_same(one: Found, other: Found) -> bool:
    """What comes with the game has no id, and is known by its name."""
    if one is None or other is None or type(one) is not type(other):
        return False
    return one.id == other.id and (bool(one.id) or one.name == other.name)
