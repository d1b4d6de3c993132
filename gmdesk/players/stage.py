"""The middle of the player screen: what has just happened, with its dice beside it."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import CENTRE, LEFT, Brush, Region, scaled
from gmdesk.widgets.dice_view import DiceView
from gmdesk.widgets.theme import colors
from rules.views.players import News, View
from rules.words import plain

LINE, MOST_EARLIER = 26, 3
LEAST_FOR_HEADLINE, LARGEST_DIE = 150, 190


class Stage(Region):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "What has just happened")
        self.dice = DiceView()
        self.dice.setParent(self)
        self._view = View()
        self._words_box = self._earlier_box = QRectF()

    def show_view(self, view: View, tumble: bool) -> None:
        if view.undone:
            # The headline is an old one then, and goes among the earlier lines.
            news = view.headline
            view = replace(
                view, headline=News(text=view.undone, earlier=tuple(filter(None, (*news.earlier, news.text))))
            )
        old, self._view = self._view, view
        roll = view.headline.roll
        if roll != old.headline.roll:
            fresh = bool(old.game and roll and roll.serial > (old.roll.serial if old.roll else 0))
            self.dice.show_dice(roll.dice if roll else (), tumble=tumble and fresh)
        self.dice.setVisible(bool(roll and roll.dice))
        news = view.headline
        self.setAccessibleDescription(plain("\n".join([news.text, news.detail, *news.earlier])))
        self.update()

    def place(self, box: QRectF, scale: float) -> None:
        super().place(box, scale)
        room = self.room.adjusted(16, 12, -16, -12)
        lines = min(
            max(int((room.height() - LEAST_FOR_HEADLINE) // LINE), 0), MOST_EARLIER, len(self._view.headline.earlier)
        )
        self._earlier_box = QRectF(room.left(), room.bottom() - lines * LINE, room.width(), lines * LINE)
        room.setBottom(self._earlier_box.top() - 6 if lines else room.bottom())
        if not self.dice.isHidden():
            tall = min(room.height(), LARGEST_DIE)
            wide = min(tall * len(self.dice.dice), room.width() * 0.36)
            dice = QRectF(room.left(), room.center().y() - tall / 2, wide, tall)
            self.dice.setGeometry(scaled(dice, scale))
            room.setLeft(dice.right() + 22)
        if room != self._words_box:
            self._words_box = room
            self.update()

    def draw(self, brush: Brush) -> None:
        palette, news = colors(), self._view.headline
        brush.plate(self.room, palette.panel, 14)
        if news.text:
            align = CENTRE if self.dice.isHidden() else LEFT
            brush.headline(self._words_box, news.text, plain(news.detail), align)
        else:
            brush.prose(self._words_box, "What happens appears here.", 26, palette.muted, CENTRE)
        box = self._earlier_box
        newest_first = news.earlier[::-1]
        for age, line in enumerate(newest_first[: round(box.height() / LINE)], 1):
            row = QRectF(box.left(), box.bottom() - age * LINE, box.width(), LINE)
            brush.text(row, plain(line)[:300], 19, palette.muted, LEFT)
