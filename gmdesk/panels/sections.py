"""Drawing sections of entries, with their buttons, in as many columns as there is room for."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLabel, QLayout, QPushButton, QWidget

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


def deed_button(deed: Button, about: str, act: Act, role: str = "") -> QPushButton:
    made = button(deed.label if deed.label.startswith("+") else _entry_text(deed), role=role)
    made.setAccessibleName(f"{deed.label} {about}".strip())
    made.clicked.connect(lambda: act(deed, about, made))
    return made


class _ColumnsLayout(WidthLayout):
    def __init__(self, on: QWidget, least: float) -> None:
        super().__init__(on)
        self._least = least
        self.shares: list[int] = []

    def places(self, width: int) -> Places:
        parts, gap = list(filter(None, self.parts)), space(0.55)
        places: Places = []
        if parts and width >= em(self._least) * len(parts):
            share = (width - gap * (len(parts) - 1)) / sum(self.shares)
            widths = [int(share * shares) for shares in self.shares]
            height, left = max(map(height_at, parts, widths)), 0
            for part, wide in zip(parts, widths, strict=True):
                places.append((part, QRect(left, 0, wide, height)))
                left += wide + gap
            return places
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


class Columns(QWidget):
    """Side by side, or one above the other where each would have less than `least` lines of text of width."""

    def __init__(self, least: float) -> None:
        super().__init__()
        self._layout = _ColumnsLayout(self, least)

    def put(self, part: QLayout, shares: int) -> None:
        """Side by side, the width is divided by the columns' `shares`."""
        holder = QWidget(self)
        holder.setLayout(part)
        self._layout.parts = [*self._layout.parts, holder]
        self._layout.shares.append(shares)
        self._layout.invalidate()


def _entry_label(entry: Entry) -> QLabel:
    palette = colors()
    tags = "".join(f' &nbsp;<i style="color:{palette.badge(tag.tone)[0]}">{html(tag.text)}</i>' for tag in entry.tags)
    text = entry.text if len(entry.text) <= MOST_TEXT else shortened(entry.text, MOST_TEXT)
    beneath = f'<br><span style="color:{palette.muted}">{html(text).replace("   ", " &nbsp; ")}</span>' if text else ""
    return rich(f"<b>{html(entry.name)}</b> &nbsp;{html(entry.figure)}{tags}{beneath}")


class SectionBox(Box):
    def __init__(self, section: Section, act: Act | None, buttons: int) -> None:
        """With no `act` it is only to be read. An entry shows so many `buttons`, and a menu for the rest."""
        super().__init__("panel", section.title)
        heading = row(Elided(section.title.upper(), "caption"), STRETCH)
        box = column(heading, on=self, margin=0.7)
        for deed in section.buttons if act else ():
            assert act
            heading.addWidget(deed_button(deed, "", act))
        for entry in section.entries:
            line = row(_entry_label(entry))
            line.setStretch(0, 1)
            for made in _buttons(entry, act, buttons) if act else ():
                line.addWidget(made, alignment=Qt.AlignmentFlag.AlignTop)
            box.addLayout(line)
        if not section.entries:
            box.addWidget(label(section.empty, "muted", wrap=True))


def _buttons(entry: Entry, act: Act, most: int) -> list[QPushButton]:
    made = [deed_button(deed, entry.name, act, "quiet" if most == 1 else "") for deed in entry.buttons[:most]]
    if rest := entry.buttons[most:]:
        deeds = {_entry_text(deed): partial(act, deed, entry.name, made[0]) for deed in rest}
        more = menu_button("⋯", deeds, "quiet", f"More for {entry.name}")
        made.append(more)
    return made


def section_columns(
    columns: Sequence[Sequence[Section]],
    act: Act | None,
    buttons: int = 1,
    least: float = 18,
    shares: Sequence[int] = (),
) -> Columns:
    made = Columns(least)
    for sections, share in zip(columns, shares or [1] * len(columns), strict=True):
        stack = column(*(SectionBox(section, act, buttons) for section in sections), STRETCH)
        stack.setSpacing(space(0.55))
        made.put(stack, share)
    return made
