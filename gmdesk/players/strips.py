"""The order down the side of the player screen, and the party along its foot."""

import math
from collections.abc import Callable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainterPath, QTransform
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import LEFT, RIGHT, Brush, Region, width_of
from gmdesk.widgets.pictures import paint_portrait
from gmdesk.widgets.theme import colors
from rules.core.summary import Meter
from rules.views.players import Seen, View
from rules.words import dotted

ONE_COLUMN, MOST_ROWS = 14, 38


class Strip(Region):
    """Tiles, each for someone who can be tapped."""

    tapped = Signal(int)

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, name)
        self.view, self.chosen = View(), 0
        self._look: object = None

    def tiles(self) -> Iterator[tuple[Seen, QRectF]]:
        raise NotImplementedError

    def words(self) -> list[str]:
        raise NotImplementedError

    def show_view(self, view: View, chosen: int) -> None:
        self.view, self.chosen = view, chosen
        words = self.words()
        if (look := (words, chosen, view.turn, [one.portrait for one in view.party])) != self._look:
            self._look = look
            self.setAccessibleDescription("\n".join(words))
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for one, box in list(self.tiles()):
            if box.contains(event.position() / self.scale):
                self.tapped.emit(one.id)


class OrderStrip(Strip):
    def listed(self) -> list[Seen]:
        """In a fight too long for the screen, those from the marker on."""
        view = self.view
        if not view.round:
            return [one for one in view.combatants if one.looks][:MOST_ROWS]
        known = {one.id: one for one in view.combatants}
        first = min(
            view.order.index(view.turn) if view.turn and view.turn in view.order else 0,
            max(len(view.order) - MOST_ROWS, 0),
        )
        return [known[who] for who in view.order[first : first + MOST_ROWS]]

    @property
    def columns(self) -> int:
        room = ONE_COLUMN - 3 if self._shows_goal else ONE_COLUMN
        return 2 if len(self.listed()) > room else 1

    @property
    def _shows_goal(self) -> bool:
        return bool(self.view.goal) and not self.view.fighting

    @property
    def _top(self) -> float:
        return 150 if self._shows_goal else 44

    def tiles(self) -> Iterator[tuple[Seen, QRectF]]:
        listed, columns = self.listed(), self.columns
        rows = max(math.ceil(len(listed) / columns), 1)
        step, across = min((self.room.height() - self._top) / rows, 58), (self.room.width() + 6) / columns
        for place, one in enumerate(listed):
            yield one, QRectF(place // rows * across, self._top + place % rows * step, across - 6, step * 0.88)

    def _heading(self) -> str:
        view = self.view
        if view.round:
            return f"Round {view.round}"
        return "Roll initiative" if view.fighting else view.time

    def _status(self, one: Seen) -> str:
        turn = {self.view.next: "next", self.view.turn: "now"}.get(one.id, "")
        return dotted(turn, one.looks, *(tag.text for tag in one.tags if one.looks or (one.out and tag.tone == "bad")))

    def words(self) -> list[str]:
        goal = [self.view.goal] if self._shows_goal else []
        return [self._heading(), *goal, *(dotted(one.name, self._status(one)) for one in self.listed())]

    def draw(self, brush: Brush) -> None:
        palette, width = colors(), self.room.width()
        brush.text(QRectF(2, 0, width, 36), self._heading(), 26, palette.text, bold=True)
        if self._shows_goal:
            brush.text(QRectF(2, 40, width, 22), "THE GOAL", 15, palette.muted, bold=True)
            brush.prose(
                QRectF(2, 62, width - 4, 80), self.view.goal, 24, palette.accent_text, Qt.AlignmentFlag.AlignTop
            )
        for one, box in self.tiles():
            active, size = one.id == self.view.turn, min(box.height() * 0.66, 24 if self.columns == 1 else 20)
            outline = palette.muted if one.id == self.chosen else ""
            if active:
                outline = palette.accent_text
            brush.plate(box, _tile_color(one, active), 8, outline)
            line, status, small = box.adjusted(12, 0, -10, 0), self._status(one), round(size * 0.78)
            ink, aside = palette.muted if one.out else palette.text, palette.accent_text if active else palette.muted
            if box.height() > 44 and width_of(one.name, size, True) + width_of(status, small) + 10 > line.width():
                brush.text(line.adjusted(0, 2, 0, -box.height() * 0.42), one.name, 22, ink, LEFT, True)
                brush.text(line.adjusted(0, box.height() * 0.55, 0, -2), status, 16, aside)
                continue
            kept = min(width_of(status, small), line.width() * 0.45) + 6
            used = brush.text(line.adjusted(0, 0, -kept, 0), one.name, size, ink, LEFT, True)
            brush.text(line.adjusted(used + 6, 0, 0, 0), status, small, aside, RIGHT)


def _tile_color(one: Seen, active: bool) -> str:
    if active:
        return colors().glow
    return colors().panel if one.out else colors().card


def _heart() -> QPainterPath:
    path = QPainterPath(QPointF(0.5, 0.95))
    path.cubicTo(-0.45, 0.3, 0.25, -0.2, 0.5, 0.25)
    path.cubicTo(0.75, -0.2, 1.45, 0.3, 0.5, 0.95)
    return path


class PartyStrip(Strip):
    def __init__(self, parent: QWidget, picture: Callable[[str], QImage | None]) -> None:
        super().__init__(parent, "The party")
        self._picture = picture

    def tiles(self) -> Iterator[tuple[Seen, QRectF]]:
        party = self.view.party
        step = min((self.room.width() + 10) / max(len(party), 1), 420)
        left = (self.room.width() + 10 - step * len(party)) / 2
        for place, one in enumerate(party):
            yield one, QRectF(left + place * step, 0, step - 10, self.room.height())

    def _status(self, one: Seen) -> str:
        waiting = any(card.who == one.id for card in self.view.cards)
        return dotted("card waiting" if waiting else "", *(tag.text for tag in one.tags))

    def words(self) -> list[str]:
        return [
            dotted(
                one.name, *(f"{meter.label} {meter.value} of {meter.most}" for meter in one.meters), self._status(one)
            )
            for one in self.view.party
        ]

    def draw(self, brush: Brush) -> None:
        palette = colors()
        for one, box in self.tiles():
            active, roomy = one.id == self.view.turn, box.width() > 130 + 85 * len(one.meters)
            outline = palette.accent_text if one.id == self.chosen else ""
            brush.plate(box, _tile_color(one, active), 10, outline)
            inner = box.adjusted(10, 9, -10, -7)
            name = QRectF(inner.left(), inner.top(), inner.width(), 32)
            if image := self._picture(one.portrait):
                side = inner.height() - 2 if roomy else 32
                paint_portrait(brush.painter, QRectF(inner.left(), inner.top(), side, side), image, one.name)
                name.setLeft(name.left() + side + 9)
                inner.setLeft(name.left() if roomy else inner.left())
            size = 25 if width_of(one.name, 25, True) < name.width() else 20
            brush.text(name, one.name, size, palette.muted if one.out else palette.text, bold=True)
            step = (inner.width() + 7) / max(len(one.meters), 1)
            for place, meter in enumerate(one.meters):
                self._meter(brush, QRectF(inner.left() + place * step, inner.top() + 35, step - 7, 36), meter)
            ink = palette.bad if any(tag.tone == "bad" for tag in one.tags) else palette.mark
            brush.text(QRectF(inner.left(), inner.bottom() - 21, inner.width(), 21), self._status(one), 17, ink)

    def _meter(self, brush: Brush, box: QRectF, meter: Meter) -> None:
        palette = colors()
        hue = palette.meters[meter.hue]
        if meter.counted and meter.value <= meter.most <= box.width() / 15 and meter.most:
            step = min(box.width() / meter.most, 30)
            for point in range(meter.most):
                heart = (
                    QTransform()
                    .translate(box.left() + point * step, box.center().y() - step / 2)
                    .scale(step * 0.92, step * 0.92)
                )
                brush.painter.fillPath(heart.map(_heart()), QColor(hue if point < meter.value else palette.line))
            return
        line = box.adjusted(0, 0, 0, -11)
        line.setLeft(line.left() + brush.text(line, str(meter.value), 22, palette.text, LEFT, True) + 4)
        words = (meter.label, meter.label[:1], "")
        brush.text(line, next((one for one in words if width_of(one, 14) <= line.width()), ""), 14, palette.muted)
        bar = QRectF(box.left(), box.bottom() - 9, box.width(), 7)
        brush.plate(bar, palette.line, 3.5)
        if meter.value:
            bar.setWidth(max(bar.width() * min(meter.value / max(meter.most, 1), 1), 7))
            brush.plate(bar, hue, 3.5)
