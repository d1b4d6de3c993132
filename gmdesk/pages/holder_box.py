"""One holder on the loot page, with a row to drag for each thing that it holds."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from gmdesk.games.holdings import Holdings, Thing
from gmdesk.model.sections import FormButton
from gmdesk.panels.sections import Act, deed_button
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import Box, Elided, column, label, menu_button, rich, row
from gmdesk.widgets.text import html, tip
from gmdesk.widgets.theme import colors, em, space
from rules.words import dotted, shortened

MOST_IN_A_TIP = 600


class HolderBox(Box):
    dragged = Signal(Thing, QPoint)
    dropped = Signal(Thing, QPoint)
    """Both with the pointer's place on the screen."""

    def __init__(self, holdings: Holdings, act: Act) -> None:
        super().__init__("panel", holdings.name)
        heading = row(Elided(holdings.name, "title"), label(holdings.aside, "small"))
        heading.setStretch(0, 1)
        box = column(heading, on=self, margin=0.7)
        box.setSpacing(space(0.25))
        for thing in holdings.things:
            box.addWidget(_ThingRow(self, holdings.name, thing, act))
        if not holdings.things:
            box.addWidget(label(holdings.empty, "muted", wrap=True))
        buttons = Flow()
        buttons.set_parts([deed_button(deed, holdings.name, act, "quiet") for deed in holdings.buttons])
        box.addWidget(buttons)


def _words(thing: Thing) -> QWidget:
    entry, palette = thing.entry, colors()
    facts = dotted(entry.figure, *(tag.text for tag in entry.tags))
    made = rich(f'{html(entry.name)} &nbsp;<span style="color:{palette.muted}">{html(facts)}</span>')
    made.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return made


class _ThingRow(Box):
    def __init__(self, box: HolderBox, holder: str, thing: Thing, act: Act) -> None:
        name = thing.entry.name
        super().__init__("card", f"{name} of {holder}")
        self._box, self._thing = box, thing
        self._pressed_at: QPoint | None = None
        self._dragging = False
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setToolTip(tip(shortened(thing.entry.text, MOST_IN_A_TIP)))
        line = row(_words(thing), on=self)
        line.setContentsMargins(em(0.5), 0, 0, 0)
        line.setSpacing(0)
        line.setStretch(0, 1)
        for text, about, deeds in (("Give", "Give", thing.handovers.values()), ("⋯", "More for", thing.entry.buttons)):
            entries = {}
            for deed in deeds:
                words = f"{deed.label}…" if isinstance(deed, FormButton) else deed.label
                entries[words] = partial(act, deed, name, box)
            if entries:
                menu = menu_button(text, entries, "quiet")
                menu.setAccessibleName(f"{about} {name} of {holder}")
                menu.setCursor(Qt.CursorShape.ArrowCursor)
                line.addWidget(menu)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at, self._dragging = event.position().toPoint(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        point = event.position().toPoint()
        if self._dragging or (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            self._dragging = True
            self._box.dragged.emit(self._thing, self.mapToGlobal(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragged = self._dragging
        self._pressed_at, self._dragging = None, False
        if was_dragged:
            self._box.dropped.emit(self._thing, self.mapToGlobal(event.position().toPoint()))
