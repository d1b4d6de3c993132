"""The notebook's list, under the one search."""

from typing import Literal, get_args

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.model import journal
from gmdesk.model.search import MOST_HITS, Found, GameNight, Hit
from gmdesk.pages.notebook.index_rows import IndexRow, folders_above, hit_row, page_rows, record_row
from gmdesk.pages.notebook.state import NotebookState, is_same
from gmdesk.widgets.fields.controls import chip
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.picker import Picker
from gmdesk.widgets.parts import ENTER, LineEdit, column, is_plain, label
from gmdesk.widgets.row_list import RowList
from rules.campaign.notebook import gallery, progress, random_tables
from rules.core.form import Choice
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.words import counted

Section = Literal["pages", "tables", "gallery", "clocks", "journal"]
_SECTION_OF: dict[type, Section] = {
    Page: "pages",
    RandomTable: "tables",
    Picture: "gallery",
    ProgressClock: "clocks",
    GameNight: "journal",
}
SHOWN = "shown"
"""Among the filters, whose others are tags and start with #."""
PREVIEW_AFTER_MS = 250


class NotebookIndex(QWidget):
    chosen = Signal()
    """By Enter or a double click."""
    loose_hit_pointed = Signal(object)

    def __init__(self, state: NotebookState) -> None:
        super().__init__()
        self._state, self._desk = state, state.desk
        self.section: Section = "pages"
        self._is_following = False
        """The list is being brought in line with the state, and has nothing to tell it."""
        self.search, self.count = LineEdit("Search everything"), label("", "small")
        self.search.setClearButtonEnabled(True)
        self.tabs: dict[Section, QPushButton] = {section: self._tab(section) for section in get_args(Section)}
        self._tab_row, self.filter = Flow(gap=0), Picker()
        self._tab_row.set_parts([*self.tabs.values()])
        self.filter.setAccessibleName("Which pages")
        self.list: RowList[IndexRow] = RowList("Notebook")
        self.list.installEventFilter(self)
        column(self.search, self._tab_row, self.filter, self.list, self.count, on=self).setStretch(3, 1)
        self.setFocusProxy(self.search)
        # Drawing a long page for every letter of a search would slow the typing.
        self._preview = QTimer(self, singleShot=True, interval=PREVIEW_AFTER_MS)
        self._preview.timeout.connect(self._tell_state)
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._choose)
        self.filter.activated.connect(self._list_anew)
        self.list.clicked.connect(self._clicked)
        self.list.doubleClicked.connect(self.chosen)
        self.list.selectionModel().currentChanged.connect(self._tell_state)
        self._desk.restyled.connect(self.list.doItemsLayout)
        QTimer.singleShot(0, self, state.search.prepare)

    def _tab(self, section: Section) -> QPushButton:
        made = chip(lambda: self.turn_to(section))
        made.setText(section.capitalize())
        made.setProperty("role", "tab")
        made.setProperty("narrow", True)
        return made

    @property
    def is_searching(self) -> bool:
        return bool(self.search.text().strip())

    @property
    def current_row(self) -> IndexRow | None:
        return self.list.current

    def turn_to(self, section: Section) -> None:
        self.search.clear()
        self.section = section
        self._state.turn_to(self.first_record())

    def first_record(self) -> Found:
        """Of pages, the pinned one or else the newest."""
        table = self._desk.table
        if self.section == "pages":
            return table.pages.get(table.pinned or max(table.pages, default=0))
        return next((row.record for row in self._rows_of_section()), None)

    def follow(self, *, turned: bool) -> None:
        """List things as they now are. If the state has `turned`, its current one is brought into view."""
        current = self._state.current
        if turned and not self.is_searching:
            self.section = _SECTION_OF.get(type(current), self.section)
            if isinstance(current, Page):
                self._state.open_folders.update(folders_above(current))
        self._offer_filters()
        row = self.current_row
        if not (turned and row and row.hit and is_same(row.record, current)):
            self._list_anew()

    def _offer_filters(self) -> None:
        pages = self._desk.table.pages.values()
        choices = [Choice(f"#{tag}", f"#{tag}") for tag in sorted({tag for page in pages for tag in page.tags})]
        if any(page.shown for page in pages):
            choices.insert(0, Choice(SHOWN, "Shown to players"))
        picked = self.filter.currentData()
        is_still_there = any(choice.value == picked for choice in choices)
        self.filter.offer((Choice("", "All pages"), *choices), picked if is_still_there else "")

    def _rows_of_section(self) -> list[IndexRow]:
        game, table = self._desk.game, self._desk.table
        if self.section == "tables":
            return [record_row(one, one.die) for one in random_tables.every(game, table)]
        if self.section == "gallery":
            return [record_row(picture) for picture in gallery.every(table)]
        if self.section == "clocks":
            return [record_row(clock, progress.standing(clock)) for clock in table.progress]
        if self.section == "journal":
            nights = reversed(journal.nights(self._desk.campaign))
            return [record_row(GameNight(night.number, night.title)) for night in nights]
        picked, pages = self.filter.currentData(), table.pages.values()
        if picked == SHOWN:
            return page_rows((page for page in pages if page.shown), None, table.pinned)
        if picked:
            return page_rows((page for page in pages if picked[1:] in page.tags), None, table.pinned)
        return page_rows(pages, self._state.open_folders, table.pinned)

    def _list_anew(self, *_: object, stay_on: str = "") -> None:
        """`stay_on` is a folder that has just been opened or closed."""
        hits = self._state.search.find(self.search.text())
        rows = list(map(hit_row, hits))
        if not self.is_searching:
            rows = self._rows_of_section()
        current, place = self._state.current, self.list.verticalScrollBar().value()
        self._is_following = True
        if rows != self.list.rows:
            self.list.replace_rows(rows)
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(place)
        if stay_on:
            wanted = (number for number, row in enumerate(rows) if row.folder == stay_on)
        else:
            wanted = (number for number, row in enumerate(rows) if is_same(row.record, current))
        self.list.point_at(next(wanted, -1))
        self._is_following = False
        self._show_around_list(hits)

    def _show_around_list(self, hits: list[Hit]) -> None:
        for section, tab in self.tabs.items():
            tab.setChecked(section == self.section)
        self._tab_row.setVisible(not self.is_searching)
        self.filter.setVisible(not self.is_searching and self.section == "pages" and self.filter.count() > 1)
        self.count.setVisible(self.is_searching)
        if not hits:
            self.count.setText("Nothing has all of those words.")
        else:
            self.count.setText(counted(len(hits), "match", "matches") + (" or more" if len(hits) >= MOST_HITS else ""))

    def _searched(self) -> None:
        if not self.is_searching:
            self._preview.stop()
            self._state.turned.emit()
            return
        self._list_anew()
        self._is_following = True
        self.list.point_at(0)
        self._is_following = False
        self._preview.start()

    def _tell_state(self) -> None:
        row = self.current_row
        if self._is_following or row is None:
            return
        self._preview.stop()
        if row.record is not None:
            self._state.turn_to(row.record)
        elif row.hit:
            self.loose_hit_pointed.emit(row.hit)

    def _choose(self) -> None:
        row = self.current_row
        if row and row.folder:
            self._toggle(row.folder)
        elif row:
            self._tell_state()
            self.chosen.emit()

    def _clicked(self, index: QModelIndex) -> None:
        row = self.current_row
        if row and row.folder:
            self._toggle(row.folder)

    def _toggle(self, folder: str) -> None:
        self._state.open_folders ^= {folder}
        self._list_anew(stay_on=folder)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Left and right close and open a folder."""
        row = self.current_row
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and row and row.folder):
            return False
        toggles = Qt.Key.Key_Left if row.folder in self._state.open_folders else Qt.Key.Key_Right
        if event.key() == toggles:
            self._toggle(row.folder)
        return event.key() == toggles

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows move through the list while the search is being typed."""
        if self.search.hasFocus() and self.list.follow_arrow(event):
            event.accept()
        elif event.key() in ENTER and is_plain(event) and self.list.hasFocus():
            self._choose()
        elif event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        else:
            event.ignore()
