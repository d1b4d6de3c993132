"""The large figures at the head of a sheet, which the builder shows too."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget

from gmdesk.games.belongings import editing
from gmdesk.model.sections import Figure
from gmdesk.panels.sections import Act
from gmdesk.widgets.fields.flow import BREAK, Flow
from gmdesk.widgets.parts import Elided, column, label, row
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import em, space


class Tile(QPushButton):
    """A large number that explains itself."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.setProperty("role", "tile")
        self.setAccessibleName(figure.label)
        self.setAccessibleDescription(f"{figure.value} {figure.why}")
        self.setToolTip(tip(figure.why))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        heading = row(label(figure.value, "title"), Elided(figure.label.upper(), "caption"), label(figure.aside))
        heading.setStretch(1, 1)
        self._box = column(heading, Elided(figure.why, "small"), on=self, margin=0.5)
        self._box.setSpacing(0)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        for part in self.findChildren(Elided):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return QSize(em(8.3), self._box.sizeHint().height() + space(0.1))


def tiles(rows: Sequence[Sequence[Figure]], who: int, act: Act | None) -> Flow:
    """With an `act`, a click on a figure edits it."""
    parts: list[QWidget | None] = []
    for figures in rows:
        for figure in figures:
            tile = Tile(figure)
            if act and figure.keys:
                tile.clicked.connect(partial(act, editing(figure.label, who, *figure.keys), "", tile))
                tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                tile.setAutoDefault(True)
                tile.setCursor(Qt.CursorShape.PointingHandCursor)
            parts.append(tile)
        parts.append(BREAK)
    flow = Flow(gap=0.55)
    flow.set_parts(parts)
    return flow
