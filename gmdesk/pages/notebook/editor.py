"""Writing a page. The typing is saved as it comes, and becomes one action when the editor is left."""

import re
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QImage, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit

from gmdesk.importing.notebook import gallery_files
from gmdesk.model import pictures
from gmdesk.pages.notebook.highlighter import Highlighter
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.widgets.parts import ENTER, Notice
from gmdesk.widgets.theme import em, font
from rules.campaign.notebook import gallery
from rules.core.limits import MAX_PAGE
from rules.core.notebook import Page
from rules.shared import links

SAVE_WITHIN_MS = 120
MOST_COMPLETIONS = 50
HINT = (
    "Write in Markdown: # a heading, **bold**, - a list, > words to read aloud.\n\n"
    "[[ links to a page, a foe, an encounter or a table.\n"
    "%%Words between these marks%% are never shown to players.\n"
    "Dice such as 2d6 can be rolled from the page. Paste or drop a picture to add it."
)
_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,200})$")
_LIST_ITEM = re.compile(r"(\s*)(?:([-*+>])|(\d{1,6})([.)])) +")
_KEEPS_TYPING = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


def _emphasis(key: QKeyEvent) -> str:
    """The marks for Ctrl+B and Ctrl+I."""
    if key.modifiers() != Qt.KeyboardModifier.ControlModifier:
        return ""
    return {int(Qt.Key.Key_B): "**", int(Qt.Key.Key_I): "*"}.get(key.key(), "")


class Editor(QPlainTextEdit):
    done = Signal()

    def __init__(self, state: NotebookState, notice: Notice) -> None:
        super().__init__(placeholderText=HINT, tabChangesFocus=True)
        self.setAccessibleName("Page text")
        self._state, self._desk, self._notice = state, state.desk, notice
        self._page_id = 0
        self._saved = ""
        """The text as the campaign has it."""
        self._highlighter = Highlighter(self.document())
        self._timer = QTimer(self, singleShot=True, interval=SAVE_WITHIN_MS)
        self._timer.timeout.connect(self._keep)
        self._names = QStringListModel(self)
        self.completer = QCompleter(self._names, self)
        self.popup = QListView(uniformItemSizes=True)
        self.popup.setProperty("role", "choices")
        self.popup.setAccessibleName("Names to link to")
        self.completer.setPopup(self.popup)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated.connect(self._complete)
        self._linkable: list[tuple[str, str]] = []
        self.document().modificationChanged.connect(self._typed)
        self._desk.restyled.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setStyleSheet(f"QPlainTextEdit {{ font-size: {font(1.1).pointSizeF():.1f}pt; }}")
        self.document().setDocumentMargin(em(0.5))
        self._highlighter.rehighlight()

    def edit(self, page: Page) -> None:
        """Also called after every change, as undo or a rename may have rewritten the page."""
        if page.id != self._page_id:
            self.finish()
        text = self._desk.campaign.text_of(page)
        if (page.id, text) != (self._page_id, self._saved):
            place = self.textCursor().position() if page.id == self._page_id else len(text)
            self._page_id, self._saved = page.id, text
            self.setPlainText(text.removeprefix("\ufeff"))
            self._highlighter.find_secrets()
            self._timer.stop()
            cursor = self.textCursor()
            cursor.setPosition(min(place, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
        things = self._state.targets().things
        names = dict.fromkeys(thing.name for thing in things if links.can_be_linked(thing.name))
        self._linkable = [(links.key(name), name) for name in names]

    def _typed(self, modified: bool) -> None:
        if modified:
            self._timer.start()

    def _text(self) -> str:
        """With the line ends and the byte order mark that the page had. Qt's plain text would lose hard spaces."""
        line_end = "\r\n" if "\r\n" in self._saved else "\n"
        mark = "\ufeff" if self._saved.startswith("\ufeff") else ""
        return mark + self.document().toRawText().replace("\u2029", line_end)

    def _keep(self) -> None:
        self._timer.stop()
        page = self._desk.table.pages.get(self._page_id)
        if page and self.document().isModified():
            self.document().setModified(False)
            self._saved = self._text()
            self._notice.say()
            self._desk.attempt(lambda: self._desk.campaign.keep_typing(page, self._saved), self._notice)
            self._desk.typed.emit()

    def finish(self) -> None:
        if self._page_id and not self._state.is_closed:
            self._keep()
            self._desk.attempt(self._desk.campaign.finish_typing, self._notice)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _KEEPS_TYPING:
            self.finish()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """While names are offered, Tab takes one."""
        return not self.popup.isVisible() and super().focusNextPrevChild(forward)

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()

    def _has_room_for(self, text: str) -> bool:
        cursor = self.textCursor()
        replaced = cursor.selectionEnd() - cursor.selectionStart()
        line_ends = self.blockCount() + text.count("\n") if "\r\n" in self._saved else 0
        if self.document().characterCount() + line_ends - replaced + len(text) <= MAX_PAGE + 1:
            return True
        self._notice.say(f"A page can have at most {MAX_PAGE:,} characters: go on in another.")
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.popup.isVisible() and event.key() in (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            # The completer takes it.
            event.ignore()
        elif event.key() == Qt.Key.Key_Escape:
            self.done.emit()
        elif event.key() in ENTER:
            self._new_line()
        elif marks := _emphasis(event):
            self._emphasise(marks)
        elif not (event.text() and event.text().isprintable()) or self._has_room_for(event.text()):
            super().keyPressEvent(event)
            self._offer_names(typed=bool(event.text()))

    def event(self, event: QEvent) -> bool:
        """A writer who reaches for bold must not start a fight."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _emphasis(event):
            event.accept()
            return True
        return super().event(event)

    def _emphasise(self, marks: str) -> None:
        cursor = self.textCursor()
        selected = cursor.selectedText()
        if self._has_room_for(marks + selected + marks):
            cursor.insertText(marks + selected + marks)
            if not selected:
                cursor.setPosition(cursor.position() - len(marks))
            self.setTextCursor(cursor)

    def _before_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def _new_line(self) -> None:
        """A list or a quotation goes on, until Enter is pressed on an empty item."""
        item, cursor = _LIST_ITEM.match(self._before_cursor()), self.textCursor()
        marker = ""
        if item and item[0] == cursor.block().text():
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        elif item and item[3]:
            marker = f"{item[1]}{int(item[3]) + 1}{item[4]} "
        elif item:
            marker = item[0]
        if self._has_room_for(f"\n{marker}"):
            cursor.insertText(f"\n{marker}")
            self.setTextCursor(cursor)

    def _offer_names(self, typed: bool) -> None:
        popup, opened = self.popup, _OPEN_LINK.search(self._before_cursor())
        names: list[str] = []
        if opened and (typed or popup.isVisible()):
            start = links.key(opened[1])
            found = sorted((not key.startswith(start), key, name) for key, name in self._linkable if start in key)
            names = [name for _, _, name in found[:MOST_COMPLETIONS]]
        if not names:
            popup.hide()
            return
        self._names.setStringList(names)
        place = self.cursorRect()
        place.setWidth(em(18))
        self.completer.complete(place)
        popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, name: str) -> None:
        opened, cursor = _OPEN_LINK.search(self._before_cursor()), self.textCursor()
        if not opened or not self._has_room_for(f"{name}]]"):
            return
        rest = cursor.block().text()[len(self._before_cursor()) :]
        typed = len(opened[1].encode("utf-16-le")) // 2
        cursor.setPosition(cursor.position() - typed, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(name if re.match(r"[^\[]*\]\]", rest) else f"{name}]]")
        self.setTextCursor(cursor)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        files = [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]
        if files:
            self.add_pictures(files)
        # A spreadsheet offers a picture of its cells beside their text.
        elif source.hasImage() and not source.hasText():
            stored = QBuffer()
            QImage(source.imageData()).save(stored, "PNG")  # type: ignore[call-overload]
            self._desk.attempt(lambda: self._embed("Pasted picture.png", bytes(stored.data().data())), self._notice)
        elif self._has_room_for(source.text()):
            super().insertFromMimeData(source)

    def insert(self, text: str) -> None:
        if self._has_room_for(text):
            self.insertPlainText(text)

    def add_pictures(self, paths: list[Path]) -> None:
        def add() -> None:
            for path in paths:
                self._embed(path.name, pictures.read(path))

        self._desk.attempt(add, self._notice)

    def _embed(self, name: str, image: bytes) -> None:
        self._keep()
        embed = gallery.embed(gallery_files.add(self._desk.campaign, name, image))
        if self._has_room_for(embed):
            self.insertPlainText(embed)
