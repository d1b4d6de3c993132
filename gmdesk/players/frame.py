"""What is held up beside the game: a handout, a foe's picture, or the code for joining by phone."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import CENTRE, Brush, Region
from gmdesk.widgets.theme import colors

CAPTION = 120


class Frame(Region):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, name)
        self._picture: QImage | None = None
        self._text = ""

    @property
    def is_up(self) -> bool:
        return bool(self._picture or self._text)

    def hold_up(self, picture: QImage | None, text: str) -> None:
        if picture is not self._picture or text != self._text:
            self._picture, self._text = picture, text
            self.setAccessibleDescription(text)
            self.update()

    def draw(self, brush: Brush) -> None:
        palette, inner = colors(), self.room.adjusted(14, 14, -14, -14)
        brush.plate(self.room, palette.panel, 14)
        if not self._picture:
            brush.prose(inner.adjusted(24, 0, -24, 0), self._text, 52, palette.text, CENTRE)
        elif not self._text:
            brush.picture(inner, self._picture)
        else:
            # Only a code comes with words, and a camera needs its edges sharp.
            brush.picture(inner.adjusted(0, 0, 0, -CAPTION), self._picture, smooth=False)
            caption = QRectF(inner.left(), inner.bottom() - CAPTION + 6, inner.width(), CAPTION - 6)
            brush.prose(caption, self._text, 28, palette.text, CENTRE)
