"""The middle of the player screen: the latest roll and the last few lines, or a handout."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import CENTRE, Brush, Region, face
from gmdesk.widgets.dice_view import DiceView
from gmdesk.widgets.theme import colors
from rules.views.players import View
from rules.words import plain

ROLL_SHARE = 0.58


class Stage(Region):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "The latest roll")
        self.dice = DiceView()
        self.dice.setParent(self)
        self._view = View()
        self._handout: QImage | None = None

    def show_view(self, view: View, handout: QImage | None, tumble: bool) -> None:
        old, self._view, self._handout = self._view, view, handout
        roll = view.roll
        if roll != old.roll:
            fresh = bool(old.game and roll and roll.serial > (old.roll.serial if old.roll else 0))
            self.dice.show_dice(roll.dice if roll else (), tumble=tumble and fresh)
        self.dice.setVisible(not (handout or view.showing.text))
        said = [roll.title, roll.meaning, roll.detail] if roll else []
        self.setAccessibleDescription("\n".join([view.showing.text, *said, *(plain(text) for text, _ in view.log)]))
        self.update()

    def _boxes(self) -> tuple[QRectF, QRectF, QRectF]:
        """For the title, the dice and the meaning: one above the other if there is height for it."""
        room = self.room.adjusted(18, 12, -self.room.width() * (1 - ROLL_SHARE) - 10, -12)
        title = QRectF(room.left(), room.top(), room.width(), 40)
        room.setTop(title.bottom() + 4)
        if room.height() > 190:
            return title, room.adjusted(0, 0, 0, -88), room.adjusted(0, room.height() - 86, 0, 0)
        return title, room.adjusted(0, 0, -room.width() * 0.52, 0), room.adjusted(room.width() * 0.5, 0, 0, 0)

    def place(self, box: QRectF, scale: float) -> None:
        super().place(box, scale)
        dice = self._boxes()[1]
        self.dice.setGeometry(QRectF(dice.topLeft() * scale, dice.size() * scale).toRect())

    def draw(self, brush: Brush) -> None:
        palette, view = colors(), self._view
        brush.plate(self.room, palette.panel, 14)
        inner = self.room.adjusted(18, 14, -18, -14)
        if self._handout:
            shown = QRectF(
                inner.topLeft(), QSizeF(self._handout.size()).scaled(inner.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            shown.moveCenter(inner.center())
            brush.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            brush.painter.drawImage(shown, self._handout)
            return
        if view.showing.text:
            brush.prose(inner.adjusted(30, 0, -30, 0), view.showing.text, 52, palette.text, CENTRE)
            return
        title, dice, meaning = self._boxes()
        if roll := view.roll:
            brush.prose(title, roll.title, 27, palette.text, CENTRE)
            word = meaning.adjusted(0, 0, 0, -30 if roll.detail else 0)
            brush.prose(word, roll.meaning, 48, palette.ink(roll.tone), CENTRE, bold=True)
            brush.text(meaning.adjusted(0, word.height(), 0, 0), roll.detail, 22, palette.muted, CENTRE)
        else:
            brush.prose(title.united(meaning).united(dice), "Rolls appear here.", 26, palette.muted, CENTRE)
        self._lines(brush, inner.adjusted(self.room.width() * ROLL_SHARE - 10, 0, 0, 0))

    def _lines(self, brush: Brush, room: QRectF) -> None:
        """As many as fit, the newest last and brightest."""
        palette, flags, bottom = colors(), Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop, room.bottom()
        for age, (marked, _) in enumerate(reversed(self._view.log)):
            text = plain(marked)[:300]
            height = face(20)[1].boundingRect(room, flags | Qt.TextFlag.TextWordWrap, text).height()
            if age and bottom - height < room.top():
                return
            top = max(bottom - height, room.top())
            brush.prose(
                QRectF(room.left(), top, room.width(), bottom - top),
                text,
                20,
                palette.muted if age else palette.text,
                flags,
            )
            bottom = top - 7
