"""Making a character: the game's form, beside the sheet that it would give."""

from collections.abc import Callable
from itertools import groupby

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from gmdesk.games import part
from gmdesk.model.drafts import drafted
from gmdesk.model.sections import Sheet
from gmdesk.pages.sheet_parts import tiles
from gmdesk.panels.desk import Desk
from gmdesk.panels.sections import section_columns
from gmdesk.storage import folders
from gmdesk.storage.failures import in_words
from gmdesk.widgets.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Notice, button, column, label, row, scrolling
from gmdesk.widgets.rebuilt_area import RebuiltArea
from rules.core.action import Action
from rules.core.table import Character
from rules.refusal import Refusal


class Builder(QWidget):
    def __init__(self, desk: Desk, done: Callable[[], object]) -> None:
        super().__init__()
        desk.campaign.reload_game()
        self._desk, self._done, self._game = desk, done, part(desk.game, "builder")
        self._sheet: Sheet | None = None
        self.form: FormView[Action] = FormView(lambda form: self._game.ask(form, desk.scene()))
        self.notice, self.preview = Notice(), RebuiltArea(self._draw)
        self.confirm = button("Add to the party", self.add, "primary")
        self.surprise = button("Surprise me", self._surprise)
        heading = row(label("New character", "title"), STRETCH, self.surprise)
        if hasattr(desk.game, "catalogue"):
            heading.addWidget(button("Homebrew…", self._open_homebrew, hint="Open the folder of your own entries"))
        problems = Notice()
        content = QWidget()
        column(problems, self.form, STRETCH, on=content)
        problems.say("\n".join(desk.game.warnings))
        asking = Box("panel", "New character")
        buttons = row(STRETCH, button("Cancel", done), self.confirm)
        column(heading, scrolling(content), self.notice, buttons, on=asking, margin=0.8)
        box = row(asking, self.preview, on=self)
        box.setStretch(0, 4)
        box.setStretch(1, 3)
        self.form.changed.connect(self._foretell)
        self.form.submitted.connect(self.add)
        desk.changed.connect(self.form.refresh)
        self.form.refresh()
        self.setFocusProxy(self.form.control("name"))  # type: ignore[arg-type]

    def _surprise(self) -> None:
        player = self.form.picks.get("player", "")
        self.form.picks = {**self._game.surprise(self._desk.scene(), self._desk.campaign.random), "player": player}
        self.form.refresh()

    def _open_homebrew(self) -> None:
        with in_words(folder := folders.homebrew_folder(), "make"):
            folder.mkdir(parents=True, exist_ok=True)
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
        self.notice.say(f"Put TOML files in {folder}, then open this page again.")

    def _foretell(self) -> None:
        """While the form is not legal, the last legal sheet stays in view."""
        self.notice.say(self.form.refusal)
        if self.form.value is None:
            return
        try:
            scene = drafted(self._desk.scene(), self.form.value)
        except Refusal as refusal:
            self.notice.say(str(refusal))
            return
        self._sheet = part(scene.game, "sheet").sheet(scene, scene.actor_as(Character))
        self.preview.redraw()

    def _draw(self) -> QWidget:
        assert self._sheet
        sheet, content = self._sheet, QWidget()
        shown = [
            section for stack in sheet.columns for section in stack if section.entries and section.title != "Notes"
        ]
        shown = [section for section in shown if section.title not in ("Sentence", "Abilities")]
        lists = section_columns([shown[::2], shown[1::2]], None, least=15)
        warnings = [label(warning, "muted", wrap=True) for warning in sheet.warnings]
        column(
            label(sheet.subtitle, "title", wrap=True),
            *warnings,
            *(tiles(tuple(alike), 0, None) for _, alike in groupby(sheet.figures[:5], lambda one: "/" in one.value)),
            lists,
            STRETCH,
            on=content,
        )
        return content

    def add(self) -> None:
        if self.form.value and self._desk.do(self.form.value, self.notice):
            self._done()
