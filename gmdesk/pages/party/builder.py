"""Making a character: the game's form, beside the sheet that it would give."""

from collections.abc import Callable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.model.sections import Sheet
from gmdesk.model.trial_character import drafted
from gmdesk.pages.party.tiles import tiles
from gmdesk.panels.desk import Desk
from gmdesk.panels.sections import section_columns
from gmdesk.storage import folders
from gmdesk.storage.failures import in_words
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Notice, button, column, label, row, scrolling
from gmdesk.widgets.rebuilt_area import RebuiltArea
from rules.core.action import Action
from rules.core.table import Character
from rules.refusal import Refusal

FORM_NAME = ("New character", "Add to the party")


class Builder(QWidget):
    def __init__(self, desk: Desk, done: Callable[[], object]) -> None:
        super().__init__()
        desk.campaign.reload_game()
        self._desk, self._done, self._plugin = desk, done, plugin_of(desk.game)
        self._builder = self._plugin.builder()
        self._sheet: Sheet | None = None
        self._surprise_name = ""
        self.form: FormView[Action] = FormView(lambda form: self._builder.ask(form, desk.scene()))
        self.form.picks = desk.unfinished_forms.get(FORM_NAME, {})
        self.notice, self.preview = Notice(), RebuiltArea(self._draw)
        self.confirm = button("Add to the party", self.add, "primary")
        self.surprise = button("Surprise me", self._surprise)
        heading = row(label("New character", "title"), STRETCH, self.surprise)
        if self._plugin.has_homebrew:
            heading.addWidget(button("Homebrew…", self._open_homebrew, hint="Open the folder of your own entries"))
        problems = Notice()
        content = QWidget()
        column(problems, self.form, STRETCH, on=content)
        problems.say("\n".join(self._plugin.warnings(desk.game)))
        asking = Box("panel", "New character")
        buttons = row(STRETCH, button("Cancel", self._finish), self.confirm)
        column(heading, scrolling(content), self.notice, buttons, on=asking, margin=0.8)
        box = row(asking, self.preview, on=self)
        box.setStretch(0, 4)
        box.setStretch(1, 3)
        self.form.changed.connect(self._preview_sheet)
        self.form.changed.connect(self._keep_picks)
        self.form.submitted.connect(self.add)
        desk.changed.connect(self.form.refresh)
        self.form.refresh()
        self.setFocusProxy(self.form.control("name"))  # type: ignore[arg-type]

    def _surprise(self) -> None:
        picks = self.form.picks
        typed = {key: picks[key] for key in ("name", "player") if picks.get(key, "") not in ("", self._surprise_name)}
        made = self._builder.surprise(self._desk.scene(), self._desk.campaign.random)
        self.form.picks, self._surprise_name = {**made, **typed}, made.get("name", "")
        self.form.refresh()

    def _keep_picks(self) -> None:
        """The GM may look something up on another page."""
        self._desk.unfinished_forms[FORM_NAME] = self.form.picks

    def _finish(self) -> None:
        self.form.changed.disconnect(self._keep_picks)
        self._desk.unfinished_forms.pop(FORM_NAME, None)
        self._done()

    def _open_homebrew(self) -> None:
        with in_words(folder := folders.homebrew_folder(), "make"):
            folder.mkdir(parents=True, exist_ok=True)
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
        self.notice.say(f"Put TOML files in {folder}, then open this page again.")

    def _preview_sheet(self) -> None:
        """While the form is not legal, the last legal sheet stays in view."""
        self.notice.say(self.form.refusal)
        if self.form.value is None:
            return
        try:
            scene = drafted(self._desk.scene(), self.form.value)
        except Refusal as refusal:
            self.notice.say(str(refusal))
            return
        self._sheet = self._plugin.sheet(scene, scene.actor_as(Character))
        self.preview.redraw()

    def _draw(self) -> QWidget:
        assert self._sheet
        sheet, content = self._sheet, QWidget()
        shown = [section for stack in sheet.columns for section in stack if section.entries and section.in_builder]
        lists = section_columns([shown[::2], shown[1::2]] if shown[1:] else [shown], None, least=15)
        warnings = [label(warning, "muted", wrap=True) for warning in sheet.warnings]
        column(
            label(sheet.subtitle, "title", wrap=True),
            *warnings,
            tiles(sheet.figures, 0, None),
            lists,
            STRETCH,
            on=content,
        )
        return content

    def add(self) -> None:
        if self.form.value and self._desk.do(self.form.value, self.notice):
            self._finish()
