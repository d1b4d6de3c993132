"""One character's sheet."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.games.belongings import editing
from gmdesk.games.registry import plugin_of
from gmdesk.model.sections import Sheet
from gmdesk.pages.party.tiles import tiles
from gmdesk.panels import foe_picture
from gmdesk.panels.desk import Desk
from gmdesk.panels.sections import carry_out, deed_button, menu_entries, section_columns
from gmdesk.printing.stored_picture import decoded
from gmdesk.widgets import pictures
from gmdesk.widgets.parts import STRETCH, Box, Elided, column, label, menu_button, row
from gmdesk.widgets.theme import em, is_large_text, space
from rules.campaign.notebook import gallery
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
        self.setFixedSize(QSize(em(3.6), em(3.6)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            pictures.paint_portrait(painter, QRectF(self.rect()).adjusted(2, 2, -2, -2), self._image, self._name)


class SheetView(QWidget):
    def __init__(self, desk: Desk, character: Character, more: Mapping[str, Callable[[], object]]) -> None:
        """`more` goes into the menu beside the name."""
        super().__init__()
        self._desk, self._character, self._act = desk, character, partial(carry_out, desk)
        sheet = plugin_of(desk.game).sheet(desk.campaign.scene(character.id), character)
        figures, sections = tiles(sheet.figures, character.id, self._act), section_columns(sheet.columns, self._act)
        column(self._heading(sheet, more), figures, sections, STRETCH, on=self).setSpacing(space(0.55))

    def _heading(self, sheet: Sheet, more: Mapping[str, Callable[[], object]]) -> Box:
        desk, character = self._desk, self._character
        box = Box("panel", character.name)
        portrait = _Portrait(decoded(desk.campaign.file.picture(character.portrait), gallery.PORTRAIT), character.name)
        portrait.clicked.connect(self._choose_portrait)
        about = dotted(sheet.subtitle, character.player and f"played by {character.player}")
        words = column(Elided(character.name, "figure"), label(about, "muted", wrap=True))
        for warning in sheet.warnings:
            words.addWidget(label(warning, "refusal", wrap=True))
        words.setSpacing(0)
        rare = [editing("Name and player", character.id, "name", "player"), *sheet.more]
        shown = sheet.buttons
        if is_large_text():
            shown, rare = (), [*shown, *rare]
        entries = menu_entries(rare, "", self._act, box) | dict(more)
        if character.portrait:
            entries["Remove the portrait"] = partial(desk.do, Portray(who=character.id, key=""))
        buttons = [deed_button(deed, "", self._act) for deed in shown]
        menu = menu_button("⋯", entries, hint=f"More for {character.name}")
        line = row(portrait, words, *buttons, menu, on=box, margin=0.6)
        line.insertSpacing(1, space(0.3))
        line.setStretchFactor(words, 1)
        return box

    def _choose_portrait(self) -> None:
        who = self._character.id
        foe_picture.choose(self._desk, self, lambda key: Portray(who=who, key=key), most=gallery.PORTRAIT)
