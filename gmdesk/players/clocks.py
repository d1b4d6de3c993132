"""The progress clocks on the player screen."""

from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import LEFT, Brush, Region
from gmdesk.widgets.clock_face import paint_clock
from gmdesk.widgets.theme import colors
from rules.views.players import SeenClock

HEIGHT, GAP, LEAST_WIDTH, MOST_WIDTH, MOST_ROWS = 60, 8, 200, 380, 2


def _count(clock: SeenClock) -> str:
    return "Full" if clock.filled == clock.of else f"{clock.filled} of {clock.of}"


class ClockStrip(Region):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Progress clocks")
        self._clocks: tuple[SeenClock, ...] = ()
        self._across = 1

    def show_clocks(self, clocks: tuple[SeenClock, ...]) -> None:
        if clocks != self._clocks:
            self._clocks = clocks
            self.setAccessibleDescription("\n".join(f"{clock.name}: {_count(clock)}" for clock in clocks))
            self.update()

    def arrange(self, width: float) -> float:
        """Returns the height needed. Past two rows they grow narrower instead."""
        if not self._clocks:
            return 0
        rows = min(ceil(len(self._clocks) / max(width // LEAST_WIDTH, 1)), MOST_ROWS)
        self._across = ceil(len(self._clocks) / rows)
        return rows * (HEIGHT + GAP) - GAP

    def draw(self, brush: Brush) -> None:
        palette, step = colors(), min((self.room.width() + GAP) / self._across, MOST_WIDTH)
        for place, clock in enumerate(self._clocks):
            row, column = divmod(place, self._across)
            tile = QRectF(column * step, row * (HEIGHT + GAP), step - GAP, HEIGHT)
            brush.plate(tile, palette.panel, 12)
            side = min(HEIGHT - 12, tile.width())
            paint_clock(brush.painter, QRectF(tile.left() + 8, tile.top() + 6, side, side), clock.filled, clock.of)
            words = tile.adjusted(HEIGHT + 6, 6, -8, -HEIGHT / 2 + 2)
            brush.text(words, clock.name, 21, palette.text, LEFT, bold=True)
            brush.text(words.translated(0, 24), _count(clock), 18, palette.muted, LEFT)
