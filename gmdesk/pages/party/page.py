"""The Party page: the characters and their camp, one sheet, and what nobody carries."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gmdesk.games import holdings
from gmdesk.games.registry import plugin_of
from gmdesk.model.sections import Entry, Section
from gmdesk.pages.party.member import Member
from gmdesk.pages.party.sheet import SheetView
from gmdesk.pages.result_bar import ResultBar
from gmdesk.panels.desk import Desk
from gmdesk.panels.order.combatant_model import tags_of
from gmdesk.panels.sections import EntryRow, SectionBox, carry_out, deed_button
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, row, set_role
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.theme import em, space
from rules.core.table import Character
from rules.shared.belongings.holders import STASH

THREE_COLUMNS_FROM = 70
"""In lines of text."""


def _stacked(*parts: QWidget) -> QWidget:
    content = QWidget()
    column(*parts, STRETCH, on=content).setSpacing(space(0.55))
    return content


class Party(QWidget):
    def __init__(self, desk: Desk, add: Callable[[], object], more: Mapping[str, Callable[[], object]]) -> None:
        """It shows the sheet of the desk's character. `add` begins a new one, and `more` goes into a sheet's menu."""
        super().__init__()
        self._desk, self._add, self._more, self._act = desk, add, more, partial(carry_out, desk)
        self._is_narrow, self._shown = False, desk.character
        self.takers: dict[int, QWidget] = {}
        """Where a thing can be dropped, by the id of its new holder."""
        self.camp, self.sheet = RebuiltArea(self._draw_camp), RebuiltArea(self._draw_sheet)
        self.stash, self.result = RebuiltArea(self._draw_stash), ResultBar(desk)
        middle = column(self.sheet, self.result)
        middle.setStretch(0, 1)
        self._columns = row(self.camp, middle, self.stash, on=self)
        self._columns.setSpacing(space(0.55))
        self._dragged, self._dragged_name = Box("popover", parent=self), label()
        row(self._dragged_name, on=self._dragged, margin=0.4)
        self.setFocusProxy(self.sheet)
        for signal in (desk.changed, desk.aimed, desk.restyled):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._dragged.hide()
        self.takers = {}
        self._is_narrow = self._lacks_room()
        for area in (self.camp, self.sheet, self.stash):
            area.redraw()
            for entry in (area.widget() or area).findChildren(EntryRow):
                entry.dragged.connect(self._drag)
                entry.dropped.connect(self._drop)
        self.stash.setHidden(self._is_narrow)
        for place, share in enumerate((30 if self._is_narrow else 21, 56, 23)):
            self._columns.setStretch(place, share)
        if self._shown != self._desk.character:
            self._shown = self._desk.character
            self.sheet.verticalScrollBar().setValue(0)

    def _lacks_room(self) -> bool:
        """Then the stash goes beneath the party."""
        return self.isVisible() and self.width() < em(THREE_COLUMNS_FROM)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._lacks_room() != self._is_narrow:
            self._refresh()

    def _boxes(self, *sections: Section) -> list[QWidget]:
        return [SectionBox(section, self._act) for section in sections]

    def _draw_camp(self) -> QWidget:
        desk, party = self._desk, Box("panel", "The party")
        camp = plugin_of(desk.game).camp(desk.scene())
        heading = row(Elided("THE PARTY", "caption"), button("+ Character", self._add))
        heading.setStretch(0, 1)
        box = column(heading, on=party, margin=0.6)
        for character in desk.table.every(Character):
            summary = desk.game.summary(desk.table, character)
            summary = replace(summary, tags=tuple(tags_of(desk, character, summary)))
            self.takers[character.id] = member = Member(character.name, camp.remarks.get(character.id, ""), summary)
            member.setChecked(character.id == desk.character)
            member.clicked.connect(partial(desk.select, [character.id], character.id))
            box.addWidget(member)
        if self.takers and camp.buttons:
            buttons = Flow()
            buttons.set_parts([deed_button(deed, "", self._act) for deed in camp.buttons])
            box.addWidget(buttons)
        return _stacked(party, *(self._holdings() if self._is_narrow else ()), *self._boxes(*camp.sections))

    def _draw_sheet(self) -> QWidget:
        character = self._desk.table.combatants.get(self._desk.character or 0)
        if isinstance(character, Character):
            return SheetView(self._desk, character, self._more)
        empty = Box("panel", "Sheet")
        advice = "No characters yet. Make one with + Character, or bring some in with File > Import."
        column(label(advice, "muted", wrap=True), on=empty, margin=1)
        return _stacked(empty)

    def _draw_stash(self) -> QWidget:
        return QWidget() if self._is_narrow else _stacked(*self._holdings())

    def _holdings(self) -> list[QWidget]:
        scene = self._desk.scene()
        self.takers[STASH], on_offer = self._boxes(holdings.stash(scene), holdings.on_offer(scene))
        waiting = holdings.still_to_be_won(scene)
        return [self.takers[STASH], on_offer, *(self._boxes(waiting) if waiting.entries else ())]

    def _taker_at(self, thing: Entry, point: QPoint) -> int | None:
        """`point` is on the screen."""
        for who, taker in self.takers.items():
            if who in thing.handovers and taker.visibleRegion().contains(taker.mapFromGlobal(point)):
                return who
        return None

    def _drag(self, thing: Entry, point: QPoint) -> None:
        self._dragged_name.setText(thing.name)
        self._dragged.adjustSize()
        self._dragged.move(self.mapFromGlobal(point) + QPoint(em(0.8), em(0.4)))
        self._dragged.show()
        self._dragged.raise_()
        self._light_up(self._taker_at(thing, point))

    def _light_up(self, lit: int | None) -> None:
        for who, taker in self.takers.items():
            set_role(taker, "waiting" if who == lit else "panel")
            taker.update()

    def _drop(self, thing: Entry, point: QPoint) -> None:
        self._dragged.hide()
        self._light_up(None)
        if taker := self._taker_at(thing, point):
            self._act(thing.handovers[taker], thing.name, self.takers[taker])
