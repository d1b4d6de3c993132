"""The notebook, random tables and progress clocks. None of it is loaded until it is used."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gmdesk.model.campaign import Change
from gmdesk.panels.stage import SCENE
from gmdesk.window.features import printing
from gmdesk.window.table_window import TableWindow
from rules.campaign.notebook.drawing import Draw

if TYPE_CHECKING:
    from gmdesk.pages.notebook.clocks import Clocks
    from gmdesk.pages.notebook.page import Notebook
    from gmdesk.pages.notebook.scene import SceneView
    from gmdesk.pages.notebook.state import NotebookState


def install(window: TableWindow) -> None:
    feature = NotebookFeature(window)
    window.page("notebook", "View", "Note&book", feature.make_page, "Ctrl+M", cards=True)
    window.command("journal", "View", "&Journal", lambda: feature.page().index.turn_to("journal"), "J")
    window.command("search-everything", "Edit", "Search &everything", lambda: feature.page().search(), "Ctrl+Shift+F")
    window.command("new-page", "Edit", "New &page…", lambda: feature.page().new_page(), "Ctrl+Shift+N")
    window.command("go-to-pinned", "Edit", "Go to the sce&ne", feature.go_to_pinned, "Ctrl+G")
    window.command("draw", "Roll", "Dra&w from a table…", feature.ask_to_draw, "Ctrl+D")
    window.command("progress", "Party", "New pro&gress clock…", feature.ask_for_clock)


def feature_of(window: TableWindow) -> "NotebookFeature":
    feature = window.findChild(NotebookFeature)
    assert feature
    return feature


class NotebookFeature(QObject):
    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self.clocks: Clocks | None = None
        self._last_drawn = ""
        self._desk.changed.connect(self._saved)
        window.stage.add(SCENE, lambda: self.scene, lambda: bool(self._desk.table.pinned))
        self._show_clocks()

    @cached_property
    def state(self) -> "NotebookState":
        from gmdesk.pages.notebook.state import NotebookState

        state = NotebookState(self._desk)
        state.wanted.connect(self.page)
        state.new_page_wanted.connect(lambda: self.page().new_page())
        state.table_wanted.connect(self._window.pages.leave)
        self._window.closing.connect(state.close)
        self._window.unsaved.append(state.unsaved)
        return state

    @cached_property
    def scene(self) -> "SceneView":
        from gmdesk.pages.notebook.scene import SceneView

        return SceneView(self.state)

    def make_page(self) -> "Notebook":
        from gmdesk.pages.notebook.page import Notebook

        window = self._window
        page = Notebook(self.state, window.commands["import"].trigger)
        page.files_given.connect(window.dropped)
        page.journal.print_wanted.connect(partial(printing.turn_to, window, "journal"))
        return page

    def page(self) -> "Notebook":
        """Turn to it."""
        from gmdesk.pages.notebook.page import Notebook

        self._window.commands["notebook"].trigger()
        assert isinstance(self._window.pages.page, Notebook)
        return self._window.pages.page

    def go_to_pinned(self) -> None:
        if self._desk.table.pinned:
            self._window.stage.turn_to(SCENE)
            self._window.go_to(self.scene.text)
        else:
            self._desk.refused.emit("There is no scene yet: choose one under Scenes.")

    def ask_to_draw(self) -> None:
        from rules.views import notebook_forms

        scene, usual = self._desk.scene, self._last_drawn
        popover = self._window.ask("Draw from a table", lambda form: notebook_forms.draw(form, scene(), usual), "Draw")
        if popover.faces.isVisible():
            popover.faces.setFocus()

    def ask_for_clock(self) -> None:
        from gmdesk.pages.notebook.clocks import ask_for_clock

        ask_for_clock(self._desk, self._window.pages)

    def _saved(self, change: Change) -> None:
        if isinstance(change.action, Draw):
            self._last_drawn = change.action.table
        if self._desk.table.pinned not in (None, change.before.pinned):
            self._window.stage.turn_to(SCENE)
        self._show_clocks()

    def _show_clocks(self) -> None:
        table = self._desk.table
        if table.progress and not self.clocks:
            from gmdesk.pages.notebook.clocks import Clocks

            self.clocks = Clocks(self._desk, 2, "panel")
            self._window.clocks_place.add(self.clocks)
        if self.clocks:
            self.clocks.setVisible(bool(table.progress))
