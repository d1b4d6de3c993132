"""The scene: the page that is on the table's stage."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QPaintEvent
from PySide6.QtWidgets import QMenu

from gmdesk.pages.notebook.live_text import LiveText
from gmdesk.pages.notebook.show_page import ask_to_show
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.pages.result_bar import ResultBar
from gmdesk.panels.stage import StageView
from gmdesk.widgets.parts import Elided, Notice, add_menu, button, column, label, row
from gmdesk.widgets.text import caption, tip
from gmdesk.widgets.theme import is_large_text
from rules.campaign.notebook import pages
from rules.campaign.notebook.pages import WritePage
from rules.campaign.notebook.recaps import FOLDER as RECAPS
from rules.core.notebook import Page
from rules.shared import links
from rules.words import shortened

FILLED_AFTER_MS = 50
MOST_LISTED = 25
"""Pages in one list, and folders. Ctrl+K and the notebook find the rest."""
EMPTY = (
    "A scene is a page of the notebook that you run from here: words to read aloud, secrets, and buttons for its "
    "rolls and fights. Choose one under Scenes, or write one."
)


class SceneView(StageView):
    def __init__(self, state: NotebookState) -> None:
        super().__init__("Scene")
        self._state, self._desk = state, state.desk
        self._is_stale = True
        """Its text is not kept up while it is out of sight."""
        self.name, self.notice = Elided("", "title"), Notice()
        self.text = LiveText(state, self.notice, 1.05, is_scene=True)
        self.text.document().setDocumentMargin(2)
        # Qt's own placeholder would be cut off at the end of its first line.
        self.hint = label(EMPTY, "muted", wrap=True)
        self.result = ResultBar(self._desk, "draw", "roll")
        self.scenes = button("Scenes ▾", hint="Go to another scene, or show this one")
        self.menu = add_menu(self.scenes)
        self.menu.aboutToShow.connect(self._list_scenes)
        self.take_down = button("Take down", self._take_down)
        row(self.take_down, self.scenes, on=self.tools)
        column(self.name, self.notice, self.hint, self.text, self.result, on=self).setStretch(3, 1)
        self.text.followed.connect(state.open)
        self.text.begun.connect(state.open)
        self._desk.changed.connect(self.refresh)
        self._desk.restyled.connect(self.refresh)
        self.refresh()

    @property
    def page(self) -> Page | None:
        return self._desk.table.pages.get(self._desk.table.pinned or 0)

    def refresh(self) -> None:
        page, shown = self.page, self._desk.table.page_on_screen
        self.take_down.setVisible(shown is not None)
        if shown:
            named = f"Take down “{shortened(shown.name, 24)}”"
            self.take_down.setText("Take down" if is_large_text() else caption(named))
            self.take_down.setToolTip(tip(f"{shown.name} is on the shared screen"))
        self.hint.setVisible(page is None)
        self.name.setVisible(page is not None)
        self.name.setText(page.name if page else "")
        if page and not (self._is_stale or self._state.is_closed):
            self.text.show_page(page)
        elif not page and not self.text.document().isEmpty():
            self.text.clear()
        self.notice.say()

    def _take_down(self) -> None:
        """What an earlier scene has put on the shared screen stays there until then."""
        if shown := self._desk.table.page_on_screen:
            self._desk.do(WritePage(page=shown.name, screen=False), self.notice)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The text follows once the table is up, so that a launch does not wait for the notebook."""
        super().paintEvent(event)
        if self._is_stale:
            QTimer.singleShot(FILLED_AFTER_MS, self, self._fill)

    def _fill(self) -> None:
        self._is_stale = False
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_stale = True

    def _list_scenes(self) -> None:
        """Those in the scene's own folder are one click away, and every other folder has a list of its own."""
        for submenu in self.menu.findChildren(QMenu):
            submenu.deleteLater()
        self.menu.clear()
        scene = self.page
        by_folder: dict[str, list[Page]] = {}
        for page in sorted(self._desk.table.pages.values(), key=lambda page: (links.key(page.folder), page.id)):
            if page.folder not in (pages.HANDOUTS, RECAPS) or page is scene:
                by_folder.setdefault(page.folder, []).append(page)
        self._list(self.menu, by_folder.pop(scene.folder if scene else next(iter(by_folder), ""), []))
        for folder in list(by_folder)[:MOST_LISTED]:
            self._list(self.menu.addMenu(caption(folder or "Other pages")), by_folder[folder])
        self.menu.addSeparator()
        if scene:
            self.menu.addAction("Show the page, or a box…", partial(ask_to_show, self._desk, self, scene))
            self.menu.addAction("Open in the notebook", partial(self._state.open, scene))
            self.menu.addAction("Put the scene away", partial(self._pin, scene, False))
        self.menu.addAction("Write a new scene…", self._state.new_page_wanted.emit)

    def _list(self, menu: QMenu, listed: list[Page]) -> None:
        for page in listed[:MOST_LISTED]:
            entry = menu.addAction(caption(page.name), partial(self._pin, page, True))
            entry.setCheckable(True)
            entry.setChecked(page is self.page)
        if len(listed) > MOST_LISTED:
            more = f"{len(listed) - MOST_LISTED:,} more, in the notebook"
            menu.addAction(more, partial(self._state.open, listed[MOST_LISTED]))

    def _pin(self, page: Page, pinned: bool) -> None:
        self._desk.do(WritePage(page=page.name, pinned=pinned), self.notice)
