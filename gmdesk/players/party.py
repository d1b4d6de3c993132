"""The party, along the foot of the player screen."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainterPath, QTransform
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import LEFT, Brush, width_of
from gmdesk.players.strip import Strip
from gmdesk.players.tags import Badges
from gmdesk.widgets.pictures import paint_portrait
from gmdesk.widgets.theme import colors
from rules.core.summary import Meter, Tag
from rules.dice.faces import Die
from rules.views.players import Seen
from rules.words import dotted, first_few

GAP, WIDEST = 10, 420
FIGURES = 82
"""The height of a name with its meters."""
ONE_ROW_OF_TAGS, MOST_FOR_TAGS = 27, 92
TAG_SIZES = range(20, 7, -1)


def _heart() -> QPainterPath:
    path = QPainterPath(QPointF(0.5, 0.95))
    path.cubicTo(-0.45, 0.3, 0.25, -0.2, 0.5, 0.25)
    path.cubicTo(0.75, -0.2, 1.45, 0.3, 0.5, 0.95)
    return path


def _last_dice(one: Seen) -> tuple[Die, ...]:
    return next((told.dice for told in reversed(one.news) if told.dice), ())


class PartyStrip(Strip):
    def __init__(self, parent: QWidget, picture: Callable[[str], QImage | None]) -> None:
        super().__init__(parent, "The party")
        self._picture = picture
        self.badges: dict[int, Badges] = {}

    def _step(self, width: float) -> float:
        return min((width + GAP) / max(len(self.view.party), 1), WIDEST)

    def arrange(self, width: float) -> float:
        """Returns the height needed. The tiles grow for their tags, and only then do the tags shrink."""
        room = max(self._step(width) - GAP - 20, 30)
        self.badges = {one.id: self._badges(one, room) for one in self.view.party}
        tallest = max([ONE_ROW_OF_TAGS, *(badges.height for badges in self.badges.values())])
        return FIGURES + min(tallest, 2 * MOST_FOR_TAGS) + 8

    def also_arranged_by(self) -> object:
        return self.view.headline.roll

    def _badges(self, one: Seen, room: float) -> Badges:
        for size in TAG_SIZES:
            badges = Badges(self._tags(one), room, size)
            if badges.height <= MOST_FOR_TAGS:
                break
        on_the_stage = self.view.headline.roll
        if on_the_stage and on_the_stage.dice == _last_dice(one):
            # A further row would move the board's keys, to say what the stage says already.
            fewer = Badges(self._tags(one, with_dice=False), room, size)
            return fewer if 0 < fewer.height < badges.height else badges
        return badges

    def tiles(self) -> list[tuple[Seen, QRectF]]:
        party, step = self.view.party, self._step(self.room.width())
        left = (self.room.width() + GAP - step * len(party)) / 2
        return [(one, QRectF(left + at * step, 0, step - GAP, self.room.height())) for at, one in enumerate(party)]

    def _tags(self, one: Seen, with_dice: bool = True) -> list[Tag]:
        waiting = [Tag("card waiting")] if any(card.who == one.id for card in self.view.cards) else []
        dice = _last_dice(one) if with_dice else ()
        faces = first_few([str(die.face) for die in dice if die.kept], 5)
        return [*waiting, *([Tag(f"last roll {faces}")] if dice else []), *one.tags]

    def words(self) -> list[str]:
        rows = []
        for one in self.view.party:
            meters = (f"{meter.label} {meter.value} of {meter.most}" for meter in one.meters)
            rows.append(dotted(one.name, *meters, *(tag.text for tag in self._tags(one))))
        return rows

    def details(self, one: Seen) -> object:
        return one.portrait, one.meters, self.badges[one.id].placed

    def draw(self, brush: Brush) -> None:
        palette = colors()
        for one, box in self.tiles():
            if not self.is_stale(box):
                continue
            brush.plate(box, self.fill(one), 10, self.outline(one))
            inner = box.adjusted(10, 7, -10, 0)
            name = QRectF(inner.left(), inner.top(), inner.width(), 32)
            if image := self._picture(one.portrait):
                roomy = box.width() > 110 + 85 * len(one.meters)
                side = 68 if roomy else 32
                paint_portrait(brush.painter, QRectF(inner.left(), inner.top(), side, side), image, one.name)
                name.setLeft(name.left() + side + 9)
                inner.setLeft(name.left() if roomy else inner.left())
            size = 25 if width_of(one.name, 25, True) < name.width() else 20
            brush.text(name, one.name, size, palette.muted if one.out else palette.text, bold=True)
            step = (inner.width() + 7) / max(len(one.meters), 1)
            for place, meter in enumerate(one.meters):
                self._meter(brush, QRectF(inner.left() + place * step, inner.top() + 34, step - 7, 36), meter)
            self.badges[one.id].draw(brush, QPointF(box.left() + 10, FIGURES))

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
        words = (meter.label, meter.label[:3], meter.label[:1], "")
        brush.text(line, next((one for one in words if width_of(one, 14) <= line.width()), ""), 14, palette.muted)
        bar = QRectF(box.left(), box.bottom() - 9, box.width(), 7)
        brush.plate(bar, palette.line, 3.5)
        if meter.value:
            bar.setWidth(max(bar.width() * min(meter.value / max(meter.most, 1), 1), 7))
            brush.plate(bar, hue, 3.5)
