"""The combat log. Only a page is in memory; earlier lines are read from the file as the GM scrolls up."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QMouseEvent, QShowEvent, QTextDocument
from PySide6.QtWidgets import QPushButton, QTextBrowser

from gmdesk.games.registry import plugin_of
from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk
from gmdesk.storage.log import Entry
from gmdesk.widgets.parts import PASSING_FOCUS_LOSS, STRETCH, Box, Elided, LineEdit, Notice, button, column, row
from gmdesk.widgets.text import emphasised, html
from gmdesk.widgets.theme import colors, em, font
from rules.core.log import Opening
from rules.core.table import Table
from rules.shared.take_back import TakeBack
from rules.text.secrets import bracketed
from rules.words import dotted, plain

if TYPE_CHECKING:
    from PySide6.QtCore import QUrl

MOST_APPENDED = 500
"""A document keeps the format of every link that it has held, so after this many entries it is filled anew."""


def page_size() -> int:
    """Enough entries to overfill the tallest screen, so that there is always a way to scroll up to earlier ones."""
    return max(screen.size().height() for screen in QGuiApplication.screens()) // em(1.4)


def _enough_to_overfill(entries: list[Entry]) -> list[Entry]:
    """The latest of a page. One with its arithmetic beneath it takes two lines at least."""
    lines, needed = 0, page_size()
    for count, entry in enumerate(reversed(entries), 1):
        lines += 2 if entry.line.detail and entry.line.kind not in ("round", "turn") else 1
        if lines >= needed:
            return entries[-count:]
    return entries


def _openings(table: Table, entries: list[Entry]) -> dict[int, Opening]:
    """By entry, the effects that defenses have earned and the GM has yet to give, while their attackers stand."""
    earned: dict[int, Opening] = {}
    for entry in entries:
        opening = None if entry.undone else entry.line.opening
        foe = table.combatants.get(opening.foe) if opening else None
        if not opening or not foe or foe.out or opening.who not in table.combatants:
            continue
        if opening.size:
            earned[entry.id] = opening
        elif given := [number for number, one in earned.items() if (one.who, one.foe) == (opening.who, opening.foe)]:
            del earned[given[-1]]
    return earned


def _links(desk: Desk, entry: Entry, has_opening: bool) -> list[str]:
    links = []
    if has_opening:
        links.append(f'<a href="effect:{entry.id}" style="color:{colors().accent_text}">Give&nbsp;the&nbsp;effect…</a>')
    if desk.campaign.can_take_back(entry):
        links.append(f'<a href="back:{entry.id}" style="color:{colors().muted}">take&nbsp;back</a>')
    return links


def _html(desk: Desk, entry: Entry, has_opening: bool) -> str:
    line, palette = entry.line, colors()
    taken_back = entry.id in desk.table.taken_back
    struck = entry.undone or taken_back
    small = f"font-size:{font(0.88).pointSizeF():.1f}pt; color:{palette.muted}"
    audience = "" if line.public else "GM only"
    if line.kind in ("round", "turn"):
        words = plain(line.text).upper() if line.kind == "round" else dotted(plain(line.text), audience)
        text, aside = f'<span style="{small}">{html(words)}</span>', ""
    else:
        text = emphasised(bracketed(line.text), None if struck else palette)
        text = f"<i>{text}</i>" if line.kind == "note" else text
        aside = dotted(html(plain(bracketed(line.detail))), audience, *_links(desk, entry, has_opening))
        if struck:
            aside = "undone" if entry.undone else "taken back"
    if struck:
        text = f'<s style="color:{palette.muted}">{text}</s>'
    if aside:
        text += f'<br><span style="{small}">{aside}</span>'
    if line.kind == "round":
        return f'<p align="center" style="margin:{em(0.9)}px 0 0; background-color:{palette.card}">{text}</p>'
    return f'<p style="margin:{em(0.45)}px 0 0">{text}</p>'


class LogText(QTextBrowser):
    take_back_wanted = Signal(int)
    effect_wanted = Signal(Opening)

    def __init__(self, desk: Desk) -> None:
        super().__init__(openLinks=False)
        self._desk = desk
        self.entries: list[Entry] = []
        self._appended = 0
        self._search = ""
        self._following = True
        self._has_unseen_lines = False
        self._loading = False
        self._second_click = False
        self.setAccessibleName("Combat log")
        # Tab would stop at every link, so the keyboard has menu entries for them.
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.LinksAccessibleByMouse
        )
        self.anchorClicked.connect(self._follow_link)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(em(8), em(3))
        self.document().setUndoRedoEnabled(False)
        self.document().setDocumentMargin(1)
        # Until it is shown, when its font and its width are settled.
        self.document().setLayoutEnabled(False)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._keep_to_end)
        desk.changed.connect(self._saved)
        desk.restyled.connect(self.reload)
        self.reload()

    @cached_property
    def _to_end(self) -> QPushButton:
        """It lies over the text, so that it moves nothing."""
        made = button("↓ New lines", self.reload)
        column(STRETCH, row(STRETCH, made, STRETCH), on=self)
        return made

    def _note_unseen_lines(self, unseen: bool) -> None:
        if unseen != self._has_unseen_lines:
            self._has_unseen_lines = unseen
            self._to_end.setVisible(unseen)

    def latest_opening(self) -> Opening | None:
        return next(reversed(_openings(self._desk.table, self.entries).values()), None)

    def showEvent(self, event: QShowEvent) -> None:
        # Qt scrolls to its text cursor, which is no wish of the GM's.
        self._loading = True
        self.document().setLayoutEnabled(True)
        super().showEvent(event)
        self._loading = False
        self._keep_to_end()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._second_click = False
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have scrolled another line's link under the pointer."""
        self._second_click = True
        super().mouseDoubleClickEvent(event)

    def _follow_link(self, link: "QUrl") -> None:
        entry = next((entry for entry in self.entries if str(entry.id) == link.path()), None)
        if self._second_click or not entry:
            return
        if link.scheme() == "back":
            self.take_back_wanted.emit(entry.id)
        elif entry.line.opening:
            self.effect_wanted.emit(entry.line.opening)

    def _has_stale_lines(self, change: Change) -> bool:
        table, before = self._desk.table, change.before
        if any(line.opening and not line.opening.size for line in change.lines):
            return True
        if table.taken_back != before.taken_back or before.combatants.keys() - table.combatants.keys():
            return True
        return _openings(before, self.entries) != _openings(table, self.entries)

    def find_text(self, search: str) -> None:
        self._search = search
        self.reload()

    def reload(self) -> None:
        self._following = True
        page = self._desk.campaign.log(page_size(), search=self._search)
        entries = _enough_to_overfill(page)
        # A bar that came by itself would have all the text laid out twice.
        bar = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bar.ScrollBarAsNeeded if entries is page else bar.ScrollBarAlwaysOn)
        self._show(entries)

    def _paragraphs(self, entries: list[Entry]) -> str:
        openings = _openings(self._desk.table, entries)
        return "".join(_html(self._desk, entry, entry.id in openings) for entry in entries)

    def _show(self, entries: list[Entry]) -> None:
        self._loading = True
        self.entries, self._appended = entries, 0
        # Qt's own placeholder would be cut off at the end of its first line.
        hint = "No line matches." if self._search else "Rolls and all that happens are written here."
        self.setHtml(self._paragraphs(entries) or f'<span style="color:{colors().muted}">{hint}</span>')
        self._loading = False
        self._keep_to_end()

    def _append(self, entries: list[Entry]) -> None:
        """While the GM is at the end, the oldest make way for them."""
        # Not at the top, as their formats are slow to load, and a launch needs none.
        from PySide6.QtGui import QTextCursor, QTextDocumentFragment

        added, cursor = QTextDocument(), QTextCursor(self.document())
        added.setHtml(self._paragraphs(entries))
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        cursor.insertBlock(added.begin().blockFormat(), added.begin().charFormat())
        cursor.insertFragment(QTextDocumentFragment(added))
        cursor.endEditBlock()
        self.entries += entries
        self._appended += len(entries)
        if self._following and (surplus := len(self.entries) - page_size()) > page_size() // 4:
            cursor.movePosition(QTextCursor.MoveOperation.Start)
            cursor.movePosition(QTextCursor.MoveOperation.NextBlock, QTextCursor.MoveMode.KeepAnchor, surplus)
            self._loading = True
            cursor.removeSelectedText()
            self._loading = False
            del self.entries[:surplus]

    def _saved(self, change: Change) -> None:
        campaign, page = self._desk.campaign, page_size()
        is_worn = self._following and self._appended > MOST_APPENDED
        if (
            is_worn
            or not self.entries
            or change.how != "do"
            or len(change.lines) > page
            or self._has_stale_lines(change)
        ):
            self.reload()
            return
        if new := campaign.log(page, after=self.entries[-1].id, search=self._search):
            self._append(new)
            self._note_unseen_lines(not self._following)
        self._keep_to_end()

    def _keep_to_end(self) -> None:
        if self._following and not self._loading:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
            self._note_unseen_lines(False)

    def _scrolled(self, value: int) -> None:
        if not self._loading:
            self._following = value == self.verticalScrollBar().maximum()
            if self._following:
                self._note_unseen_lines(False)
            elif value == 0:
                QTimer.singleShot(0, self, self._load_earlier)

    def _load_earlier(self) -> None:
        if not self.entries:
            return
        earlier = self._desk.campaign.log(page_size(), before=self.entries[0].id, search=self._search)
        if earlier and self.verticalScrollBar().value() == 0:
            self._show(earlier + self.entries)
            was_first = self.document().findBlockByNumber(len(earlier))
            self.verticalScrollBar().setValue(
                round(self.document().documentLayout().blockBoundingRect(was_first).top())
            )


class _AskedFor(LineEdit):
    """A field that is out of sight until it is asked for, and again once it is left empty. Esc empties it."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(name, placeholder)
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.text() and event.reason() not in PASSING_FOCUS_LOSS:
            self.hide()


class Log(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Combat log")
        self._desk = desk
        self.search = _AskedFor("Search the log", "Search")
        # Only once it is needed, as its icon has Qt load every image format.
        self.search.textChanged.connect(lambda: self.search.setClearButtonEnabled(True))
        self.search.setMaximumWidth(em(10))
        self.text = LogText(desk)
        self.search.textChanged.connect(self.text.find_text)
        self.note, self.notice = _AskedFor("Write a note in the log", "Write a note…"), Notice()
        self.text.take_back_wanted.connect(lambda line: desk.do(TakeBack(line=line), self.notice))
        self.text.effect_wanted.connect(self._give_effect)
        desk.changed.connect(self._saved)
        self.note.returnPressed.connect(self._jot)
        self.share = button("Tell players", lambda: self._jot(public=True), hint="Enter keeps it for the GM alone")
        self.share.hide()
        self.note.textChanged.connect(lambda text: self.share.setVisible(bool(text.strip())))
        column(
            row(Elided("LOG", "caption"), self.search),
            self.text,
            self.notice,
            row(self.note, self.share),
            on=self,
            margin=0.6,
        )

    def _saved(self) -> None:
        self.notice.say()

    def give_latest_effect(self) -> None:
        if opening := self.text.latest_opening():
            self._give_effect(opening)

    def _give_effect(self, opening: Opening) -> None:
        from gmdesk.panels.popover import Popover

        desk = self._desk
        title = f"A {opening.size} effect on {desk.table.combatants[opening.foe].name}"
        near = self if self.isVisible() else self.window()
        ask = plugin_of(desk.game).gm_forms().effect
        assert ask
        Popover(desk, near, title, lambda form: ask(form, opening), "Give")

    def _jot(self, public: bool = False) -> None:
        from rules.shared.editing import Jot

        if self.note.text().strip() and self._desk.do(Jot(text=self.note.text(), public=public), self.notice):
            self.note.clear()
            self.notice.say()
