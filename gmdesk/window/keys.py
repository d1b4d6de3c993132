"""The shortcut sheet, where any key can also be changed."""

import sys
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QPushButton, QWidget

from gmdesk.widgets.parts import STRETCH, Elided, LineEdit, Notice, button, column, label, row, scrolling
from gmdesk.widgets.text import caption
from gmdesk.widgets.theme import em
from gmdesk.window.table_window import AT_THE_TABLE, TableWindow
from rules.words import folded

FIXED = {
    "Roll the first card that wants dice, or the tray": "Enter",
    "Type the faces of real dice": "0 to 9",
    "Leave a field, or close a form": "Esc",
    "Move between controls, and pick one": "Tab, Space",
    "Select several": "Shift+↑↓, ⌘+click" if sys.platform == "darwin" else "Shift+↑↓, Ctrl+click",
}
_MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta, Qt.Key.Key_AltGr)
_RESERVED = {*"0123456789", "Return", "Enter", "Tab", "Shift+Backtab", "Space", "Up", "Down", "Left", "Right"}


def _shown(key: QKeySequence) -> str:
    """As the keyboard names it: what Qt calls Ctrl is ⌘ on a Mac."""
    return key.toString(QKeySequence.SequenceFormat.NativeText)


def _title(command: QAction) -> str:
    name = command.objectName()
    return name.capitalize() if name in ("undo", "redo") else command.text().replace("&", "").split("\t")[0]


class KeySheet(QDialog):
    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Keys")
        self._window = window
        self._waiting: QAction | None = None
        self.buttons: dict[str, QPushButton] = {}
        self._rows: list[tuple[str, list[QWidget]]] = []
        self.search, self.notice = LineEdit("Search the keys", "Search"), Notice()
        self.search.textChanged.connect(self._filter)
        content = QWidget()
        self._grid = QGridLayout()
        self._grid.setColumnStretch(0, 1)
        self._grid.setVerticalSpacing(em(0.2))
        column(self._grid, STRETCH, on=content)
        self._fill()
        hint = label("Click a key to change it. Backspace then removes it, and Esc keeps it.", "muted", wrap=True)
        buttons = row(button("Reset all", self._reset), STRETCH, button("Close", self.close, "primary"))
        column(
            row(label("Keys", "title"), STRETCH, self.search),
            hint,
            scrolling(content),
            self.notice,
            buttons,
            on=self,
            margin=1,
        )
        self.resize(QSize(em(36), em(44)).boundedTo(window.size()))
        self._show_keys()
        self.show()

    def _add(self, words: str, *widgets: QWidget) -> None:
        for place, widget in enumerate(widgets):
            self._grid.addWidget(widget, len(self._rows), place)
        self._rows.append((folded(words), [*widgets]))

    def _fill(self) -> None:
        self._add("", label("ALWAYS", "caption"))
        for purpose, keys in FIXED.items():
            self._add(purpose, Elided(purpose), label(keys, "muted"))
        topics: dict[str, list[QAction]] = {topic: [] for topic in AT_THE_TABLE}
        for command in self._window.commands.values():
            topics.setdefault(command.property("topic"), []).append(command)
        for title, commands in topics.items():
            heading = label(title.upper(), "caption")
            heading.setContentsMargins(0, em(0.7), 0, 0)
            self._add("", heading)
            for command in commands:
                if command.objectName() != "roll":
                    self.buttons[command.objectName()] = shown = button("", partial(self._await_key, command))
                    shown.setAccessibleName(f"Key for {_title(command)}")
                    self._add(f"{title} {_title(command)}", Elided(_title(command)), shown)

    def _filter(self, text: str) -> None:
        for words, widgets in self._rows:
            for widget in widgets:
                widget.setVisible(all(word in words for word in folded(text).split()))

    def _show_keys(self) -> None:
        for name, shown in self.buttons.items():
            command = self._window.commands[name]
            keys = ", ".join(map(_shown, command.shortcuts()))
            shown.setText("Press a key…" if command is self._waiting else caption(keys) or "—")

    def _await_key(self, command: QAction) -> None:
        self._waiting = command
        self.notice.say()
        self.setFocus()
        self._show_keys()

    def _reset(self) -> None:
        for name in self.buttons:
            self._window.bind(name, None)
        self._show_keys()

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._waiting = None
        self._show_keys()
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        command = self._waiting
        if not command or event.key() in _MODIFIERS:
            super().keyPressEvent(event)
            return
        self._waiting = None
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.text().isprintable() and event.text().strip() and not event.text().isalpha():
            # The key already says '?', so Shift is no part of its name.
            modifiers &= ~Qt.KeyboardModifier.ShiftModifier
        key = QKeySequence(modifiers.value | event.key())
        if key.toString() != "Esc":
            self._bind(command, QKeySequence() if key.toString() == "Backspace" else key)
        self.buttons[command.objectName()].setFocus()
        self._show_keys()

    def _bind(self, command: QAction, key: QKeySequence) -> None:
        others = (other for other in self._window.commands.values() if other is not command)
        holder = next((_title(other) for other in others if key in other.shortcuts()), "")
        menus = (title for title, menu in self._window.menus.items() if QKeySequence.mnemonic(menu.title()) == key)
        if holder := holder or next((f"the {title} menu" for title in menus), ""):
            self.notice.say(f"{_shown(key)} is already the key for {holder}.")
        elif key.toString() in _RESERVED:
            self.notice.say(f"{_shown(key)} is kept for dice and for moving about.")
        else:
            self._window.bind(command.objectName(), key.toString())
