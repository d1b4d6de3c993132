"""The window's pages: the table, or one other in its place."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.panels.cards import CardStack
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.controls import chip
from gmdesk.widgets.fields.form_view import chain
from gmdesk.widgets.fields.picker import Picker
from gmdesk.widgets.parts import STRETCH, column, row
from gmdesk.widgets.theme import em, space
from rules.core.form import Choice

TABLE = "table"


class Tabs(QWidget):
    """A button for each page, or one menu where those would be clipped."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        self._all = QWidget()
        self._menu: Picker | None = None
        self._row = row(on=self._all)
        self._row.setSpacing(space(0.15))
        self._box = row(self._all, STRETCH, on=self)
        self._box.setContentsMargins(space(1), 0, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(em(7))
        self.tab(TABLE, "Table").setChecked(True)

    def tab(self, name: str, text: str) -> QPushButton:
        """It is made if there is none yet."""
        if name not in self.buttons:
            self.buttons[name] = made = chip(lambda: self.chosen.emit(name))
            made.setText(text)
            made.setProperty("role", "tab")
            self._row.addWidget(made)
        return self.buttons[name]

    def _new_menu(self) -> Picker:
        menu = Picker()
        menu.setAccessibleName("Page")
        menu.setPlaceholderText("Go to…")
        menu.activated.connect(lambda: self.chosen.emit(menu.currentData()))
        # No taller than the buttons, so that the table does not move when it takes their place.
        menu.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._box.insertWidget(1, menu)
        chain([self._all, menu])
        return menu

    def mark(self, name: str) -> None:
        for known, tab in self.buttons.items():
            tab.setChecked(known == name)
        if self._menu is not None:
            self._menu.offer(tuple(Choice(known, tab.text()) for known, tab in self.buttons.items()), name)

    def sizeHint(self) -> QSize:
        return QSize(em(7), self._all.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        """As wide with buttons as with the menu, so that the choice cannot change the width that decides it."""
        return QSize(em(7), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = self.width() >= self._all.sizeHint().width() + space(1)
        self._all.setVisible(fits)
        if self._menu is None and not fits:
            self._menu = self._new_menu()
        if self._menu is not None:
            self._menu.setVisible(not fits)
        self.mark(next((name for name, tab in self.buttons.items() if tab.isChecked()), ""))


class Pages(QWidget):
    """A page is made when it is turned to, and dropped when it is left, so that it costs the table nothing."""

    def __init__(self, desk: Desk, table: QWidget) -> None:
        super().__init__()
        self._desk, self._table = desk, table
        self.tabs = Tabs()
        self.name = self.last_tab = TABLE
        self.page: QWidget | None = None
        self.cards: CardStack | None = None
        """The waiting cards, beneath a page that is played on."""
        self._box = column(table, on=self)
        self._box.setStretch(0, 1)

    def turn(
        self, name: str, make: Callable[[], QWidget] | None = None, cards: bool = False, anew: bool = False
    ) -> None:
        """Unless it is wanted `anew`, a page that is in view stays as it is."""
        if anew or name != self.name:
            # First, as an editor saves what it holds when it loses the keyboard.
            self.window().setFocus()
            page = make() if make else None
            for old in filter(None, (self.page, self.cards)):
                self._box.removeWidget(old)
                old.hide()
                old.deleteLater()
            self.name, self.page, self.cards = name, page, CardStack(self._desk, self) if cards else None
            self._table.setVisible(page is None)
            if page:
                page.setMinimumSize(1, 1)
                self._box.addWidget(page, 1)
                page.show()
                page.setFocus()
            if self.cards:
                self._box.addWidget(self.cards)
        if name in self.tabs.buttons:
            self.last_tab = name
        self.tabs.mark(name)

    def go_back(self) -> None:
        """From a page that has no tab, to the one where it was asked for."""
        self.tabs.buttons[self.last_tab].click()

    def leave(self) -> None:
        self.turn(TABLE)
