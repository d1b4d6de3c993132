"""A small copy of what the players see, with the GM's controls for it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gmdesk.widgets.dice_view import TUMBLE_MS
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import Box, LineEdit, button, column

LABELS = {"blank": "Blank", "lock": "Lock", "handout-picture": "Picture…", "handout-away": "Take down"}


class PlayersPreview(Box):
    def __init__(self, screen: QWidget, commands: Mapping[str, QAction], show_text: Callable[[str], None]) -> None:
        super().__init__("card", "What the players see")
        self._screen, self._show_text = screen, show_text
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.buttons = {name: button(LABELS[name], command.trigger) for name, command in commands.items()}
        for name, command in commands.items():
            self.buttons[name].setCheckable(command.isCheckable())
            self.buttons[name].setChecked(command.isChecked())
            command.toggled.connect(self.buttons[name].setChecked)
        self.text = LineEdit("Show a text to the players", "Show them a line…")
        self.text.returnPressed.connect(self._show)
        flow = Flow(gap=0.27)
        flow.set_parts([*self.buttons.values()])
        column(self.picture, flow, self.text, on=self, margin=0.4)
        # The players are served first: the copy is made once their dice have settled.
        self._later = QTimer(self, singleShot=True, interval=TUMBLE_MS + 40)
        self._later.timeout.connect(self._copy)
        self.hide()

    def follow(self, handout: bool) -> None:
        self.buttons["handout-away"].setVisible(handout)
        self.buttons["handout-picture"].setVisible(not handout)
        self.copy_soon()

    def copy_soon(self) -> None:
        self._later.start()

    def stop(self) -> None:
        """For good: the screen is about to be deleted, and a last change may still ask for a copy."""
        self._later.blockSignals(True)

    def _show(self) -> None:
        self._show_text(self.text.text())
        self.text.clear()
        self.window().setFocus()

    def _copy(self) -> None:
        room = QSize(self.picture.width(), self.window().height() // 6) * self.devicePixelRatio()
        small = self._screen.grab().scaled(
            room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        small.setDevicePixelRatio(self.devicePixelRatio())
        self.picture.setPixmap(small)
