"""The progress clocks, in the notebook and beside the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.clock_face import paint_clock
from gmdesk.widgets.fields.form_view import chain
from gmdesk.widgets.parts import Box, Elided, button, column, menu_button, row
from gmdesk.widgets.theme import em, space
from rules.campaign.notebook.progress import Progress, standing
from rules.core.notebook import ProgressClock
from rules.views import notebook_forms


def ask_for_clock(desk: Desk, near: QWidget, old: ProgressClock | None = None) -> None:
    title = old.name if old else "A new progress clock"
    Popover(desk, near, title, lambda form: notebook_forms.clock(form, desk.scene(), old), "Save" if old else "Start")


class _Face(QWidget):
    def __init__(self, clock: ProgressClock, size: float) -> None:
        super().__init__()
        self.clock, self._size = clock, size
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(em(self._size), em(self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_clock(painter, QRectF(self.rect()), self.clock.filled, self.clock.of)


class ClockRow(Box):
    def __init__(self, desk: Desk, clock: ProgressClock, size: float, role: str) -> None:
        super().__init__(role)
        self._desk = desk
        self.face, self._name, self._count = _Face(clock, size), Elided(), Elided("", "small")
        self.more = button("+", partial(self._fill, 1))
        entries: dict[str, Callable[[], object]] = {
            "Empty a segment": partial(self._fill, -1),
            "Change…": lambda: ask_for_clock(desk, self, self.face.clock),
        }
        self.change = menu_button("…", entries, "quiet")
        words = column(self._name, self._count)
        words.setSpacing(0)
        box = row(self.face, words, self.change, self.more, on=self, margin=0.45)
        box.setSpacing(space(0.45))
        box.setStretch(1, 1)
        box.setAlignment(words, Qt.AlignmentFlag.AlignVCenter)

    def show_clock(self, clock: ProgressClock) -> None:
        self.face.clock = clock
        self._name.setText(clock.name)
        self._count.setText(standing(clock))
        self.setAccessibleName(f"{clock.name}, {self._count.text()}")
        for shown, does in ((self.more, "Fill a segment of"), (self.change, "Change")):
            shown.setAccessibleName(f"{does} {clock.name}")
        self.face.updateGeometry()
        self.face.update()

    def _fill(self, by: int) -> None:
        clock = self.face.clock
        if 0 <= clock.filled + by <= clock.of:
            self._desk.do(Progress(clock=clock.name, by=by))


class Clocks(QWidget):
    """A row for each clock. The rows are kept, so that a button stays under the pointer and keeps the keyboard."""

    def __init__(self, desk: Desk, size: float, role: str = "card") -> None:
        """`size` is that of a face, in lines of text, and `role` that of a row's `Box`."""
        super().__init__()
        self._desk, self._size, self._role = desk, size, role
        self._shown: tuple[object, ...] = ()
        self.rows: list[ClockRow] = []
        self._box = column(on=self)
        self._box.setSpacing(space(0.25))
        self.setAccessibleName("Progress clocks")
        desk.changed.connect(self._refresh)
        desk.restyled.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        clocks = self._desk.table.progress
        if (clocks, em()) == self._shown:
            return
        self._shown = clocks, em()
        for clock in clocks[len(self.rows) :]:
            self.rows.append(ClockRow(self._desk, clock, self._size, self._role))
            self._box.addWidget(self.rows[-1])
            chain([self, *(stop for one in self.rows for stop in (one.change, one.more))])
        for place, one in enumerate(self.rows):
            if place < len(clocks):
                one.show_clock(clocks[place])
            one.setVisible(place < len(clocks))
