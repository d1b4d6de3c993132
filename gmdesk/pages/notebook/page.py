"""The notebook's page: the list, whatever is open, and its links."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmdesk.model.campaign import Change
from gmdesk.model.library_listing import BookEntry, RuleEntry
from gmdesk.model.search import Found, GameNight, Hit
from gmdesk.pages.notebook.clocks import Clocks, ask_for_clock
from gmdesk.pages.notebook.gallery_view import GalleryView
from gmdesk.pages.notebook.index import NotebookIndex, Section
from gmdesk.pages.notebook.journal import JournalView
from gmdesk.pages.notebook.link_cards import Carded, LinkCard
from gmdesk.pages.notebook.links_panel import LinksPanel
from gmdesk.pages.notebook.page_view import PageView
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.pages.notebook.table_view import NEW, TableView
from gmdesk.pages.result_bar import ResultBar
from gmdesk.panels.popover import Popover
from gmdesk.widgets.fields.controls import chip
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.file_dialogs import ask_for_files
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, row, scrolling
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.text import key_names
from gmdesk.widgets.theme import em
from rules.campaign.notebook import gallery
from rules.campaign.notebook.pages import WritePage
from rules.campaign.notebook.progress import Progress
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.views import notebook_forms

THREE_COLUMNS_FROM = 66
"""In lines of text."""
SIDE_SHARE, MIDDLE_SHARE = 22, 46
_ADD: dict[Section, str] = {"pages": "+ Page", "tables": "+ Table", "gallery": "+ Picture", "clocks": "+ Clock"}
_EMPTY: dict[Section, str] = {
    "pages": "Keep scenes, people and places here. A page can start its encounter, draw from its tables and roll its "
    "dice, and can be shown to the players.\n\nBegin with + Page, or drop a folder of Markdown notes here.",
    "tables": "Write a random table with + Table, or paste one from a list or a spreadsheet.",
    "gallery": "Maps, portraits and handouts are stored in the campaign. Add some with + Picture, or drop them here.",
    "clocks": "A progress clock counts toward something: an alarm, a ritual, a flood. Start one with + Clock.",
    "journal": "Fights, rests, goals and notes are retold here, once there are some.",
}


def _is_back(key: QKeyEvent) -> bool:
    return key.key() == Qt.Key.Key_Left and key.modifiers() == Qt.KeyboardModifier.AltModifier


class Notebook(QWidget):
    files_given = Signal(list)
    """Paths to be imported."""

    def __init__(self, state: NotebookState, importing: Callable[[], object]) -> None:
        super().__init__()
        self._state, self._desk = state, state.desk
        self._loose_hit: Hit | None = None
        """A line of the log or an entry of the library, which the notebook shows without turning to it."""
        self._is_refreshing = False
        self.index, self._list_panel, self.links = NotebookIndex(state), Box("panel", "Contents"), LinksPanel(state)
        self.add = button("", self._add, "primary")
        buttons = Flow()
        buttons.set_parts([self.add, button("Import…", importing)])
        column(self.index, buttons, on=self._list_panel, margin=0.7).setStretch(0, 1)
        middle = self._middle()
        self._columns = row(self._list_panel, middle, self.links, on=self)
        for panel in (self._list_panel, middle, self.links):
            panel.setMinimumWidth(1)
        self.setFocusProxy(self.index)
        editing = QShortcut(self)
        editing.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        editing.setKeys([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        editing.activated.connect(self._toggle_editing)
        self.index.chosen.connect(self._go_to_open_one)
        self.index.loose_hit_pointed.connect(self._show_loose_hit)
        self.page.reader.followed.connect(self._follow_link)
        self.page.reader.begun.connect(self.write_on)
        self.journal.page_made.connect(self.write_on)
        state.turned.connect(self._turned)
        self._desk.changed.connect(self._saved)
        self._desk.restyled.connect(self._restyled)
        self._turned()

    @property
    def open_page(self) -> Page | None:
        current = self._state.current
        return current if isinstance(current, Page) else None

    def _middle(self) -> QWidget:
        state = self._state
        self.title = Elided("", "figure")
        self.back = button("←", state.go_back, "quiet", f"Back  ({key_names('Alt+Left')})")
        self.links_toggle = chip(self._arrange)
        self.links_toggle.setText("Links")
        self.page, self.table, self.gallery = PageView(state), TableView(state), GalleryView(state)
        self.journal = JournalView(self._desk)
        self.clocks, clock_list = Clocks(self._desk, 4), QWidget()
        column(self.clocks, STRETCH, on=clock_list)
        self._clock_area, self._other = scrolling(clock_list), RebuiltArea(self._draw_other)
        self._stack, middle = QStackedWidget(), Box("panel", "Open")
        self.result = ResultBar(self._desk, "draw", "roll", "foe")
        for view in (self._other, self.page, self.table, self.gallery, self._clock_area, self.journal):
            self._stack.addWidget(view)
        heading = row(self.back, self.title, self.links_toggle)
        heading.setStretch(1, 1)
        column(heading, self._stack, self.result, on=middle, margin=0.7).setStretch(1, 1)
        return middle

    def _turned(self) -> None:
        self._loose_hit = None
        self.result.hide()
        self._refresh(turned=True)

    def _restyled(self) -> None:
        self._refresh(turned=False)

    def _saved(self, change: Change) -> None:
        """What an action has just begun is opened."""
        table, before = self._desk.table, change.before
        if isinstance(change.action, WritePage) and len(table.pages) > len(before.pages):
            self._state.turn_to(table.pages[max(table.pages)])
        elif isinstance(change.action, Progress) and len(table.progress) > len(before.progress):
            self._state.turn_to(table.progress[-1])
        else:
            self._refresh(turned=False)

    def _refresh(self, turned: bool) -> None:
        # Leaving an editor saves what it holds, and that change comes back here.
        if self._is_refreshing:
            return
        self._is_refreshing = True
        try:
            if turned:
                self._state.leaving.emit()
            if self._state.current is None:
                self._state.settle_on(self.index.first_record())
                turned = True
            self.index.follow(turned=turned)
            self.add.setText(_ADD.get(self.index.section, ""))
            self.add.setVisible(self.index.section in _ADD)
            self.back.setVisible(self._state.can_go_back)
            if not self.table.is_writing_new:
                self._show(None if self._loose_hit else self._state.current)
        finally:
            self._is_refreshing = False

    def _show(self, current: Found) -> None:
        self.title.setText(current.name if current else self.index.section.capitalize())
        view: QWidget = self._other
        match current:
            case Page():
                self.page.show_page(current)
                view = self.page
            case RandomTable():
                self.table.show_table(current)
                view = self.table
            case Picture():
                self.gallery.show_picture(current)
                view = self.gallery
            case ProgressClock():
                self.title.setText("Progress clocks")
                view = self._clock_area
            case GameNight():
                self.journal.show_night(current.id)
                view = self.journal
            case _:
                self._other.redraw()
        self._stack.setCurrentWidget(view)
        self.links.show_for(current)
        self._arrange()

    def _draw_other(self) -> QWidget:
        current, content = self._state.current, QWidget()
        parts: list[QWidget] = [label(_EMPTY[self.index.section], "muted", wrap=True)]
        if self._loose_hit:
            hit = self._loose_hit
            self.title.setText(hit.name if hit.entry else "From the log")
            parts = [label(hit.name, wrap=True), label(hit.text, "muted", wrap=True)]
            if isinstance(hit.entry, RuleEntry | BookEntry):
                parts = [label(hit.entry.text, wrap=True)]
        elif isinstance(current, Carded):
            parts = [LinkCard(self._state, current, whole=True)]
        column(*parts, STRETCH, on=content)
        return content

    def _show_loose_hit(self, hit: Hit) -> None:
        self._state.leaving.emit()
        self._loose_hit = hit
        self._show(None)

    def _go_to_open_one(self) -> None:
        if view := self._stack.currentWidget():
            view.setFocus(Qt.FocusReason.TabFocusReason)

    def _follow_link(self, thing: Found) -> None:
        if isinstance(thing, Page | Picture | RandomTable):
            self._state.turn_to(thing)
        else:
            self.links_toggle.setChecked(True)
            self._arrange()
            self.links.bring_forward(thing)

    def write_on(self, page: Page) -> None:
        self._state.turn_to(page)
        self.page.start_editing()

    def _add(self) -> None:
        match self.index.section:
            case "pages":
                self.new_page()
            case "tables":
                self._state.leaving.emit()
                self.table.show_table(NEW)
                self.title.setText("A new table")
                self._stack.setCurrentWidget(self.table)
                self.table.start_editing()
                self._arrange()
            case "gallery":
                self._desk.attempt(self._add_pictures)
            case "clocks":
                ask_for_clock(self._desk, self._stack)

    def _add_pictures(self) -> None:
        """At once, unless there is something to review."""
        from gmdesk.importing.notebook.vault_import import VaultImport

        if chosen := ask_for_files(self, "Add to the gallery", "Pictures", gallery.SUFFIXES):
            reading = VaultImport(self._desk.table, chosen)
            if len(reading.pictures) < len(chosen) or reading.differing:
                self.files_given.emit(chosen)
            else:
                reading.carry_out(self._desk.campaign)
                self._state.turn_to(self._desk.table.pictures[max(self._desk.table.pictures)])

    def new_page(self) -> None:
        """In the folder that the list is in."""
        row, current, scene = self.index.current_row, self._state.current, self._desk.scene
        folder = current.folder if isinstance(current, Page) else ""
        if row and row.folder:
            folder = row.folder
        popover = Popover(
            self._desk, self._stack, "A new page", lambda form: notebook_forms.new_page(form, scene(), folder), "Begin"
        )
        # Queued, as the popover gives the keyboard back after this.
        popover.done.connect(self.page.start_editing, Qt.ConnectionType.QueuedConnection)

    def _arrange(self) -> None:
        """With no room for three columns, the links take the list's place when they are asked for."""
        is_narrow = self.width() < em(THREE_COLUMNS_FROM)
        has_links = self.links.has_any and not self.table.is_writing_new
        replaces_list = is_narrow and has_links and self.links_toggle.isChecked()
        self.links_toggle.setVisible(is_narrow and has_links)
        self.links.setVisible(replaces_list or (has_links and not is_narrow))
        self._list_panel.setVisible(not replaces_list)
        middle = MIDDLE_SHARE if is_narrow or has_links else MIDDLE_SHARE + SIDE_SHARE
        for place, share in enumerate((SIDE_SHARE, middle, SIDE_SHARE)):
            self._columns.setStretch(place, share)

    def search(self) -> None:
        self.links_toggle.setChecked(False)
        self._arrange()
        self.index.search.setFocus()
        self.index.search.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        """At the table these keys edit and move a combatant."""
        is_asked = event.type() == QEvent.Type.ShortcutOverride
        if is_asked and isinstance(event, QKeyEvent) and (_is_back(event) or event.key() == Qt.Key.Key_F2):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_back(event):
            self._state.go_back()
        elif event.key() == Qt.Key.Key_F2 and self.page.isVisible():
            self.page.rename()
        else:
            event.ignore()

    def _toggle_editing(self) -> None:
        view = self._stack.currentWidget()
        if isinstance(view, PageView | TableView):
            view.toggle_editing()
