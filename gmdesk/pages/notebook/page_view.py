"""One page: reading it, writing it, and showing it to the players."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmdesk.pages.notebook.button_form import ButtonForm
from gmdesk.pages.notebook.editor import Editor
from gmdesk.pages.notebook.live_text import LiveText
from gmdesk.pages.notebook.show_page import ask_to_show
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.panels.popover import Popover
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.file_dialogs import ask_for_picture
from gmdesk.widgets.parts import Elided, Notice, button, column, menu_button
from gmdesk.widgets.text import key_names, tip
from gmdesk.widgets.theme import em
from rules.campaign.notebook.pages import WritePage
from rules.core.notebook import Page
from rules.views import notebook_forms
from rules.words import dotted, listed


class PageView(QWidget):
    def __init__(self, state: NotebookState) -> None:
        super().__init__()
        self._state, self._desk = state, state.desk
        self._page = Page(name="")
        self.notice, self.facts = Notice(), Elided("", "small")
        self.reader, self.editor = LiveText(state, self.notice, 1.1), Editor(state, self.notice)
        self.reader.document().setDocumentMargin(em(0.3))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.reader)
        self._stack.addWidget(self.editor)
        self.edit = button("Edit", self.toggle_editing, hint=key_names("Ctrl+Enter"))
        self.show_it = button("Show", self._show_or_take_down)
        self.withdraw = button("Withdraw", partial(self._change, shown=False), hint="Players can no longer read it")
        self.play = button("Play it", self._play, hint="Make it the scene, in the middle of the table")
        self.button_form = ButtonForm(self._desk)
        self.button_form.written.connect(self._insert)
        self.add_button = button("+ Button", self.button_form.open, hint="One that calls for a roll, or does any line")
        self.add_picture = button("+ Picture", self._add_picture)
        more: dict[str, Callable[[], object]] = {
            "Rename or move…": self.rename,
            "Remove": partial(self._change, remove=True),
        }
        buttons = Flow()
        changing = (self.play, self.show_it, self.withdraw, self.add_button, self.add_picture)
        buttons.set_parts([self.edit, *changing, menu_button("More", more)])
        column(self.facts, buttons, self.notice, self.button_form, self._stack, on=self).setStretch(4, 1)
        self.setFocusProxy(self.reader)
        self.editor.done.connect(self.toggle_editing)
        state.leaving.connect(self.editor.finish)

    @property
    def is_editing(self) -> bool:
        return self._stack.currentWidget() is self.editor

    def show_page(self, page: Page) -> None:
        is_another, self._page = page.id != self._page.id, page
        if is_another:
            self.notice.say()
            self._stack.setCurrentWidget(self.reader)
        self._refresh()

    def start_editing(self) -> None:
        self._stack.setCurrentWidget(self.editor)
        self._refresh()
        self.editor.setFocus()

    def _refresh(self) -> None:
        page, table = self._page, self._desk.table
        on_screen = table.on_screen == page.id
        who_reads = "Players can read it" if page.shown else "For you alone"
        if page.to:
            readers = listed(table.combatants[who].name for who in page.to if who in table.combatants)
            who_reads = f"Only {readers} can read it" if readers else "For you alone"
        scene = "The scene on the table" if table.pinned == page.id else ""
        tags = " ".join(f"#{tag}" for tag in page.tags)
        self.facts.setText(dotted("On the shared screen" if on_screen else who_reads, scene, page.folder, tags))
        self.edit.setText("Done" if self.is_editing else "Edit")
        self.show_it.setText("Take down" if on_screen else "Show…")
        shows = "Read the players' version, and then show it to all or some of them"
        self.show_it.setToolTip(tip("Players can still find it" if on_screen else shows))
        self.withdraw.setVisible(bool(page.shown) and not self.is_editing)
        for reading, writing in ((self.play, self.add_button), (self.show_it, self.add_picture)):
            reading.setVisible(not self.is_editing)
            writing.setVisible(self.is_editing)
        if self.is_editing:
            self.editor.edit(page)
        else:
            self.button_form.hide()
            self.reader.show_page(page)

    def _change(self, **fields: bool) -> None:
        self.editor.finish()
        self.notice.say()
        self._desk.do(replace(WritePage(page=self._page.name), **fields), self.notice)

    def _show_or_take_down(self) -> None:
        if self._desk.table.on_screen == self._page.id:
            self._change(screen=False)
        else:
            ask_to_show(self._desk, self, self._page)

    def _play(self) -> None:
        if self._desk.table.pinned != self._page.id:
            self._change(pinned=True)
        self._state.table_wanted.emit()

    def _insert(self, text: str) -> None:
        self.editor.insert(text)
        self.editor.setFocus()

    def toggle_editing(self) -> None:
        if self.is_editing:
            self._stack.setCurrentWidget(self.reader)
            self._refresh()
            self.reader.setFocus()
        else:
            self.start_editing()

    def rename(self) -> None:
        self.editor.finish()
        page = self._page
        Popover(self._desk, self, page.name, lambda form: notebook_forms.rename_page(form, page), "Save")

    def _add_picture(self) -> None:
        if path := ask_for_picture(self, "Add a picture"):
            self.start_editing()
            self.editor.add_pictures([path])
