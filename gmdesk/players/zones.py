"""The strip of zones. A player drags their character along it to move."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import CENTRE, Brush, width_of
from gmdesk.players.strip import Strip
from gmdesk.widgets.theme import colors
from rules.views.players import Seen
from rules.words import dotted, listed

GAP, CAPTION, EMPTY, MOST_HEIGHT = 5, 26, 72, 104
SIZES = range(19, 7, -1)
MOST_TOKENS = 60


class ZoneStrip(Strip):
    dragged = Signal(int, int)
    """Who, and to which zone."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "The zones")
        self.boxes: dict[int, QRectF] = {}
        self._tokens: list[tuple[Seen, QRectF]] = []
        self._size = SIZES[0]
        self._held: Seen | None = None
        self._pointer: QPointF | None = None

    def _standing(self) -> dict[int, list[Seen]]:
        """By zone. Of a long stretch with nobody in it, only the ends are drawn."""
        present = (one for one in self.view.combatants if not one.absent)
        here = [one for one in present if one.side == "pc" or not one.out][:MOST_TOKENS]
        near = {one.zone + step for one in here if one.zone is not None for step in (-1, 0, 1)}
        near |= {one.number for one in self.view.zone_names}
        return {zone: [one for one in here if one.zone == zone] for zone in self.view.zones if zone in near}

    def arrange(self, width: float) -> float:
        """Returns the height needed, which is 0 where there are no zones."""
        standing, height = self._standing(), 0.0
        self.boxes, self._tokens = {}, []
        for size in SIZES if standing else ():
            if (height := self._flow(standing, width, size)) <= MOST_HEIGHT:
                break
        for box in self.boxes.values():
            box.setHeight(height)
        return height

    def _flow(self, standing: dict[int, list[Seen]], width: float, size: int) -> float:
        """Returns the height needed. It gives up once that is too much, unless there is no smaller size to try."""
        self._tokens, self._size = [], size
        wanted = {zone: sum(self._wide(one) + GAP for one in there) for zone, there in standing.items()}
        most = width / len(standing) * 0.7
        least = {zone: min(max(EMPTY, width_of(self._name(zone), 16, True) + 24), most) for zone in standing}
        spare = width + GAP - sum(least.values()) - len(standing) * GAP
        left, tall, bottom = 0.0, size * 1.6, 0.0
        for zone, there in standing.items():
            box = self.boxes[zone] = QRectF(left, 0, least[zone] + spare * wanted[zone] / sum(wanted.values()), 0)
            corner = QPointF(left + GAP, CAPTION)
            for one in there:
                wide = min(self._wide(one), box.width() - 2 * GAP)
                if corner.x() + wide > box.right() - GAP + 0.01:
                    corner = QPointF(left + GAP, corner.y() + tall + GAP)
                if bottom > MOST_HEIGHT and size != SIZES[-1]:
                    return bottom
                self._tokens.append((one, QRectF(corner.x(), corner.y(), wide, tall)))
                corner, bottom = corner + QPointF(wide + GAP, 0), max(bottom, corner.y() + tall + GAP)
            left = box.right() + GAP
        return bottom

    def _wide(self, one: Seen) -> float:
        return width_of(one.name, self._size, True) + self._size

    def tiles(self) -> list[tuple[Seen, QRectF]]:
        return self._tokens

    def _name(self, zone: int) -> str:
        return next((one.name for one in self.view.zone_names if one.number == zone), "")

    def _caption(self, zone: int) -> str:
        """How far it is from whoever acts."""
        actor, distances = self.view.find(self.actor or self.view.turn), self.view.distances
        if not actor or actor.zone is None:
            return ""
        return distances[min(abs(zone - actor.zone), len(distances) - 1)]

    def words(self) -> list[str]:
        return [
            dotted(self._name(zone) or f"Zone {zone}", self._caption(zone), listed(one.name for one in there))
            for zone, there in self._standing().items()
        ]

    def surroundings(self) -> object:
        return [(box, self._name(zone), self._caption(zone)) for zone, box in self.boxes.items()], self._size

    def _zone_under_pointer(self) -> int | None:
        return next((zone for zone, box in self.boxes.items() if self._pointer and box.contains(self._pointer)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        one = self.someone_at(event.position())
        self._held = one if one and one.pages and not self.view.showing.locked else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._pointer = event.position() / self.scale
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A tap counts on release, as picking someone can move the strip's tokens in the middle of a drag."""
        self._pointer = event.position() / self.scale
        held, zone = self._held, self._zone_under_pointer()
        self._held = self._pointer = None
        self.update()
        if held and zone is not None and zone != held.zone:
            self.dragged.emit(held.id, zone)
        elif one := self.someone_at(event.position()):
            self.tapped.emit(one.id)

    def draw(self, brush: Brush) -> None:
        palette, over = colors(), self._zone_under_pointer()
        for zone, box in self.boxes.items():
            brush.plate(box, palette.glow if zone == over else palette.panel, 10)
            caption = QRectF(box.left() + 9, 2, box.width() - 12, CAPTION - 4)
            if name := self._name(zone):
                brush.text(caption, name, 16, palette.text, bold=True)
                caption.setLeft(caption.left() + width_of(name, 16, True) + 8)
            if caption.width() >= width_of(self._caption(zone), 16) or not name:
                brush.text(caption, self._caption(zone), 16, palette.muted)
        for one, box in self._tokens:
            if self.is_stale(box):
                self._token(brush, one, box)
        if self._held and self._pointer:
            carried = QRectF(0, 0, self._wide(self._held), self._size * 1.6)
            carried.moveCenter(self._pointer)
            self._token(brush, self._held, carried)

    def _token(self, brush: Brush, one: Seen, box: QRectF) -> None:
        """Foes are square and the party's side is round, so that colour is not the only sign."""
        palette = colors()
        looks = {"foe": palette.badge("bad"), "ally": palette.badge("good")}
        ink, fill = looks.get(one.side, palette.badge("plain"))
        brush.plate(box, fill, 3 if one.side == "foe" else box.height() / 2, self.outline(one))
        brush.text(box, one.name, self._size, palette.muted if one.out else ink, CENTRE, True)
