"""Clicks and drags on a map, at points in squares."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rules.core.maps import Point
from tests.driving import LEFT, PLAIN, settle


def click_at(view, at, which=LEFT):
    settle()
    QTest.mouseClick(view.viewport(), which, PLAIN, view.position_of(Point(*at)))
    settle()


def drag(view, start, *through):
    settle()
    first, *rest = (view.position_of(Point(*at)) for at in (start, *through))
    QTest.mousePress(view.viewport(), LEFT, PLAIN, first)
    for position in rest:
        QTest.mouseMove(view.viewport(), position)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, rest[-1])
    settle()


def hover(view, at):
    """QTest would move the real pointer, which a window on a real display hears of later."""
    there, none = QPointF(view.position_of(Point(*at))), Qt.MouseButton.NoButton
    QApplication.sendEvent(view.viewport(), QMouseEvent(QEvent.Type.MouseMove, there, there, none, none, PLAIN))
