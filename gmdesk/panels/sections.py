"""Drawing sections of entries, with their buttons, in as many columns as there is room for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QWidget

from gmdesk.model.sections import Button, Entry, FormButton, Section
from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, menu_button, rich, row
from gmdesk.widgets.placing import Places, WidthLayout, height_at
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, em, space
from rules.core.action import Action
from rules.refusal import Refusal
from rules.views.preview import preview
from rules.words import dotted, shortened

MOST_TEXT = 1200
Act = Callable[[Button, str, QWidget], None]
"""Carries out a deed, given what it is about and the widget that was clicked."""


def carry_out(desk: Desk, deed: Button, about: str, near: QWidget) -> None:
    if isinstance(deed, FormButton):
        title = dotted(about, deed.label.removeprefix("+ "))
        Popover(desk, near, title, lambda form: deed.form(form, desk.scene()), deed.verb, 34)
    elif _is_wasted(desk, deed.action):
        Popover(desk, near, dotted(about, deed.label), lambda form: deed.action, deed.label).submit()
    else:
        desk.do(deed.action)


def _is_wasted(desk: Desk, action: Action) -> bool:
    try:
        advice = preview(desk.game, desk.table, action, odds=False).advice
    except Refusal:
        return False
    return advice is not None and advice.confirm


def _entry_text(deed: Button) -> str:
    return f"{deed.label}…" if isinstance(deed, FormButton) else deed.label


def menu_entries(deeds: Iterable[Button], about: str, act: Act, near: QWidget) -> dict[str, Callable[[], object]]:
    return {_entry_text(deed): partial(act, deed, about, near) for deed in deeds}


def deed_button(deed: Button, about: str, act: Act, role: str = "") -> QPushButton:
    made = button(deed.label if deed.label.startswith("+") else _entry_text(deed), role=role)
    made.setAccessibleName(f"{deed.label} {about}".strip())
    made.clicked.connect(lambda: act(deed, about, made))
    return made


class _ColumnsLayout(WidthLayout):
    def __init__(self, on: QWidget, least: float) -> None:
        super().__init__(on)
        self._least = least

    def places(self, width: int) -> Places:
        parts, gap = list(filter(None, self.parts)), space(0.55)
        places: Places = []
        if parts and width >= em(self._least) * len(parts):
            wide = (width - gap * (len(parts) - 1)) // len(parts)
            height = max(height_at(part, wide) for part in parts)
            return [(part, QRect(place * (wide + gap), 0, wide, height)) for place, part in enumerate(parts)]
        top = 0
        for part in parts:
            height = height_at(part, width)
            places.append((part, QRect(0, top, width, height)))
            top += height + gap
        return places

    def sizeHint(self) -> QSize:
        width = em(self._least) * len(self.parts)
        return QSize(width, self.heightForWidth(width))

    def minimumSize(self) -> QSize:
        return QSize(0, 0)


def _entry_label(entry: Entry) -> QLabel:
    palette = colors()
    tags = "".join(f' &nbsp;<i style="color:{palette.badge(tag.tone)[0]}">{html(tag.text)}</i>' for tag in entry.tags)
    return rich(f"<b>{html(entry.name)}</b> &nbsp;{html(entry.figure)}{tags}")


class EntryRow(QWidget):
    """An entry with its buttons. One that can be handed over can also be dragged."""

    dragged = Signal(Entry, QPoint)
    dropped = Signal(Entry, QPoint)
    """Both with the pointer's place on the screen."""

    def __init__(self, entry: Entry, section: str, act: Act | None) -> None:
        super().__init__()
        self._entry = entry
        self._pressed_at: QPoint | None = None
        self._is_dragging = False
        self.setAccessibleName(f"{entry.name} in {section}")
        words = _entry_label(entry)
        words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        line = row(words)
        line.setSpacing(0)
        line.setStretch(0, 1)
        box = column(line, on=self)
        box.setSpacing(0)
        if entry.text:
            text = label(
                entry.text if len(entry.text) <= MOST_TEXT else shortened(entry.text, MOST_TEXT), "muted", wrap=True
            )
            text.setMinimumWidth(1)
            box.addWidget(text)
        if not act:
            return
        buttons = [deed_button(deed, entry.name, act, "quiet") for deed in entry.buttons]
        if entry.handovers:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
            buttons.append(menu_button("Give", menu_entries(entry.handovers.values(), entry.name, act, self), "quiet"))
            buttons[-1].setAccessibleName(f"Give {entry.name} from {section}")
        if entry.more:
            more = menu_entries(entry.more, entry.name, act, self)
            buttons.append(menu_button("⋯", more, "quiet", f"More for {entry.name}"))
        for made in buttons:
            made.setCursor(Qt.CursorShape.ArrowCursor)
            made.setFixedHeight(em(1.5))
            made.setProperty("slim", True)
            line.addWidget(made, alignment=Qt.AlignmentFlag.AlignTop)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._entry.handovers:
            self._pressed_at, self._is_dragging = event.position().toPoint(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        point = event.position().toPoint()
        if self._is_dragging or (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            self._is_dragging = True
            self.dragged.emit(self._entry, self.mapToGlobal(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragged = self._is_dragging
        self._pressed_at, self._is_dragging = None, False
        if was_dragged:
            self.dropped.emit(self._entry, self.mapToGlobal(event.position().toPoint()))


class SectionBox(Box):
    def __init__(self, section: Section, act: Act | None) -> None:
        """With no `act` it is only to be read."""
        super().__init__("panel", section.title)
        heading = row(Elided(section.title.upper(), "caption"))
        heading.setStretch(0, 1)
        heading.setSpacing(0)
        if act:
            for deed in section.buttons:
                heading.addWidget(deed_button(deed, "", act, "quiet"))
            if section.more:
                more = menu_entries(section.more, "", act, self)
                heading.addWidget(menu_button("⋯", more, "quiet", f"More for {section.title}"))
        rows: list[QWidget] = [EntryRow(entry, section.title, act) for entry in section.entries]
        if section.empty and not rows:
            rows.append(label(section.empty, "muted", wrap=True))
        column(heading, *rows, on=self, margin=0.6)


def section_columns(columns: Sequence[Sequence[Section]], act: Act | None, least: float = 18) -> QWidget:
    """Side by side, or one above the other where each would have less than `least` lines of text of width."""
    made = QWidget()
    layout = _ColumnsLayout(made, least)
    layout.parts = holders = [QWidget(made) for _ in columns]
    for holder, sections in zip(holders, columns, strict=True):
        column(*(SectionBox(section, act) for section in sections), STRETCH, on=holder).setSpacing(space(0.55))
    layout.invalidate()
    return made
