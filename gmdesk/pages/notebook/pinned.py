"""The page that is pinned on the stage: the scene."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QPaintEvent

from gmdesk.model.search import Found
from gmdesk.pages.notebook.link_cards import Carded, LinkCard
from gmdesk.pages.notebook.live_text import LiveText
from gmdesk.pages.notebook.state import NotebookState, is_same
from gmdesk.panels.stage import StageView
from gmdesk.widgets.parts import Elided, Notice, button, column, row
from rules.campaign.notebook.pages import WritePage
from rules.core.notebook import Page, RandomTable

FILLED_AFTER_MS = 50
EMPTY = "No scene is on the table. Open a page in the Notebook, and choose Pin."


class PinnedPage(StageView):
    def __init__(self, state: NotebookState) -> None:
        super().__init__("Scene")
        self._state, self._desk = state, state.desk
        self._card: LinkCard | None = None
        self._is_stale = True
        """Its text is not kept up while it is out of sight."""
        self.name, self.notice = Elided("", "title"), Notice()
        self.text = LiveText(state, self.notice, 1)
        self.text.document().setDocumentMargin(0)
        opens = button("Open", lambda: state.open(self.page), "quiet", "In the notebook")
        self._tools = opens, button("✕", self._unpin, "quiet", "Unpin")
        row(*self._tools, on=self.tools)
        self._box = column(self.name, self.notice, self.text, on=self)
        self.text.followed.connect(self._follow)
        self.text.begun.connect(state.open)
        self._desk.changed.connect(self.refresh)
        self._desk.restyled.connect(self.refresh)
        self.refresh()

    @property
    def page(self) -> Page | None:
        return self._desk.table.pages.get(self._desk.table.pinned or 0)

    def refresh(self) -> None:
        if page := self.page:
            self.name.setText(page.name)
            if not (self._is_stale or self._state.is_closed):
                self.text.show_page(page)
        else:
            self.text.clear()
            self.text.setPlaceholderText(EMPTY)
        for part in (self.name, *self._tools):
            part.setVisible(page is not None)
        self.notice.say()
        if self._card and self._state.latest(self._card.thing) is not self._card.thing:
            self._show_card(self._state.latest(self._card.thing))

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

    def _unpin(self) -> None:
        if page := self.page:
            self._desk.do(WritePage(page=page.name, pinned=False), self.notice)

    def _follow(self, thing: Found) -> None:
        """A foe, a character or an encounter opens here, so that the fight stays in view."""
        if not isinstance(thing, Carded) or isinstance(thing, RandomTable):
            self._state.open(thing)
        elif self._card and is_same(self._card.thing, thing):
            self._show_card(None)
        else:
            self._show_card(self._state.latest(thing))

    def _show_card(self, thing: Found) -> None:
        if self._card:
            self._card.hide()
            self._card.deleteLater()
            self._card = None
        if isinstance(thing, Carded):
            self._card = LinkCard(self._state, thing, whole=False)
            self._card.offer("Close", lambda: self._show_card(None))
            self._box.insertWidget(1, self._card)
