"""The combat log. Only a page is in memory; earlier lines are read from the file as the GM scrolls up."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextFormat, QTextLength
from PySide6.QtWidgets import QTextBrowser

from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk
from gmdesk.storage.log import Entry
from gmdesk.widgets.parts import Box, Elided, LineEdit, Notice, button, column, row
from gmdesk.widgets.text import emphasised, html
from gmdesk.widgets.theme import colors, em, font
from rules.shared.editing import Jot
from rules.words import dotted, plain

PAGE = 60


def _html(entry: Entry) -> str:
    line, palette = entry.line, colors()
    small = f"font-size:{font(0.88).pointSizeF():.1f}pt; color:{palette.muted}"
    if line.kind in ("round", "turn"):
        words = plain(line.text).upper() if line.kind == "round" else plain(line.text)
        text, aside = f'<span style="{small}">{html(words)}</span>', ""
    else:
        text = emphasised(line.text, None if entry.undone else palette)
        text = f"<i>{text}</i>" if line.kind == "note" else text
        audience = "" if line.public else "GM only"
        aside = "undone" if entry.undone else dotted(plain(line.detail), audience)
    if entry.undone:
        text = f'<s style="color:{palette.muted}">{text}</s>'
    if aside:
        text += f'<br><span style="{small}">{html(aside)}</span>'
    return text


class LogText(QTextBrowser):
    def __init__(self, desk: Desk) -> None:
        super().__init__(openLinks=False)
        self._desk = desk
        self.entries: list[Entry] = []
        self._search = ""
        self._following = True
        self._loading = False
        self.setAccessibleName("Combat log")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(em(8), em(3))
        self.document().setUndoRedoEnabled(False)
        self.document().setDocumentMargin(1)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._keep_to_end)
        desk.changed.connect(self._saved)
        desk.restyled.connect(self.reload)
        self.reload()

    def find_text(self, search: str) -> None:
        self._search = search
        self.reload()

    def reload(self) -> None:
        self._following = True
        self._show(self._desk.campaign.log(PAGE, search=self._search))

    def _show(self, entries: list[Entry]) -> None:
        self._loading = True
        self.entries = []
        self.clear()
        self._append(entries)
        self.setPlaceholderText("No line matches." if self._search else "Rolls and all that happens are written here.")
        self._loading = False
        self._keep_to_end()

    def _append(self, entries: list[Entry]) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for entry in entries:
            block = QTextBlockFormat()
            block.setTopMargin(em(0.9 if entry.line.kind == "round" else 0.45))
            if entry.line.kind == "round":
                block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                # On a block with a rule, the background colours the rule.
                block.setBackground(QColor(colors().line))
                rule = QTextLength(QTextLength.Type.PercentageLength, 100)
                block.setProperty(QTextFormat.Property.BlockTrailingHorizontalRulerWidth, rule)
            if self.entries:
                cursor.insertBlock(block, QTextCharFormat())
            cursor.insertHtml(_html(entry))
            cursor.setBlockFormat(block)
            self.entries.append(entry)
        cursor.endEditBlock()

    def _saved(self, change: Change) -> None:
        campaign = self._desk.campaign
        if change.how != "do" or len(change.lines) > PAGE:
            self.reload()
            return
        self._append(campaign.log(PAGE, after=self.entries[-1].id if self.entries else 0, search=self._search))
        if self._following and (surplus := len(self.entries) - PAGE) > PAGE // 4:
            cursor = QTextCursor(self.document())
            cursor.movePosition(QTextCursor.MoveOperation.NextBlock, QTextCursor.MoveMode.KeepAnchor, surplus)
            self._loading = True
            cursor.removeSelectedText()
            self._loading = False
            del self.entries[:surplus]
        self._keep_to_end()

    def _keep_to_end(self) -> None:
        if self._following and not self._loading:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self, value: int) -> None:
        if not self._loading:
            self._following = value == self.verticalScrollBar().maximum()
            if value == 0 and not self._following:
                QTimer.singleShot(0, self, self._load_earlier)

    def _load_earlier(self) -> None:
        earlier = self._desk.campaign.log(PAGE, before=self.entries[0].id, search=self._search) if self.entries else []
        if earlier and self.verticalScrollBar().value() == 0:
            self._show(earlier + self.entries)
            was_first = self.document().findBlockByNumber(len(earlier))
            self.verticalScrollBar().setValue(
                round(self.document().documentLayout().blockBoundingRect(was_first).top())
            )


class Log(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Combat log")
        self._desk = desk
        self.search = LineEdit("Search the log", "Search")
        self.search.setClearButtonEnabled(True)
        self.search.setMaximumWidth(em(10))
        self.text = LogText(desk)
        self.search.textChanged.connect(self.text.find_text)
        self.note, self.notice = LineEdit("Write a note in the log", "Write a note…"), Notice()
        self.note.returnPressed.connect(self._jot)
        self.share = button("Tell players", lambda: self._jot(public=True), hint="Enter keeps it for the GM alone")
        self.share.hide()
        self.note.textChanged.connect(lambda text: self.share.setVisible(bool(text.strip())))
        column(
            row(Elided("COMBAT LOG", "caption"), self.search),
            self.text,
            self.notice,
            row(self.note, self.share),
            on=self,
            margin=0.7,
        )

    def _jot(self, public: bool = False) -> None:
        if self.note.text().strip() and self._desk.do(Jot(text=self.note.text(), public=public), self.notice):
            self.note.clear()
            self.notice.say()
