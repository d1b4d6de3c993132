"""Widgets set out like words: left to right, wrapping."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.widgets.theme import space

BREAK = None


def _grows(part: QWidget) -> bool:
    expands = part.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding
    return expands and part.minimumWidth() != part.maximumWidth()


class Flow(QWidget):
    """A part whose horizontal policy is Expanding takes what is left of its row."""

    def __init__(self, gap: float = 0.4) -> None:
        super().__init__()
        self._parts: Sequence[QWidget | None] = ()
        self._gap = gap
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_parts(self, parts: Sequence[QWidget | None]) -> None:
        """Widgets that are no longer among them are deleted."""
        for old in self._parts:
            if old and old not in parts:
                old.hide()
                old.setParent(None)
                old.deleteLater()
        self._parts = parts
        for part in filter(None, parts):
            if part.parent() is not self:
                part.setParent(self)
                part.show()
        self.arrange()

    def _rows(self, width: int) -> list[list[tuple[QWidget, QSize]]]:
        rows: list[list[tuple[QWidget, QSize]]] = [[]]
        used = 0
        for part in self._parts:
            if part and part.isHidden():
                continue
            size = part.sizeHint().boundedTo(part.maximumSize()).expandedTo(part.minimumSize()) if part else QSize()
            if rows[-1] and (part is BREAK or used + size.width() > width):
                rows.append([])
                used = 0
            if part:
                rows[-1].append((part, size))
                used += size.width() + space(self._gap)
        return [row for row in rows if row]

    def arrange(self) -> None:
        if not self.isVisible():
            return
        top, gap = 0, space(self._gap)
        for row in self._rows(self.width()):
            spare = self.width() - sum(size.width() + gap for _, size in row) + gap
            growing = [part for part, _ in row if _grows(part)]
            placed = []
            for part, size in row:
                width = min(size.width() + (spare // len(growing) if part in growing else 0), self.width())
                placed.append((part, width, part.heightForWidth(width) if part.hasHeightForWidth() else size.height()))
            left, height = 0, max(tall for _, _, tall in placed)
            for part, width, tall in placed:
                part.setGeometry(left, top + (height - tall) // 2, width, tall)
                left += width + gap
            top += height + gap
        self.setFixedHeight(max(top - gap, 0))

    def sizeHint(self) -> QSize:
        widths = (
            sum(size.width() + space(self._gap) for _, size in row) - space(self._gap) for row in self._rows(10_000)
        )
        return QSize(max(widths, default=0), self.height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.arrange()
        return super().event(event)
