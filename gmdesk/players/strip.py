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
        self._content: object = None
        self._arranged: tuple[float, float] | None = None
        """The room that the tiles were laid out for, and what they needed."""

    def tiles(self) -> list[tuple[Seen, QRectF]]:
        raise NotImplementedError

    def words(self) -> list[str]:
        raise NotImplementedError

    def arrange(self, room: float) -> float:
        raise NotImplementedError

    def fit(self, room: float) -> float:
        """As `arrange`, which is slow in a crowd, but only if the content or the room has changed."""
        if not self._arranged or self._arranged[0] != room:
            self._arranged = room, self.arrange(room)
        return self._arranged[1]

    def show_view(self, view: View, actor: int, target: int) -> None:
        outlined = {self.actor, actor} if actor != self.actor else set()
        outlined |= {self.target, target} if target != self.target else set()
        self.view, self.actor, self.target = view, actor, target
        words = self.words()
        everyone = [(one.id, one.side, one.out, one.tags, one.portrait) for one in view.combatants]
        content = words, view.turn, everyone, view.map is None
        if content != self._content:
            self._content, self._arranged = content, None
            self.setAccessibleDescription("\n".join(words))
            self.update()
        elif outlined:
            for one, box in self.tiles():
                if one.id in outlined:
                    self.update(self.in_pixels(box))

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
