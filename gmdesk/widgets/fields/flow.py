"""Widgets set out like words: left to right, wrapping."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.widgets.placing import UNLIMITED, Places, WidthLayout
from gmdesk.widgets.theme import space

BREAK = None


class _Measured(Struct, frozen=True):
    part: QWidget
    width: int
    height: int | None
    """None if it depends on the width."""
    grows: bool


def _measured(part: QWidget) -> _Measured:
    least, most = part.minimumSize(), part.maximumSize()
    size = part.sizeHint().boundedTo(most).expandedTo(least)
    grows = part.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding and least.width() != most.width()
    return _Measured(part, size.width(), None if part.hasHeightForWidth() else size.height(), grows)


class FlowLayout(WidthLayout):
    def __init__(self, on: QWidget, gap: int) -> None:
        super().__init__(on)
        self._gap = gap
        self._shown: list[_Measured | None] | None = None

    def invalidate(self) -> None:
        self._shown = None
        super().invalidate()

    def _rows(self, width: int) -> list[list[_Measured]]:
        if self._shown is None:
            shown = [part for part in self.parts if part is BREAK or not part.isHidden()]
            self._shown = [BREAK if part is BREAK else _measured(part) for part in shown]
        rows: list[list[_Measured]] = [[]]
        used = 0
        for one in self._shown:
            if one is BREAK or used + one.width > width:
                rows.append([])
                used = 0
            if one:
                rows[-1].append(one)
                used += one.width + self._gap
        return [row for row in rows if row]

    def _width_of(self, row: list[_Measured]) -> int:
        return sum(one.width + self._gap for one in row) - self._gap

    def places(self, width: int) -> Places:
        places: Places = []
        top = 0
        for row in self._rows(width):
            share = (width - self._width_of(row)) // max(sum(one.grows for one in row), 1)
            sized = []
            for one in row:
                wide = min(one.width + (share if one.grows else 0), width)
                sized.append((one.part, wide, one.part.heightForWidth(wide) if one.height is None else one.height))
            left, height = 0, max(tall for _, _, tall in sized)
            for part, wide, tall in sized:
                places.append((part, QRect(left, top + (height - tall) // 2, wide, tall)))
                left += wide + self._gap
            top += height + self._gap
        return places

    def sizeHint(self) -> QSize:
        return QSize(max(map(self._width_of, self._rows(UNLIMITED)), default=0), self.heightForWidth(UNLIMITED))


class Flow(QWidget):
    """A part whose horizontal policy is Expanding takes what is left of its row."""

    def __init__(self, gap: float = 0.4) -> None:
        super().__init__()
        self._layout = FlowLayout(self, space(gap))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def set_parts(self, parts: Sequence[QWidget | None]) -> None:
        """Widgets that are no longer among them are deleted."""
        before = self._layout.parts
        if list(parts) == before:
            return
        # Otherwise the whole window would be laid out again for each part that is shown.
        self._layout.setEnabled(False)
        self._layout.parts = list(parts)
        for old in filter(None, before):
            if old not in parts:
                old.hide()
                old.setParent(None)
                old.deleteLater()
        for part in filter(None, parts):
            if part.parent() is not self:
                part.setParent(self)
                part.show()
        self._layout.setEnabled(True)
        self._layout.invalidate()
        self.updateGeometry()
