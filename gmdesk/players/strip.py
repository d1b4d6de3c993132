"""What the order, the party and the zones have in common."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import Region
from gmdesk.widgets.theme import LIGHT, colors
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
        self._painted: tuple[object, dict[int, object]] = None, {}
        """What the whole was last drawn from, and each tile."""

    def tiles(self) -> list[tuple[Seen, QRectF]]:
        raise NotImplementedError

    def words(self) -> list[str]:
        raise NotImplementedError

    def also_arranged_by(self) -> object:
        """What the tiles are laid out from, apart from its words and who is there."""
        return None

    def surroundings(self) -> object:
        """What is drawn from, apart from the tiles."""
        return None

    def details(self, one: Seen) -> object:
        """What a tile is drawn from, apart from its name and its colours."""
        return None

    def arrange(self, room: float) -> float:
        raise NotImplementedError

    def fit(self, room: float) -> float:
        """As `arrange`, which is slow in a crowd, but only if the content or the room has changed."""
        if not self._arranged or self._arranged[0] != room:
            self._arranged = room, self.arrange(room)
        return self._arranged[1]

    def show_view(self, view: View, actor: int, target: int) -> None:
        self.view, self.actor, self.target = view, actor, target
        words = self.words()
        everyone = [(one.id, one.side, one.out, one.tags, one.portrait) for one in view.combatants]
        content = words, view.turn, everyone, self.also_arranged_by()
        if content != self._content:
            self._content, self._arranged = content, None
            self.setAccessibleDescription("\n".join(words))

    def place(self, box: QRectF, scale: float) -> None:
        """Only the tiles that have changed are painted again, unless any has moved."""
        super().place(box, scale)
        tiles, (old_whole, old_tiles) = self.tiles(), self._painted
        whole = self.surroundings(), [(one.id, tile) for one, tile in tiles]
        looks: dict[int, object] = {
            one.id: (one.name, one.side, one.out, self.fill(one), self.outline(one), self.details(one))
            for one, _ in tiles
        }
        self._painted = whole, looks
        if whole != old_whole:
            self.update()
            return
        for one, tile in tiles:
            if looks[one.id] != old_tiles[one.id]:
                self.update(self.in_pixels(tile))

    def fill(self, one: Seen) -> str:
        if one.id == self.view.turn:
            return colors().glow
        if one.out:
            return colors().window
        # Those who stand are on the lighter colour, in either theme.
        return colors().panel if colors() is LIGHT else colors().card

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
