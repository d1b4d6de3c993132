"""Who holds what: the loot on offer, the stash and the party, with dragging between them."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from gmdesk.games import holdings
from gmdesk.games.holdings import Thing
from gmdesk.pages.holder_box import HolderBox
from gmdesk.panels.desk import Desk
from gmdesk.panels.log import Log
from gmdesk.panels.sections import Columns, SectionBox, carry_out
from gmdesk.widgets.parts import STRETCH, Box, column, label, row, set_role
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.theme import em, space
from rules.core.table import Character
from rules.shared.belongings.holders import LOOT, STASH


class LootPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.boxes: dict[int, HolderBox] = {}
        self.area = RebuiltArea(self._draw)
        box = row(self.area, Log(desk), on=self)
        box.setSpacing(space(0.55))
        box.setStretch(0, 15)
        box.setStretch(1, 4)
        self._dragged = Box("popover", parent=self)
        self._dragged_name = label()
        row(self._dragged_name, on=self._dragged, margin=0.4)
        self._dragged.hide()
        self.setFocusProxy(self.area)
        desk.changed.connect(self.area.redraw)
        desk.restyled.connect(self.area.redraw)
        self.area.redraw()

    def _draw(self) -> QWidget:
        scene, act = self._desk.scene(), partial(carry_out, self._desk)
        party = [character.id for character in scene.table.every(Character)]
        self._dragged.hide()
        self.boxes = {who: HolderBox(holdings.of(scene, who), act) for who in (LOOT, STASH, *party)}
        for box in self.boxes.values():
            box.dragged.connect(self._drag)
            box.dropped.connect(self._drop)
        shared: list[QWidget] = [self.boxes[LOOT], self.boxes[STASH]]
        if (waiting := holdings.still_to_be_won(scene)).entries:
            shared.append(SectionBox(waiting, act, 1))
        half = (len(party) + 1) // 2
        made = Columns(19)
        for boxes in (shared, [self.boxes[who] for who in party[:half]], [self.boxes[who] for who in party[half:]]):
            stack = column(*boxes, STRETCH)
            stack.setSpacing(space(0.55))
            made.put(stack, 1)
        return made

    def _taker_at(self, thing: Thing, point: QPoint) -> int | None:
        """`point` is on the screen."""
        viewport = self.area.viewport()
        if not viewport.rect().contains(viewport.mapFromGlobal(point)):
            return None
        under = (who for who, box in self.boxes.items() if box.rect().contains(box.mapFromGlobal(point)))
        return next((who for who in under if who in thing.handovers), None)

    def _drag(self, thing: Thing, point: QPoint) -> None:
        if content := self.area.widget():
            inside = content.mapFromGlobal(point)
            self.area.ensureVisible(0, inside.y(), 0, em(2))
        self._dragged_name.setText(thing.entry.name)
        self._dragged.adjustSize()
        self._dragged.move(self.mapFromGlobal(point) + QPoint(em(0.8), em(0.4)))
        self._dragged.show()
        self._dragged.raise_()
        self._light_up(self._taker_at(thing, point))

    def _light_up(self, taker: int | None) -> None:
        for who, box in self.boxes.items():
            set_role(box, "waiting" if who == taker else "panel")

    def _drop(self, thing: Thing, point: QPoint) -> None:
        self._dragged.hide()
        self._light_up(None)
        if taker := self._taker_at(thing, point):
            carry_out(self._desk, thing.handovers[taker], thing.entry.name, self.boxes[taker])
