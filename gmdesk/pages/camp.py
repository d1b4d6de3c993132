"""The whole party between fights: rest, the clock, goals and growth."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.panels.desk import Desk
from gmdesk.panels.log import Log
from gmdesk.panels.sections import carry_out, section_columns
from gmdesk.widgets.parts import row
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.theme import space


class Camp(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.area = RebuiltArea(self._draw)
        box = row(self.area, Log(desk), on=self)
        box.setSpacing(space(0.55))
        box.setStretch(0, 13)
        box.setStretch(1, 4)
        self.setFocusProxy(self.area)
        desk.changed.connect(self.area.redraw)
        desk.restyled.connect(self.area.redraw)
        self.area.redraw()

    def _draw(self) -> QWidget:
        sections = plugin_of(self._desk.game).camp(self._desk.scene())
        return section_columns(sections, partial(carry_out, self._desk), buttons=3, least=28, shares=(3, 2))
