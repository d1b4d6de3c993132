"""A page that only asks which of a few things to do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from gmdesk.widgets.parts import STRETCH, Box, button, column, label, row, scrolling
from gmdesk.widgets.theme import space


class Way(NamedTuple):
    name: str
    explanation: str
    take: Callable[[], object]


class Chooser(Box):
    def __init__(self, title: str, about: str, ways: Sequence[Way], leave: Callable[[], object]) -> None:
        """The first way is the usual one."""
        super().__init__("panel", title)
        grid, content = QGridLayout(), QWidget()
        grid.setColumnStretch(1, 1)
        grid.setSpacing(space(0.9))
        for place, way in enumerate(ways):
            made = button(way.name, way.take, "" if place else "primary")
            grid.addWidget(made, place, 0)
            grid.addWidget(label(way.explanation, "muted", wrap=True), place, 1)
            if not place:
                self.setFocusProxy(made)
        parts = (label(title, "figure"), label(about, wrap=True), grid, row(button("Back", leave, "quiet"), STRETCH))
        column(*parts, STRETCH, on=content, margin=1.5).setSpacing(space(1.2))
        column(scrolling(content), on=self)
