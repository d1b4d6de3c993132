"""Drawing sections of entries, with their buttons, in as many columns as there is room for."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QPushButton, QWidget

from gmdesk.model.sections import Ask, Deed, Entry, Section
from gmdesk.widgets.desk import Desk
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, menu_button, rich, row
from gmdesk.widgets.popover import Popover
from gmdesk.widgets.text import html, shortened
from gmdesk.widgets.theme import colors, em, space
from rules.words import dotted

MOST_TEXT = 1200
Act = Callable[[Deed, str, QWidget], None]
"""Carries out a deed, given what it is about and the widget that was clicked."""


def carry_out(desk: Desk, deed: Deed, about: str, near: QWidget) -> None:
    if isinstance(deed, Ask):
        title = dotted(about, deed.label.removeprefix("+ "))
        Popover(desk, near, title, lambda form: deed.form(form, desk.scene()), deed.verb, 34)
    else:
        desk.do(deed.action)


def deed_button(deed: Deed, about: str, act: Act, role: str = "") -> QPushButton:
    made = button(deed.label + "…" * (isinstance(deed, Ask) and deed.label[0] != "+"), role=role)
    made.setAccessibleName(f"{deed.label} {about}".strip())
    made.clicked.connect(lambda: act(deed, about, made))
    return made


class Columns(QWidget):
    """Side by side, or one above the other where each would have less than `least` lines of text of width."""

    def __init__(self, least: float) -> None:
        super().__init__()
        self._least = least
        self.box = row(on=self)
        self.box.setSpacing(space(0.55))
        self.setMinimumWidth(1)

    def put(self, part: QLayout) -> None:
        self.box.addLayout(part, 1)
        self._turn()

    def _turn(self) -> None:
        fits = self.width() >= em(self._least) * self.box.count()
        self.box.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turn()


def _told(entry: Entry) -> QLabel:
    palette = colors()
    tags = "".join(f' &nbsp;<i style="color:{palette.badge(tag.tone)[0]}">{html(tag.text)}</i>' for tag in entry.tags)
    text = entry.text if len(entry.text) <= MOST_TEXT else shortened(entry.text, MOST_TEXT)
    beneath = f'<br><span style="color:{palette.muted}">{html(text).replace("   ", " &nbsp; ")}</span>' * bool(text)
    return rich(f"<b>{html(entry.name)}</b> &nbsp;{html(entry.figure)}{tags}{beneath}")


class SectionBox(Box):
    def __init__(self, section: Section, act: Act | None, buttons: int) -> None:
        """With no `act` it is only to be read. An entry shows so many `buttons`, and a menu for the rest."""
        super().__init__("panel", section.title)
        heading = row(Elided(section.title.upper(), "caption"), STRETCH)
        box = column(heading, on=self, margin=0.7)
        for deed in section.deeds if act else ():
            assert act
            heading.addWidget(deed_button(deed, "", act))
        for entry in section.entries:
            line = row(_told(entry))
            line.setStretch(0, 1)
            for made in _buttons(entry, act, buttons) if act else ():
                line.addWidget(made, alignment=Qt.AlignmentFlag.AlignTop)
            box.addLayout(line)
        if not section.entries:
            box.addWidget(label(section.empty, "muted", wrap=True))


def _buttons(entry: Entry, act: Act, most: int) -> list[QPushButton]:
    made = [deed_button(deed, entry.name, act, "quiet" * (most == 1)) for deed in entry.deeds[:most]]
    if rest := entry.deeds[most:]:
        deeds = {deed.label + "…" * isinstance(deed, Ask): partial(act, deed, entry.name, made[0]) for deed in rest}
        more = menu_button("⋯", deeds, "quiet", f"More for {entry.name}")
        made.append(more)
    return made


def section_columns(
    columns: Sequence[Sequence[Section]], act: Act | None, buttons: int = 1, least: float = 18
) -> Columns:
    made = Columns(least)
    for sections in columns:
        stack = column(*(SectionBox(section, act, buttons) for section in sections), STRETCH)
        stack.setSpacing(space(0.55))
        made.put(stack)
    return made
