"""A game's file as it is typed, beside the sheet and the odds that it gives."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gmdesk.games.own import files
from gmdesk.games.own.draft import Draft, Mistake, Mistakes
from gmdesk.pages.game_editor.chart import OddsChart
from gmdesk.pages.game_editor.text import TextField, numbered
from gmdesk.pages.party.tiles import tiles
from gmdesk.panels.sections import section_columns
from gmdesk.storage import folders
from gmdesk.storage.failures import in_words
from gmdesk.storage.writing import write_whole
from gmdesk.widgets import file_dialogs
from gmdesk.widgets.banner import Banner
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.picker import Picker
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, menu_button, rich, row
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.theme import em
from rules.core.form import Choice
from rules.refusal import Refusal
from rules.words import counted

PAUSE_MS = 250
MOST_LISTED = 100


class GameEditor(QWidget):
    def __init__(
        self, text: str, kept_as: str, deed: str, go_on: Callable[[str], object], leave: Callable[[], object]
    ) -> None:
        """`deed` names the button that hands a sound text to `go_on`. Changes to `text` are kept for the next time."""
        super().__init__()
        self._go_on, self._charted, self._original = go_on, "", text
        self._kept = folders.data_folder() / "game-drafts" / folders.file_name(kept_as, ".toml")
        self.draft: Draft | None = None
        """Of the last text that had no mistake."""
        self.banner, self.field = Banner(), TextField()
        self.confirm = button(deed, self._confirm, "primary")
        starts = {title: files.starter(title) for title in files.STARTERS}
        if text not in starts.values():
            starts = {"The rules in play": text} | starts
        self.start_from = menu_button("Start from ▾", {name: partial(self._take, one) for name, one in starts.items()})
        self.back, self.save = button("Back", leave), button("Save as a file…", self._save)
        tools = Flow()
        tools.set_parts([self.back, self.start_from, button("Open a file…", self._open), self.save])
        heading = row(tools)
        heading.setStretch(0, 1)
        heading.addWidget(self.confirm, alignment=Qt.AlignmentFlag.AlignTop)
        body = row(self._text_panel(), self._results())
        body.setStretch(0, 6)
        body.setStretch(1, 5)
        column(heading, self.banner, body, on=self).setStretch(2, 1)

        self.field.setPlainText(text)
        self._original = self.field.toPlainText()
        if self._kept.is_file():
            self.banner.attempt(self._take_up_draft)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.check)
        self.field.textChanged.connect(self._pause.start)
        self.field.cursorPositionChanged.connect(self._follow_cursor)
        self.setFocusProxy(self.field)
        self.check()

    def _text_panel(self) -> Box:
        self.verdict, self.mistakes = label("", "small", wrap=True), QListWidget()
        self.mistakes.setAccessibleName("Mistakes")
        self.mistakes.setWordWrap(True)
        self.mistakes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.mistakes.setFixedHeight(em(6))
        self.mistakes.itemClicked.connect(self._go_to)
        self.mistakes.itemActivated.connect(self._go_to)
        panel = Box("panel", "The game's file")
        column(numbered(self.field), self.verdict, self.mistakes, on=panel, margin=0.6).setStretch(0, 1)
        return panel

    def _results(self) -> QWidget:
        self.roll, self.chart = Picker(most=30), OddsChart()
        self.roll.setAccessibleName("Roll")
        self.roll.currentIndexChanged.connect(self._show_chart)
        self._dice, self._legend, self._name = label("", "small", wrap=True), rich(), Elided("", "title")
        odds = Box("panel", "Odds")
        heading = row(label("THE ODDS OF", "caption"), self.roll, STRETCH, label("SUCCEEDS", "caption"))
        column(heading, self.chart, self._legend, self._dice, on=odds, margin=0.7)
        self.sheet = RebuiltArea(self._draw_sheet)
        self.sheet.setAccessibleName("A new character's sheet")
        results = QWidget()
        results.setMinimumWidth(1)
        column(odds, self._name, self.sheet, on=results).setStretch(2, 1)
        return results

    def check(self) -> bool:
        """While there are mistakes, the last sound sheet and odds stay in view."""
        self._pause.stop()
        text = self.field.toPlainText()
        self._keep(text)
        try:
            self.draft = Draft(text)
        except Mistakes as found:
            self._list(found.mistakes)
            return False
        self._list([])
        chosen = self.roll.currentData() if self.roll.currentData() in self.draft.rolls else self.draft.rolls[0]
        self.roll.offer(tuple(Choice(name, name) for name in self.draft.rolls), chosen)
        self._name.setText(f"A new character in {self.draft.name}")
        self._show_chart()
        self.sheet.redraw()
        return True

    def _take_up_draft(self) -> None:
        self.field.setPlainText(files.text_of(self._kept))
        self.banner.say("This is the text as you left it.", {"Drop my changes": partial(self._take, self._original)})

    def _keep(self, text: str) -> None:
        try:
            with in_words(self._kept, "keep the draft"):
                if text == self._original:
                    self._kept.unlink(missing_ok=True)
                else:
                    self._kept.parent.mkdir(parents=True, exist_ok=True)
                    write_whole(self._kept, text.encode(errors="replace"))
        except Refusal as refusal:
            self.banner.say(str(refusal))

    def forget_draft(self) -> None:
        """A campaign has taken the text."""
        self._original = self.field.toPlainText()
        self._keep(self._original)

    def _list(self, mistakes: list[Mistake]) -> None:
        self.mistakes.clear()
        for mistake in mistakes[:MOST_LISTED]:
            QListWidgetItem(mistake.sentence, self.mistakes).setData(Qt.ItemDataRole.UserRole, mistake.line)
        self.mistakes.setVisible(bool(mistakes))
        self.field.mark(mistake.line for mistake in mistakes[:MOST_LISTED])
        stale = " The sheet and the odds are those of the last text without one." if self.draft else ""
        self.verdict.setText(f"{counted(len(mistakes), 'mistake')}.{stale}" if mistakes else "No mistakes.")
        self.confirm.setEnabled(not mistakes)

    def _go_to(self, item: QListWidgetItem) -> None:
        self.field.go_to(item.data(Qt.ItemDataRole.UserRole))

    def _follow_cursor(self) -> None:
        """The chart is of the roll that is being written."""
        if self.draft and not self._pause.isActive() and (name := self.draft.roll_at(self.field.line)):
            self.roll.setCurrentIndex(self.roll.findData(name))

    def _show_chart(self) -> None:
        assert self.draft
        name = self.roll.currentData()
        chart = self.draft.chart(name)
        self.chart.show_rows(chart.rows, same_roll=name == self._charted)
        self._charted = name
        self._dice.setText(chart.caption)
        self._legend.setText(self.chart.legend())

    def _draw_sheet(self) -> QWidget:
        assert self.draft
        sheet, content = self.draft.sheet(), QWidget()
        column(tiles(sheet.figures, 0, None), section_columns(sheet.columns[:1], None), STRETCH, on=content)
        return content

    def _take(self, text: str) -> None:
        self.field.replace_all(text)
        self._charted = ""
        self.check()
        self.banner.say("The text is replaced.", {"Put it back": self._put_back})

    def _put_back(self) -> None:
        self.field.undo()
        self.banner.say()

    def _open(self) -> None:
        if path := file_dialogs.ask_for_file(self, "Open a game", "Games", [".toml"]):
            self.banner.attempt(lambda: self._take(files.text_of(path)))

    def _save(self) -> None:
        def write() -> None:
            assert path
            write_whole(path, self.field.toPlainText().encode(errors="replace"))
            self.banner.say(f"Saved as {path}.")

        self.check()
        name = self.draft.name if self.draft else "My game"
        if path := file_dialogs.ask_where(self, "Save the game", name, "Game", ".toml"):
            self.banner.attempt(write)

    def _confirm(self) -> None:
        if self.check():
            self.banner.attempt(lambda: self._go_on(self.field.toPlainText()))

    def hideEvent(self, event: QHideEvent) -> None:
        """What was typed since the last pause is kept too."""
        if self._pause.isActive():
            self._keep(self.field.toPlainText())
