"""Rows of large keys, for a finger, a mouse or a number pad."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gmdesk.players.region import CENTRE, LEFT, Brush, Region, scaled, width_of
from gmdesk.widgets.theme import colors

TEXT, HEIGHT, GAP, MARGIN = 20, 42, 7, 12
CARD_HEIGHT, REMARK_HEIGHT, LEAST_LABEL, LEAST_CARD = 68, 28, 240, 135
Look = Literal["plain", "chosen", "primary", "card", "chosen card", "label", "title", "advice", "refusal"]


class Key(Struct, frozen=True):
    text: str
    look: Look = "label"
    press: Callable[[], object] | None = None
    name: str = ""
    """What stays the same when its text changes."""
    once: bool = False
    """A double click presses it only once. The second press would roll again, or end the next player's turn."""
    at_the_end: bool = False
    off: bool = False
    """It is drawn faint, and its press does nothing."""
    brief: str = ""
    """For a card that has no room for its text."""


class Pad(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.key, self.scale, self.lit = Key(""), 1.0, False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda: self.key.press and self.key.press())

    def become(self, key: Key, scale: float, lit: bool) -> None:
        if (key.text, key.look, key.off, scale, lit) != (
            self.key.text,
            self.key.look,
            self.key.off,
            self.scale,
            self.lit,
        ):
            self.setText(key.text.replace("&", "&&"))
            self.setAccessibleName(key.text)
            self.update()
        self.key, self.scale, self.lit = key, scale, lit

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.key.once:
            super().mouseDoubleClickEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, look, text = colors(), self.key.look, self.key.text
        box = QRectF(0, 0, self.width() / self.scale, self.height() / self.scale)
        with QPainter(self) as painter:
            brush = Brush(painter, self.scale)
            if not self.key.press:
                inks = {"refusal": palette.bad, "advice": palette.accent_text, "title": palette.text}
                brush.prose(box, text, TEXT, inks.get(look, palette.muted), LEFT, bold=look == "title")
                return
            painter.setOpacity(0.45 if self.key.off else 1)
            chosen, primary = look.startswith("chosen"), look == "primary"
            fill = palette.glow if chosen or look == "card" else palette.button
            outline = palette.accent_text if chosen else ""
            if primary:
                fill = palette.accent
            if self.lit:
                outline = palette.text
            brush.plate(box, palette.hover if self.isDown() else fill, 9, outline)
            ink = palette.on_accent if primary and not self.isDown() else palette.text
            if look.endswith("card"):
                brush.prose(box.adjusted(10, 4, -10, -4), text, 26, ink, CENTRE, chosen)
            elif width_of(text, TEXT, primary) > box.width() - 8:
                # Its end names the target or the cost.
                brush.prose(box.adjusted(4, 0, -4, 0), text, TEXT, ink, CENTRE, primary)
            else:
                brush.text(box.adjusted(4, 0, -4, 0), text, TEXT, ink, CENTRE, primary)


class Board(Region):
    """The pads are kept and given new keys, as making widgets is slow."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "What you can do")
        self.pads: list[Pad] = []
        self._placed: list[tuple[Key, QRectF]] = []
        self._shrink = 1.0
        self._lit = ""

    def arrange(self, rows: list[list[Key]], width: float, most: float) -> float:
        """Returns the height needed. The keys shrink until that is at most `most`."""
        self._shrink, rows = 1.0, [part for row in rows for part in _fitted(row, width - 2 * MARGIN)]
        while (height := self._flow(rows, width / self._shrink) * self._shrink) > most and self._shrink > 0.3:
            self._shrink *= 0.92
        return height if self._placed else 0

    def _flow(self, rows: list[list[Key]], width: float) -> float:
        self._placed, top, room = [], float(MARGIN), width - 2 * MARGIN
        for keys in filter(None, ([key for key in row if key.text] for row in rows)):
            left, height = 0.0, _height(keys, room)
            kept = _width(keys[-1]) + GAP if keys[-1].at_the_end else 0
            for key in keys:
                if left and not key.press:
                    left += GAP
                wide = min(_width(key), room)
                if height == CARD_HEIGHT:
                    wide = (room + GAP) / len(keys) - GAP - 0.01
                elif not key.press and room - kept - left > LEAST_LABEL:
                    wide = min(wide, room - kept - left - 0.01)
                if left and left + wide > room:
                    left, top = 0, top + height + GAP
                if key.at_the_end:
                    left = room - wide
                self._placed.append((key, QRectF(MARGIN + left, top, wide, height)))
                left += wide + GAP
            top += height + GAP
        return top - GAP + MARGIN

    def place(self, box: QRectF, scale: float) -> None:
        super().place(box, scale)
        scale *= self._shrink
        self.pads += [Pad(self) for _ in range(len(self._placed) - len(self.pads))]
        if self._lit not in map(_name, self._keys()):
            self._lit = ""
        for pad, (key, rect) in zip(self.pads, self._placed, strict=False):
            pad.become(key, scale, bool(key.press) and _name(key) == self._lit)
            pad.setGeometry(scaled(rect, scale))
            pad.show()
        for pad in self.pads[len(self._placed) :]:
            pad.become(Key(""), scale, False)
            pad.hide()

    def _keys(self) -> list[Key]:
        return [key for key, _ in self._placed if key.press]

    def _usual(self) -> Key | None:
        return next((key for key in self._keys() if key.look == "primary"), None)

    def step(self, steps: int) -> None:
        """Light the next key, or the one before. From none, that is counted from the main one."""
        if names := [_name(key) for key in self._keys()]:
            usual = self._usual()
            here = self._lit or (_name(usual) if usual else "")
            self.light(names[(names.index(here) + steps) % len(names)] if here else names[min(steps, 0)])

    def light(self, name: str = "") -> None:
        self._lit = name
        for pad in self.pads:
            pad.become(pad.key, pad.scale, bool(name and pad.key.press) and _name(pad.key) == name)

    def press_lit(self) -> None:
        key = next((key for key in self._keys() if _name(key) == self._lit), self._usual())
        if key and key.press:
            self.light()
            key.press()

    def draw(self, brush: Brush) -> None:
        brush.plate(self.room, colors().panel, 14)


def _fitted(row: list[Key], room: float) -> list[list[Key]]:
    """Cards that would be too narrow to read become names, with the open one's text beneath."""
    if not (row and row[0].look.endswith("card")) or room / len(row) >= LEAST_CARD:
        return [row]
    names = [replace(key, text=key.brief, look="chosen" if key.look == "chosen card" else "plain") for key in row]
    return [names, [Key(key.text, "title") for key in row if key.look == "chosen card"]]


def _height(keys: list[Key], room: float) -> float:
    if keys[0].look.endswith("card"):
        return CARD_HEIGHT
    if len(keys) > 1 or keys[0].press:
        return HEIGHT
    return REMARK_HEIGHT if _width(keys[0]) <= room else 2 * REMARK_HEIGHT


def _width(key: Key) -> float:
    if not key.press:
        return width_of(key.text, TEXT, key.look == "title") + 6
    # A key that sends keeps its width whether or not it is the main one, so that nothing moves under a finger.
    if key.once or key.look == "primary":
        return width_of(key.text, TEXT, True) + 56
    return max(width_of(key.text, TEXT) + 28, HEIGHT)


def _name(key: Key) -> str:
    return key.name or key.text
