"""The parts of a sheet on screen, which the builder shows too."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget

from gmdesk.games.belongings import editing
from gmdesk.model.sections import Figure
from gmdesk.panels.sections import Act
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import STRETCH, column, label
from gmdesk.widgets.theme import em, space
from rules.words import dotted


class Tile(QPushButton):
    """A large number that explains itself. A click edits it."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.setProperty("role", "tile")
        self.setAccessibleName(figure.label)
        self.setAccessibleDescription(f"{figure.value} {figure.why}")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setSizePolicy(policy)
        self._long = len(figure.why) > 24
        parts = (
            label(dotted(figure.label, figure.aside).upper(), "caption"),
            label(figure.value, "figure"),
            label(figure.why, "small", wrap=True),
        )
        self._box = column(*parts, STRETCH, on=self, margin=0.55)
        self._box.setSpacing(0)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)

    def sizeHint(self) -> QSize:
        width = max(em(12 if self._long else 7.5), self._box.minimumSize().width())
        return QSize(width, max(self._box.heightForWidth(width), em(5.7) + space(1.1)))

    def hasHeightForWidth(self) -> bool:
        return False


def tiles(figures: tuple[Figure, ...], who: int, act: Act | None) -> Flow:
    flow = Flow(gap=0.55)
    made: list[QWidget] = []
    for figure in figures:
        tile = Tile(figure)
        if act and figure.keys:
            edit = editing(figure.label, who, *figure.keys)
            tile.clicked.connect(lambda _=False, edit=edit, tile=tile: act(edit, "", tile))
            tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tile.setAutoDefault(True)
            tile.setToolTip("Click to edit")
        else:
            tile.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        made.append(tile)
    tallest = max(tile.sizeHint().height() for tile in made)
    for each in made:
        each.setMinimumHeight(tallest)
    flow.set_parts(made)
    return flow
