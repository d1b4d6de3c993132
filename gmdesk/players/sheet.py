"""My sheet: a character's sections in columns, on as many pages as they need."""

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QWidget

from gmdesk.players.region import RIGHT, WRAP, Brush, Region, face, width_of
from gmdesk.widgets.theme import colors
from rules.core.summary import SheetEntry
from rules.views.players import Seen
from rules.words import dotted

COLUMNS, GAP, MARGIN, TOP = 3, 30, 22, 62
NAME, TEXT, TITLE, TITLE_LINE = 21, 19, 16, 28
TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft


class _Block(Struct, frozen=True):
    """A section's title, or one of its entries."""

    column: int
    top: float
    height: float
    title: str = ""
    entry: SheetEntry | None = None


def _height(text: str, size: int, width: float, bold: bool = False) -> float:
    return face(size, bold)[1].boundingRect(QRectF(0, 0, width, 0), WRAP, text).height() if text else 0


class Sheet(Region):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "My sheet")
        self._one: Seen | None = None
        self._blocks: list[_Block] = []
        self._wide, self._page = 0.0, 0

    @property
    def pages(self) -> int:
        return self._blocks[-1].column // COLUMNS + 1 if self._blocks else 1

    def arrange(self, one: Seen | None, room: QRectF, turned: int) -> None:
        """`turned` counts the pages that were turned; after the last comes the first."""
        self._one, self._blocks = one, []
        self._wide = (room.width() - 2 * MARGIN + GAP) / COLUMNS - GAP
        most, column, top = room.height() - TOP - 12, 0, 0.0
        words = []
        for section in one.sections if one else ():
            heights = [self._head(it) + _height(self._body(it), TEXT, self._wide) + 5 for it in section.entries]
            # A short section is not split between columns.
            if most - top < TITLE_LINE + sum(heights) < most * 0.6:
                column, top = column + 1, 0
            for place, entry in enumerate(section.entries):
                title = TITLE_LINE if place == 0 else 0
                tall = min(heights[place], most - title)
                if top and top + title + tall > most:
                    column, top = column + 1, 0
                if title:
                    self._blocks.append(_Block(column, top, title, title=section.title))
                self._blocks.append(_Block(column, top + title, tall, entry=entry))
                top += title + tall
                words.append(dotted(entry.name, entry.figure, entry.text))
            top += 14
        self._page = turned % self.pages
        self.setAccessibleDescription("\n".join(words))
        self.update()

    def _fits_beside(self, entry: SheetEntry) -> bool:
        return width_of(entry.name, NAME, True) + width_of(entry.figure, TEXT) + 10 <= self._wide

    def _head(self, entry: SheetEntry) -> float:
        return _height(entry.name, NAME, self._wide, bold=True)

    def _body(self, entry: SheetEntry) -> str:
        return entry.text if self._fits_beside(entry) else dotted(entry.figure, entry.text)

    def draw(self, brush: Brush) -> None:
        if not self._one:
            return
        palette = colors()
        brush.plate(self.room, palette.panel, 14)
        heading = QRectF(MARGIN, 10, self.room.width() - 2 * MARGIN, 44)
        used = brush.text(heading, self._one.name, 32, palette.text, bold=True)
        brush.text(heading.adjusted(used + 18, 6, -130, 0), self._one.subtitle, 21, palette.muted)
        if self.pages > 1:
            brush.text(heading, f"page {self._page + 1} of {self.pages}", TEXT, palette.muted, RIGHT)
        for block in self._blocks:
            page, column = divmod(block.column, COLUMNS)
            box = QRectF(MARGIN + column * (self._wide + GAP), TOP + block.top, self._wide, block.height)
            if page == self._page and block.entry:
                self._entry(brush, box, block.entry)
            elif page == self._page:
                brush.text(box, block.title.upper(), TITLE, palette.accent_text, bold=True)

    def _entry(self, brush: Brush, box: QRectF, entry: SheetEntry) -> None:
        palette, head = colors(), self._head(entry)
        brush.wrapped(box, entry.name, NAME, palette.text, TOP_LEFT, bold=True)
        if self._fits_beside(entry):
            brush.text(QRectF(box.left(), box.top(), box.width(), head), entry.figure, TEXT, palette.text, RIGHT)
        brush.prose(box.adjusted(0, head, 0, 0), self._body(entry), TEXT, palette.muted, TOP_LEFT)
