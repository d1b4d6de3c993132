"""Small widgets that every panel is made of."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gmdesk.widgets.scroll_area import ScrollArea
from gmdesk.widgets.text import caption, tip
from gmdesk.widgets.theme import em, space

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
PASSING_FOCUS_LOSS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
"""A look at another window or at a menu, after which typing goes on."""
STRETCH = None
"""In a row or column, takes up the spare room."""


def is_plain(key: QKeyEvent) -> bool:
    """Whether it was pressed without Ctrl or Alt."""
    return not key.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    return made


def rich(markup: str = "") -> QLabel:
    """For HTML of our own making, in which users' text has been escaped."""
    made = QLabel(markup, textFormat=Qt.TextFormat.RichText, wordWrap=True)
    made.setMinimumWidth(1)
    return made


class Elided(QLabel):
    """One line that gives way when there is no room; the tooltip has all of it."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self._whole = self._ink = ""
        self.setText(text)

    def setText(self, text: str) -> None:
        if text != self._whole:
            self._whole = text
            super().setText(" ".join(text.splitlines()))
            self.setToolTip(tip(text))

    def set_ink(self, ink: str) -> None:
        """For a colour that changes often. Another role would have it styled and laid out again."""
        if ink != self._ink:
            self._ink = ink
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(min(em(2), self.sizeHint().width()), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            if self._ink:
                painter.setPen(QColor(self._ink))
            painter.drawText(self.rect(), self.alignment(), shown)


def button(text: str, on_click: Callable[[], object] | None = None, role: str = "", hint: str = "") -> QPushButton:
    """A click leaves the keyboard where it was, so that Enter still rolls and typing goes on."""
    made = QPushButton(caption(text))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)
    made.setToolTip(tip(hint))
    if not any(map(str.isalnum, text)):
        made.setAccessibleName(hint)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def menu_button(text: str, entries: Mapping[str, Callable[[], object]], role: str = "", hint: str = "") -> QPushButton:
    made = button(text, role=role, hint=hint)
    menu = add_menu(made)
    for entry, on_click in entries.items():
        menu.addAction(caption(entry), on_click)
    return made


def add_menu(opener: QPushButton) -> QMenu:
    """An empty menu that a click opens. Qt's own would run an event loop of its own until it closed."""
    menu = QMenu(opener)
    opener.clicked.connect(lambda: menu.popup(opener.mapToGlobal(opener.rect().bottomLeft())))
    return menu


def _has_style_sheet() -> bool:
    app = QApplication.instance()
    return isinstance(app, QApplication) and bool(app.styleSheet())


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        # Until its window is styled there is nothing to renew, and asking for the style would slow the launch.
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished) and _has_style_sheet():
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def _filled(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], margin: float) -> None:
    edge = space(margin)
    layout.setContentsMargins(edge, edge, edge, edge)
    layout.setSpacing(space(0.4))
    for part in parts:
        if part is STRETCH:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: QWidget | QLayout | None, on: QWidget | None = None, margin: float = 0) -> QHBoxLayout:
    layout = QHBoxLayout(on) if on else QHBoxLayout()
    _filled(layout, parts, margin)
    return layout


def column(*parts: QWidget | QLayout | None, on: QWidget | None = None, margin: float = 0) -> QVBoxLayout:
    layout = QVBoxLayout(on) if on else QVBoxLayout()
    _filled(layout, parts, margin)
    return layout


def scrolling(content: QWidget) -> ScrollArea:
    area = ScrollArea()
    area.setWidget(content)
    return area


class Box(QFrame):
    """A rounded surface: a 'panel', 'card', 'waiting' card or 'popover'."""

    def __init__(self, role: str, name: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", role)
        self.setAccessibleName(name)


class Notice(QLabel):
    """A refusal, beside what caused it. It takes no room while there is none."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "refusal")
        self.setMinimumWidth(1)
        self.hide()

    def say(self, sentence: str = "") -> None:
        self.setText(sentence)
        self.setVisible(bool(sentence))


class LineEdit(QLineEdit):
    """While it is empty, undo and redo belong to the campaign."""

    def __init__(self, name: str, placeholder: str | None = None) -> None:
        super().__init__(placeholderText=name if placeholder is None else placeholder)
        self.setAccessibleName(name)

    def leaves_to_shortcuts(self, key: QKeyEvent) -> bool:
        return not self.text() and any(map(key.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self.leaves_to_shortcuts(event)
        ):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() in ENTER and event.isAutoRepeat()):
            super().keyPressEvent(event)
        if event.key() in ENTER:
            # Otherwise it would go on to the window, and roll.
            event.accept()


class FacesEdit(LineEdit):
    """For the faces of real dice. Letters stay shortcuts."""

    def __init__(self, *, narrow: bool = False) -> None:
        """A `narrow` one leaves a card room to stay on one row."""
        super().__init__("Faces of real dice")
        self._narrow = narrow
        self.setMaxLength(4000)
        self._refused = False
        self.textChanged.connect(self._forget_refusal)

    def _forget_refusal(self) -> None:
        self._refused = False

    def mark_refused(self) -> None:
        """The faces stay in view beside the refusal, selected so that typing replaces them."""
        self.selectAll()
        self._refused = True

    def clear_if_refused(self) -> None:
        if self._refused:
            self.clear()

    def type_digit(self, digit: str) -> None:
        """For a digit that was pressed elsewhere in the window."""
        self.clear_if_refused()
        self.setFocus()
        self.end(False)
        self.insert(digit)

    def sizeHint(self) -> QSize:
        return QSize(em(4.7 if self._narrow else 8.5), super().sizeHint().height())

    def typed(self) -> str:
        """A field that is out of view gives no faces."""
        return self.text() if self.isVisible() else ""

    def expect(self, dice: int) -> None:
        wanted = "your die" if dice == 1 else f"{dice} faces"
        self.setPlaceholderText(wanted if self._narrow else f"or type {wanted}")

    def leaves_to_shortcuts(self, key: QKeyEvent) -> bool:
        letter = key.text().isalpha() and key.modifiers() == Qt.KeyboardModifier.NoModifier
        return letter or super().leaves_to_shortcuts(key)
