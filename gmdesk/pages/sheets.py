"""The party's sheets, one at a time."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.games.belongings import editing
from gmdesk.games.registry import plugin_of
from gmdesk.model.sections import Sheet
from gmdesk.pages.result_bar import ResultBar
from gmdesk.pages.sheet_parts import tiles
from gmdesk.panels.desk import Desk
from gmdesk.panels.sections import carry_out, deed_button, section_columns
from gmdesk.printing.stored_picture import decoded
from gmdesk.widgets import pictures
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, row
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.theme import em, space
from rules.core.form import Choice, Form
from rules.core.table import Character
from rules.shared.editing import Portray
from rules.words import dotted


class _Portrait(QPushButton):
    def __init__(self, image: QImage, name: str) -> None:
        super().__init__()
        self._image, self._name = image, name
        self.setAccessibleName("Choose a portrait")
        self.setToolTip("Choose a portrait")
        self.setAutoDefault(True)
        self.setFixedSize(QSize(em(4.4), em(4.4)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            pictures.paint_portrait(painter, QRectF(self.rect()).adjusted(2, 2, -2, -2), self._image, self._name)


class Sheets(QWidget):
    def __init__(self, desk: Desk, more: Mapping[str, Callable[[], object]]) -> None:
        """It shows the desk's character. `more` are further buttons beside the party's names."""
        super().__init__()
        self._desk, self._act = desk, partial(carry_out, desk)
        self.party: FormView[None] = FormView(self._ask)
        self.party.trailing = [button(text, command) for text, command in more.items()]
        self.party.changed.connect(self._turn)
        self.area, self.result = RebuiltArea(self._draw), ResultBar(desk, "use", "find")
        column(self.party, self.area, self.result, on=self).setStretch(1, 1)
        self.setFocusProxy(self.area)
        for signal in (desk.changed, desk.aimed, desk.restyled):
            signal.connect(self._refresh)
        self._refresh()

    def _ask(self, form: Form) -> None:
        if party := [Choice(str(one.id), one.name) for one in self._desk.table.every(Character)]:
            form.choose("who", "", party, str(self._desk.character))

    def _turn(self) -> None:
        if who := self.party.picks.pop("who", None):
            self._desk.select([int(who)], int(who))

    def _refresh(self) -> None:
        self.party.refresh()
        self.area.redraw()

    def _draw(self) -> QWidget:
        content, scene = QWidget(), self._desk.campaign.scene(self._desk.character)
        if scene.actor is None:
            column(
                label("No characters yet. Add one with + Character.", "muted", wrap=True), STRETCH, on=content, margin=1
            )
            return content
        character = scene.actor_as(Character)
        sheet = plugin_of(scene.game).sheet(scene, character)
        parts = (self._heading(character, sheet), tiles(sheet.figures, character.id, self._act))
        column(*parts, section_columns(sheet.columns, self._act), STRETCH, on=content).setSpacing(space(0.55))
        return content

    def _heading(self, character: Character, sheet: Sheet) -> Box:
        desk, who = self._desk, character.id
        portrait = _Portrait(decoded(desk.campaign.file.picture(character.portrait), pictures.PORTRAIT), character.name)
        portrait.clicked.connect(lambda: self._choose_portrait(who))
        offered = (editing("Name and player", who, "name", "player"), *sheet.buttons)
        made: list[QWidget] = [deed_button(one, "", self._act) for one in offered]
        if character.portrait:
            made.append(button("Remove the portrait", lambda: desk.do(Portray(who=who, key=""))))
        buttons = Flow()
        buttons.set_parts(made)
        tags = (tag.text for tag in desk.game.summary(desk.table, character).tags)
        about = dotted(sheet.subtitle, character.player and f"played by {character.player}", *tags)
        words = column(Elided(character.name, "figure"), label(about, "muted", wrap=True))
        for warning in sheet.warnings:
            words.addWidget(label(warning, "refusal", wrap=True))
        words.setSpacing(0)
        box = Box("panel", character.name)
        line = row(portrait, words, buttons, on=box, margin=0.7)
        line.setSpacing(space(0.8))
        line.setAlignment(buttons, Qt.AlignmentFlag.AlignVCenter)
        line.setStretch(1, 3)
        line.setStretch(2, 2)
        return box

    def _choose_portrait(self, who: int) -> None:
        campaign = self._desk.campaign
        if path := pictures.ask_for_picture(self, "Choose a portrait"):
            read = partial(pictures.read_picture, path, pictures.PORTRAIT)
            self._desk.attempt(lambda: campaign.do(Portray(who=who, key=campaign.file.add_picture(read()))))
