"""The order, down the side of the player screen."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import LEFT, RIGHT, Brush, width_of
from gmdesk.players.strip import Strip
from gmdesk.players.tags import Badges
from gmdesk.widgets.theme import colors
from rules.core.summary import Tag
from rules.views.players import Seen
from rules.words import dotted

MOST_ROWS = 38
NARROW, WIDE, GAP = 280, 450, 5
SLIM, SLIM_SIZES = 205, range(18, 12, -1)
"""Beside a map."""
ONE_COLUMN_SIZES, TWO_COLUMN_SIZES = range(24, 18, -1), range(20, 7, -1)


class _Tile(Struct, frozen=True):
    one: Seen
    box: QRectF
    status: str
    badges: Badges


class OrderStrip(Strip):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "The order")
        self._tiles: list[_Tile] = []
        self._size = 24

    def listed(self) -> list[Seen]:
        """In a fight too long for the screen, those from the marker on."""
        view = self.view
        if not view.round:
            return [one for one in view.combatants if one.looks][:MOST_ROWS]
        known = {one.id: one for one in view.combatants}
        marker = view.order.index(view.turn) if view.turn and view.turn in view.order else 0
        first = min(marker, max(len(view.order) - MOST_ROWS, 0))
        return [known[who] for who in view.order[first : first + MOST_ROWS]]

    def arrange(self, height: float) -> float:
        """In the largest letters that fit, and in two columns if it must. Returns the width needed."""
        if self.view.map and any(self._flow(SLIM, 1, height, size) for size in SLIM_SIZES):
            return SLIM
        if any(self._flow(NARROW, 1, height, size) for size in ONE_COLUMN_SIZES):
            return NARROW
        for size in TWO_COLUMN_SIZES:
            if self._flow((WIDE - GAP) / 2, 2, height, size):
                break
        return WIDE

    def also_arranged_by(self) -> object:
        return self.view.map is None

    def _flow(self, width: float, columns: int, height: float, size: int) -> bool:
        """Returns whether everyone found room."""
        self._tiles, self._size = [], size
        first = 150.0 if self._shows_goal else 44.0
        column, top = 0, first
        for one in self.listed():
            status, tags = self._status(one), self._tags(one)
            if status and width_of(one.name, size, True) + width_of(status, _small(size)) + 28 > width:
                status, tags = "", [Tag(status), *tags]
            badges = Badges(tags, width - 20, _small(size))
            tall = _line(size) + badges.height + 6 if tags else _line(size)
            if top + tall > height:
                column, top = column + 1, first
            if column == columns:
                return False
            self._tiles.append(_Tile(one, QRectF(column * (width + GAP), top, width, tall), status, badges))
            top += tall + GAP
        return True

    def tiles(self) -> list[tuple[Seen, QRectF]]:
        return [(tile.one, tile.box) for tile in self._tiles]

    @property
    def _shows_goal(self) -> bool:
        return bool(self.view.goal) and not self.view.fighting

    def _heading(self) -> str:
        view = self.view
        if view.round:
            return f"Round {view.round}"
        return "Roll initiative" if view.fighting else view.time

    def _status(self, one: Seen) -> str:
        now = "done" if self.view.turn_state == "ended" else "now"
        return dotted({self.view.next: "next", self.view.turn: now}.get(one.id, ""), one.looks)

    def _tags(self, one: Seen) -> list[Tag]:
        """A character's are on the party's tiles, but for why they are out."""
        if one.side == "pc":
            return [tag for tag in one.tags[:1] if one.out]
        ally = [Tag("ally", "good")] if one.side == "ally" else []
        return ally if one.out else [*ally, *one.tags]

    def words(self) -> list[str]:
        goal = [self.view.goal] if self._shows_goal else []
        rows = (dotted(one.name, self._status(one), *(tag.text for tag in self._tags(one))) for one in self.listed())
        return [self._heading(), *goal, *rows]

    def surroundings(self) -> object:
        return self._heading(), self._shows_goal and self.view.goal, self._size

    def details(self, one: Seen) -> object:
        return self._status(one), self._tags(one)

    def draw(self, brush: Brush) -> None:
        palette, width, size = colors(), self.room.width(), self._size
        brush.prose(QRectF(2, 0, width, 36), self._heading(), 26, palette.text, LEFT, bold=True)
        if self._shows_goal:
            brush.text(QRectF(2, 40, width, 22), "THE GOAL", 15, palette.muted, bold=True)
            goal = QRectF(2, 62, width - 4, 80)
            brush.prose(goal, self.view.goal, 24, palette.accent_text, Qt.AlignmentFlag.AlignTop)
        for tile in self._tiles:
            one, box = tile.one, tile.box
            if not self.is_stale(box):
                continue
            brush.plate(box, self.fill(one), 8, self.outline(one))
            line = QRectF(box.left() + 12, box.top(), box.width() - 22, _line(size))
            brush.text(line, one.name, size, palette.muted if one.out else palette.text, LEFT, True)
            aside = palette.accent_text if one.id == self.view.turn else palette.muted
            brush.text(line, tile.status, _small(size), aside, RIGHT)
            tile.badges.draw(brush, QPointF(box.left() + 10, line.bottom() - 2))


def _small(size: int) -> int:
    return round(size * 0.82)


def _line(size: int) -> float:
    """Large letters get more air."""
    return size * 1.55 + max(size - 20, 0) * 1.8
