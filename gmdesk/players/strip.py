"""What the order, the party and the zones have in common."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import Region
from gmdesk.widgets.theme import colors
from rules.views.players import Seen, View


class Strip(Region):
    """Tiles, each for someone who can be tapped."""

    tapped = Signal(int)

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, name)
        self.view, self.actor, self.target = View(), 0, 0
        self._look: object = None

    def tiles(self) -> list[tuple[Seen, QRectF]]:
        raise NotImplementedError

    def words(self) -> list[str]:
        raise NotImplementedError

    def show_view(self, view: View, actor: int, target: int) -> None:
        self.view, self.actor, self.target = view, actor, target
        words = self.words()
        if (look := (words, actor, target, view.turn, [one.portrait for one in view.party])) != self._look:
            self._look = look
            self.setAccessibleDescription("\n".join(words))
            self.update()

    def fill(self, one: Seen) -> str:
        if one.id == self.view.turn:
            return colors().glow
        if one.out:
            return colors().window
        # Those who stand are on the lighter colour, in either theme.
        return max(colors().panel, colors().card, key=lambda color: QColor(color).lightness())

    def outline(self, one: Seen) -> str:
        if one.id == self.actor:
            return colors().accent_text
        if one.out:
            return colors().line
        if one.id == self.target:
            return colors().bad
        return colors().accent_text if one.id == self.view.turn and one.side == "foe" else ""

    def someone_at(self, point: QPointF) -> Seen | None:
        return next((one for one, box in self.tiles() if box.contains(point / self.scale)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if one := self.someone_at(event.position()):
            self.tapped.emit(one.id)
