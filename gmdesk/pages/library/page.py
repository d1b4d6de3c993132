"""The Library page: the list, the entry that is open, and beside it the encounters or the house rules."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from gmdesk.games.library import Library
from gmdesk.games.registry import plugin_of
from gmdesk.model.campaign import Change
from gmdesk.model.library_listing import BookEntry, FoeEntry, RuleEntry
from gmdesk.pages.library.book_view import BookView
from gmdesk.pages.library.encounters import EncounterPanel
from gmdesk.pages.library.foe_view import FoeView
from gmdesk.pages.library.rules_view import HouseRules, TopicView
from gmdesk.pages.library.shelves import Shelves
from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, row, scrolling
from gmdesk.widgets.text import key_names
from rules.campaign import bestiary
from rules.campaign.placing_loot import PlaceLoot
from rules.core.table import Foe
from rules.views import bestiary_forms

NO_FOES = "The bestiary is empty. Write a foe with + Foe, or import a spreadsheet of them."
PASTE = QKeySequence.StandardKey.Paste


class LibraryPage(QWidget):
    pasted = Signal()
    """The GM wants the stat blocks on the clipboard."""

    def __init__(self, desk: Desk, importing: Callable[[], object], print_encounter: Callable[[int], object]) -> None:
        super().__init__()
        self._desk, self._library = desk, Library(desk.campaign, plugin_of(desk.game))
        self.shelves, listing = Shelves(desk, self._library), Box("panel", "Entries")
        self._invitation = label(self._library.book.notice, "small", wrap=True)
        pasting = f"Or paste stat blocks here with {key_names('Ctrl+V')}"
        self._adding = button("+ Foe", self._new_foe)
        buttons = row(self._adding, button("Import…", importing, hint=pasting), STRETCH)
        column(self.shelves, self._invitation, buttons, on=listing, margin=0.7).setStretch(0, 1)

        self.encounters, self.house_rules = EncounterPanel(desk, print_encounter), HouseRules(desk)
        self.foe, self.topic, self.book = FoeView(desk, self.encounters.add), TopicView(), BookView(desk)
        self.name, self._views, self.entry = Elided("", "figure"), QStackedWidget(), Box("panel", "Entry")
        self._nothing = QWidget()
        self._why_nothing = label("", "muted", wrap=True)
        column(self._why_nothing, STRETCH, on=self._nothing)
        for view in (self.foe, self.topic, self.book, self._nothing):
            self._views.addWidget(view)
        column(self.name, self._views, on=self.entry, margin=0.7).setStretch(1, 1)

        self._preparing, self._side = QWidget(), QStackedWidget()
        preparing = column(self.encounters, scrolling(self.encounters.forecast), on=self._preparing)
        preparing.setStretch(0, 6)
        preparing.setStretch(1, 5)
        self._side.addWidget(self._preparing)
        self._side.addWidget(self.house_rules)
        box = row(listing, self.entry, self._side, on=self)
        for place, (panel, share) in enumerate(((listing, 25), (self.entry, 45), (self._side, 30))):
            panel.setMinimumWidth(1)
            box.setStretch(place, share)
        self.setFocusProxy(self.shelves)
        self.shelves.pointed.connect(self._show)
        self.shelves.chosen.connect(self._choose)
        self.shelves.search.installEventFilter(self)
        desk.changed.connect(self._saved)
        desk.restyled.connect(self._show)
        self.shelves.turn_to("foes")

    def show_foe(self, foe: Foe) -> None:
        self.shelves.bring_forward(FoeEntry(name=foe.name, foe=foe))

    def _saved(self, change: Change) -> None:
        """A foe that has just been written is opened."""
        table, before = self._desk.table, change.before
        if (table.bestiary, table.switches) != (before.bestiary, before.switches):
            self.shelves.filters.refresh()
        changed = next((foe for who, foe in table.bestiary.items() if before.bestiary.get(who) is not foe), None)
        if changed and isinstance(change.action, bestiary.Write | bestiary.Keep | PlaceLoot):
            self.show_foe(changed)

    def _show(self) -> None:
        entry, shelf = self.shelves.list.current, self.shelves.shelf
        self.name.setText(entry.name if entry else "")
        view = self._nothing
        has_no_foes = shelf == "foes" and not self._library.shelf(shelf)
        self._why_nothing.setText(NO_FOES if has_no_foes else "Nothing has all of those words.")
        match entry:
            case FoeEntry():
                view = self.foe
                self.foe.show_foe(entry.foe)
            case RuleEntry():
                view = self.topic
                self.name.setText(entry.topic.title)
                self.topic.show_rule(entry)
            case BookEntry():
                view = self.book
                self.book.show_entry(entry)
        self._views.setCurrentWidget(view)
        self._side.setCurrentWidget(self.house_rules if shelf == "rules" else self._preparing)
        self._side.setHidden(shelf == "book")
        self._adding.setVisible(shelf == "foes")
        self._invitation.setVisible(shelf == "book" and bool(self._invitation.text()))

    def _choose(self) -> None:
        if self._views.currentWidget() is self.foe:
            self.foe.place()

    def _new_foe(self) -> None:
        desk = self._desk
        Popover(desk, self.entry, "A new foe", lambda form: bestiary_forms.new_entry(form, desk.scene()), "Save", 34)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A name that is pasted into the search is searched for, and anything longer is imported."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.matches(PASTE):
            text = QApplication.clipboard().text().strip()
            if "\n" in text or (":" in text and any(map(str.isdigit, text))):
                self.pasted.emit()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(PASTE):
            self.pasted.emit()
        else:
            event.ignore()
