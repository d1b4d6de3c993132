"""The library's one list, searched and filtered as you type."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.games.library import Library
from gmdesk.model.library_listing import BookEntry, FoeEntry, LibraryEntry, Shelf
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.controls import chip
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import ENTER, LineEdit, column, label
from gmdesk.widgets.row_list import RowList
from rules.core.form import Choice, Form
from rules.words import counted

SHELVES: tuple[Shelf, ...] = get_args(Shelf)


def shelf_of(entry: LibraryEntry) -> Shelf:
    if isinstance(entry, FoeEntry):
        return "foes"
    return "book" if isinstance(entry, BookEntry) else "rules"


def _is_same(one: LibraryEntry, other: LibraryEntry) -> bool:
    if isinstance(one, BookEntry) and isinstance(other, BookEntry) and one.kind != other.kind:
        return False
    return type(one) is type(other) and one.name == other.name


class Shelves(QWidget):
    """A search looks on every shelf, the open one first."""

    pointed = Signal()
    """Another entry is the current one."""
    chosen = Signal()
    """By Enter or a double click."""

    def __init__(self, desk: Desk, library: Library) -> None:
        super().__init__()
        self._library = library
        self.shelf: Shelf = "foes"
        self.search, self.count = LineEdit("Search the library", "Search foes, rules and more"), label("", "small")
        self.search.setClearButtonEnabled(True)
        self.tabs = {shelf: self._tab(shelf) for shelf in SHELVES if shelf != "book" or library.book.entries}
        tabs = Flow(gap=0.1)
        tabs.set_parts([*self.tabs.values()])
        self.filters = FormView(self._ask)
        self.list: RowList[LibraryEntry] = RowList("Library")
        column(self.search, tabs, self.filters, self.list, self.count, on=self).setStretch(3, 1)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(lambda: self._list(None))
        self.search.returnPressed.connect(self.chosen)
        self.filters.changed.connect(lambda: self._list(self.list.current))
        self.list.doubleClicked.connect(self.chosen)
        self.list.selectionModel().currentChanged.connect(self.pointed)
        desk.restyled.connect(self.list.doItemsLayout)

    def _tab(self, shelf: Shelf) -> QPushButton:
        made = chip(partial(self.turn_to, shelf))
        made.setText(shelf.capitalize())
        made.setProperty("role", "tab")
        return made

    def turn_to(self, shelf: Shelf) -> None:
        self.shelf = shelf if shelf in self.tabs else "foes"
        for known, tab in self.tabs.items():
            tab.setChecked(known == self.shelf)
        self.list.replace_rows([])
        self.filters.reset()

    def bring_forward(self, entry: LibraryEntry) -> None:
        """Make it the current one, whatever was being searched for."""
        if not any(_is_same(entry, one) for one in self.list.rows):
            self.search.clear()
            self.turn_to(shelf_of(entry))
        self._list(entry)
        self.list.scrollTo(self.list.currentIndex(), RowList.ScrollHint.PositionAtCenter)

    def _ask(self, form: Form) -> dict[str, str]:
        choices: dict[str, list[Choice]] = {}
        if self.shelf == "foes":
            foes = [one.thing.foe for one in self._library.shelf("foes") if isinstance(one.thing, FoeEntry)]
            name, scales = self._library.listing.scale_name, sorted(set(map(self._library.listing.scale, foes)))
            tags = sorted({tag for foe in foes for tag in foe.tags})
            choices["scale"] = [
                Choice("", f"Any {name.lower()}"),
                *(Choice(str(one), f"{name} {one}") for one in scales),
            ]
            choices["tag"] = [Choice("", "Any tag"), *(Choice(tag, tag) for tag in tags)]
        elif self.shelf == "book":
            kinds = dict.fromkeys(entry.kind for entry in self._library.book.entries)
            choices["kind"] = [Choice("", "Any kind"), *(Choice(kind, kind) for kind in kinds)]
        picked = {key: form.choose(key, "", offered, menu=True) for key, offered in choices.items()}
        return {key: value for key, value in picked.items() if value}

    def _passes(self, entry: LibraryEntry, wanted: dict[str, str]) -> bool:
        if isinstance(entry, FoeEntry):
            scale = str(self._library.listing.scale(entry.foe))
            return wanted.get("scale", scale) == scale and wanted.get("tag", "") in ("", *entry.foe.tags)
        return isinstance(entry, BookEntry) and wanted["kind"] == entry.kind

    def _list(self, keep: LibraryEntry | None) -> None:
        typed, wanted = self.search.text().strip(), self.filters.value
        found = self._library.find(typed, self.shelf)
        count = counted(len(self._library.shelf(self.shelf)), "entry", "entries")
        if wanted:
            found = [entry for entry in found if self._passes(entry, wanted)]
            count = f"{len(found):,} of {count}"
        elif typed:
            found = self._library.find(typed, *sorted(self.tabs, key=lambda shelf: shelf != self.shelf))
            count = counted(len(found), "match", "matches")
        self.list.replace_rows(found)
        self.list.point_at(next((place for place, one in enumerate(found) if keep and _is_same(one, keep)), 0))
        self.count.setText(count)
        if not found:
            self.pointed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.list.hasFocus() and not event.isAutoRepeat():
            self.chosen.emit()
        elif not (self.search.hasFocus() and self.list.follow_arrow(event)):
            event.ignore()
