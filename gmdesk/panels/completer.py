"""The list of completions under the command bar."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView

from gmdesk.commands.completion import complete
from gmdesk.panels.desk import Desk
from gmdesk.widgets.theme import em


class Completer(QCompleter):
    """It filters nothing itself, as the grammar chooses the completions."""

    def __init__(self, desk: Desk, line: QLineEdit) -> None:
        super().__init__(line)
        self._desk, self._line = desk, line
        self._items = QStandardItemModel(self)
        self.setModel(self._items)
        self.setCompletionRole(Qt.ItemDataRole.UserRole)
        self.setWidget(line)
        self.choices = QListView()
        self.choices.setProperty("role", "choices")
        self.choices.setAccessibleName("Completions")
        self.choices.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setPopup(self.choices)

    def offer(self) -> None:
        text = self._line.text()
        completions = complete(self._desk.game, self._desk.table, text) if text.strip() else []
        self._items.clear()
        for one in completions:
            item = QStandardItem(f"{one.label}   —   {one.hint}" if one.hint else one.label)
            item.setData(one.line, Qt.ItemDataRole.UserRole)
            self._items.appendRow(item)
        if completions:
            width = max(self.choices.sizeHintForColumn(0) + em(2), em(12))
            self.complete(QRect(0, 0, min(width, self._line.window().width()), self._line.height()))
        else:
            self.choices.hide()

    def step(self, steps: int) -> str:
        """Highlight the next completion or the one before, and return its whole line."""
        row = (self.choices.currentIndex().row() + steps) % self.completionCount()
        self.choices.setCurrentIndex(self.completionModel().index(row, 0))
        return str(self.choices.currentIndex().data(Qt.ItemDataRole.UserRole))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows recall earlier lines even while the list is open."""
        is_key = event.type() == QEvent.Type.KeyPress
        if is_key and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return self._line.event(event)
        return super().eventFilter(watched, event)
