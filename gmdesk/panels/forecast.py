"""The forecast of a fight, worked out off the GUI thread while it is in view."""

import atexit
import threading
import time
from collections.abc import Sequence

from PySide6.QtCore import QAbstractEventDispatcher, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QBrush, QColor, QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.model.forecast import TOO_LARGE, Fights, figures, time_limit
from gmdesk.model.forecast_workers import Workers
from gmdesk.panels.desk import Desk
from gmdesk.widgets.parts import STRETCH, Box, Elided, button, column, label, row
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, em, font
from rules.core.table import Foe
from rules.refusal import Refusal
from rules.views.forecast import Forecast
from rules.views.trial_fight import End
from rules.words import Tone, counted

FIRST_FIGHTS = 40
_TONES: dict[str, Tone] = {"easy": "good", "fair": "plain", "hard": "accent", "deadly": "bad"}
_WORKERS = Workers()
"""They start with the first forecast, and wait for the next."""
atexit.register(_WORKERS.stop)


class Run(threading.Thread):
    """It touches no Qt object; the view looks at `latest` from time to time."""

    def __init__(self, fights: Fights, gui_idle: threading.Event) -> None:
        super().__init__(daemon=True)
        self.fights, self._gui_idle = fights, gui_idle
        self._reported_at = time.monotonic()
        self.cancelled = False
        self.latest: Forecast | None = None
        self.fault: Exception | None = None

    def run(self) -> None:
        try:
            self._play()
        except Exception as error:
            # The view raises it again on the GUI thread, where faults are logged and shown.
            self.fault = error

    def _play(self) -> None:
        time_is_up = time_limit()

        def give_up() -> bool:
            # Python runs one thread at a time, so stand back while the window is busy.
            self._gui_idle.wait(0.004)
            return self.cancelled or time_is_up()

        self.fights.play(give_up, self._after_each, _WORKERS)
        if self.fights.played:
            self.latest = self.fights.so_far()

    def _after_each(self) -> None:
        is_first = not self.latest and self.fights.played >= FIRST_FIGHTS
        if is_first or time.monotonic() - self._reported_at > 0.2:
            self.latest, self._reported_at = self.fights.so_far(), time.monotonic()


class Chart(QWidget):
    """How the fights ended, by round. Losses are hatched as well as red."""

    def __init__(self) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self.setAccessibleName("Fights won and lost, by the round in which they ended")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(em(4))
        self.setMaximumHeight(em(7))

    def sizeHint(self) -> QSize:
        return QSize(em(12), em(5.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.forecast:
            return
        palette, ends = colors(), self.forecast.ends
        fills: dict[End, str] = {"won": palette.meters[1], "lost": palette.meters[0], "undecided": palette.muted}
        rounds = range(1, max(8, *(length for length, _ in ends)) + 1)
        tallest = max(sum(ends.get((length, end), 0) for end in fills) for length in rounds)
        floor, step = self.height() - em(1.1), self.width() / len(rounds)
        with QPainter(self) as painter:
            painter.setFont(font(0.82))
            painter.setPen(QColor(palette.muted))
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(palette.line))
            for length in rounds:
                left, top = (length - 1) * step, float(floor)
                for end, fill in fills.items():
                    height = ends.get((length, end), 0) / tallest * floor
                    top -= height
                    bar = QRectF(left + 0.5, top, max(step - 1.5, 1), height)
                    painter.fillRect(bar, QColor(fill))
                    if end == "lost":
                        painter.fillRect(bar, QBrush(QColor(palette.panel), Qt.BrushStyle.BDiagPattern))
                if length % next(every for every in (1, 2, 5, 10) if every * step > em(1.3) or every == 10) == 0:
                    box = QRectF(min(left + step / 2 - em(0.6), self.width() - em(1.2)), floor + 1, em(1.2), em(1.1))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(length))


class ForecastView(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("card", "Forecast")
        self._desk = desk
        self._foes: Sequence[Foe] | None = None
        self._run: Run | None = None
        self._gui_idle = threading.Event()
        self.result: Forecast | None = None
        self._complete = False
        self.word, self.figures, self.status = label("", "title"), label(wrap=True), label("", "muted", wrap=True)
        for rich in (self.word, self.figures):
            rich.setTextFormat(Qt.TextFormat.RichText)
        self.stop = button("Stop", self._toggle, "quiet")
        self.chart, self._legend = Chart(), Elided("By round: won, and lost (hatched)", "caption")
        self.heading = row(Elided("FORECAST", "caption"), self.word, STRETCH, self.stop)
        column(self.heading, self.figures, self.chart, self._legend, self.status, STRETCH, on=self, margin=0.7)
        self._poll = QTimer(self, interval=20)
        self._poll.timeout.connect(self._collect)
        self._listening = False
        desk.changed.connect(self.restart)
        desk.restyled.connect(self._show)
        self._show()

    def set_foes(self, foes: Sequence[Foe] | None) -> None:
        """One record for each copy, or None for the foes now on the table."""
        if foes != self._foes:
            self._foes = foes
            self.restart()

    def restart(self) -> None:
        if not self.isVisible():
            return
        self.cancel()
        self.result, self._complete = None, False
        try:
            self._run = Run(Fights(self._desk.game, self._desk.table, self._foes), self._gui_idle)
        except Refusal as refusal:
            self._show()
            self.status.setText(str(refusal))
            self.stop.hide()
            return
        self._listen(True)
        self._run.start()
        self._poll.start()
        self.status.setText("Playing it out…")
        self.stop.setText("Stop")
        self.stop.show()

    def cancel(self) -> None:
        if self._run:
            self._run.cancelled = True
        self._run = None
        self._poll.stop()
        self._listen(False)

    def _listen(self, wanted: bool) -> None:
        dispatcher = QAbstractEventDispatcher.instance()
        if dispatcher and wanted != self._listening:
            self._listening = wanted
            for signal, slot in ((dispatcher.aboutToBlock, self._rested), (dispatcher.awake, self._woken)):
                if wanted:
                    signal.connect(slot)
                else:
                    signal.disconnect(slot)

    def _rested(self) -> None:
        self._gui_idle.set()

    def _woken(self) -> None:
        self._gui_idle.clear()

    def _toggle(self) -> None:
        if self._run:
            self.cancel()
            self._show()
        else:
            self.restart()

    def _collect(self) -> None:
        if self._run:
            finished, latest, fault = not self._run.is_alive(), self._run.latest, self._run.fault
            if finished:
                self._complete = self._run.fights.complete
                self.cancel()
            if finished or latest is not self.result:
                self.result = latest
                self._show()
            if finished and fault:
                raise fault
            if finished and not latest:
                self.status.setText(TOO_LARGE)

    def _show(self) -> None:
        result, palette = self.result, colors()
        self.chart.forecast = result
        self.chart.update()
        for part in (self.word, self.figures, self.chart, self._legend):
            part.setVisible(result is not None)
        self.stop.setText("Stop" if self._run else "Run again")
        self.stop.setVisible(not self._complete)
        self.status.setText("" if self._run else "Stopped.")
        if result:
            self.word.setText(
                f'<span style="color:{palette.ink(_TONES[result.word])}">{result.word.capitalize()}</span>'
            )
            rows = "".join(
                f'<tr><td>{html(name)}</td><td align="right"><b>{html(value)}</b></td>'
                f'<td width="{em(2.3)}" align="right" style="color:{palette.muted}">{margin}</td></tr>'
                for name, value, margin in figures(result)
            )
            self.figures.setText(f'<table width="100%" cellspacing="1">{rows}</table>')
            so_far = " so far" if self._run else ""
            self.status.setText(f"{counted(result.fights, 'fight')}{so_far}, with plain attacks.")

    def showEvent(self, event: QShowEvent) -> None:
        self.restart()

    def hideEvent(self, event: QHideEvent) -> None:
        self.cancel()
