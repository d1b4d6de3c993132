"""Clicks and keys, as a user makes them."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from gmdesk.panels.popover import Popover

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def settle():
    for _ in range(3):
        QApplication.processEvents()


def click(widget):
    settle()
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT)
    settle()


def double_click(widget):
    """Through the window, so that each half goes to whatever is then under the pointer."""
    settle()
    window = widget.window()
    point = widget.mapTo(window, widget.rect().center())
    QTest.mouseDClick(window.windowHandle(), LEFT, PLAIN, point, 10)
    settle()


def button(inside, text):
    """The one visible button whose text starts so."""
    settle()
    found = [
        one
        for one in inside.findChildren(QAbstractButton)
        if one.isVisible() and one.text().lstrip("☐☑ ").startswith(text)
    ]
    assert len(found) == 1, (
        f"{text!r} among {[one.text() for one in inside.findChildren(QAbstractButton) if one.isVisible()]}"
    )
    return found[0]


def pick(form, key, text):
    """Choose in a row of chips or a menu, by the start of a label."""
    control = form.control(key)
    if hasattr(control, "chips"):
        click(button(control, text))
        return
    picker = control.picker
    wanted = next(place for place in range(picker.count()) if picker.itemText(place).startswith(text))
    while picker.currentIndex() != wanted:
        QTest.keyClick(picker, Qt.Key.Key_Down if picker.currentIndex() < wanted else Qt.Key.Key_Up)


def fill(form, key, text):
    form.control(key).setFocus()
    press("Ctrl+A")
    write(text)


def _focused():
    settle()
    return QApplication.focusWidget() or QApplication.activeWindow()


def press(*keys):
    for key in keys:
        combination = QKeySequence(key)[0]
        QTest.keyClick(_focused(), combination.key(), combination.keyboardModifiers())
    settle()


def write(text):
    for letter in text:
        QTest.keyClicks(_focused(), letter)
    settle()


def ticks(form, key):
    click(form.control(key).findChild(QAbstractButton))


def labelled(inside, name):
    """The one visible widget with this accessible name."""
    settle()
    (found,) = [one for one in inside.findChildren(QWidget) if one.isVisible() and one.accessibleName() == name]
    return found


def picture(path, color="tan"):
    image = QImage(40, 60, QImage.Format.Format_RGB32)
    image.fill(color)
    image.save(str(path))
    return path


def named(table, name):
    return next(one for one in table.combatants.values() if one.name == name)


def spot(view, name, key="name"):
    who = named(view.desk.table, name).id
    view.scrollTo(view.index_of(who))
    return view.spots(who)[key].center()


def click_row(view, name, modifier=PLAIN):
    settle()
    QTest.mouseClick(view.viewport(), LEFT, modifier, spot(view, name))
    settle()


def choose(text):
    """Click the entry of the open menu whose text starts so."""
    settle()
    menu = QApplication.activePopupWidget()
    entries = {one.text().replace("&", ""): one for one in menu.actions() if one.isVisible()}
    found = [one for shown, one in entries.items() if shown.startswith(text)]
    assert len(found) == 1, f"{text!r} among {[*entries]}"
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(found[0]).center())
    settle()
    if not QApplication.activeWindow():
        menu.parentWidget().window().activateWindow()
        settle()


def from_menu(opener, text):
    click(opener)
    choose(text)


def from_row(view, name, text):
    """Select someone unless they are selected, and choose from the menu of their row."""
    if named(view.desk.table, name).id not in view.desk.selection:
        click_row(view, name)
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, spot(view, name, "more"))
    choose(text)


def drag_to_zone(strip, name, number):
    settle()
    start = strip.token_of(named(strip.window().desk.table, name).id).rect.center()
    QTest.mousePress(strip, LEFT, PLAIN, start)
    end = next(zone for zone in strip.zones if zone.number == number).rect.center()
    QTest.mouseMove(strip, end)
    QTest.mouseRelease(strip, LEFT, PLAIN, end)
    settle()


def link(log, kind):
    """Where the lowest link of this kind is, among the lines in view."""
    settle()
    view = log.text.viewport()
    points = (QPoint(x, y) for y in range(view.height(), 0, -6) for x in range(4, view.width(), 12))
    return next((point for point in points if log.text.anchorAt(point).startswith(kind)), None)


def click_link(log, kind):
    QTest.mouseClick(log.text.viewport(), LEFT, PLAIN, link(log, kind))
    settle()


def popover(window):
    (found,) = [one for one in window.findChildren(Popover) if one.isVisible()]
    return found
