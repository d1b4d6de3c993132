"""Buttons that keep their width when their label changes, so that nothing slides under the pointer."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QPushButton, QSizePolicy

from gmdesk.widgets.text import caption
from gmdesk.widgets.theme import em, font


class SteadyButton(QPushButton):
    def __init__(self, text: str, on_click: Callable[[], object], role: str = "", room_for: Sequence[str] = ()) -> None:
        """It is as wide as the longest of `text` and `room_for`, in bold."""
        super().__init__(caption(text))
        self._labels = (text, *room_for)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: on_click())

    def _text_width(self) -> int:
        return max(map(QFontMetrics(font(bold=True)).horizontalAdvance, self._labels))

    def set_label(self, text: str) -> None:
        """One that is too long is cut short."""
        metrics = QFontMetrics(font())
        self.setText(caption(metrics.elidedText(text, Qt.TextElideMode.ElideRight, self._text_width())))

    def sizeHint(self) -> QSize:
        return QSize(self._text_width() + em(1.3), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
