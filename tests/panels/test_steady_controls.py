"""No control moves under the pointer as a result of its own click."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from gmdesk.games.registry import PLUGINS
from tests.driving import LEFT, PLAIN, button, click, click_row, double_click, from_menu, settle


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def test_a_double_click_on_undo_undoes_twice(window):
    desk = window("d4", "pc Harran", "wait 5", "foe Rat", "start", "next", "undo")
    undo, redo = (desk.findChild(QAbstractButton, name) for name in ("undo", "redo"))
    before = place(undo), place(redo)
    double_click(undo)
    assert [one.name for one in desk.desk.table.order()] == ["Harran"]
    assert (place(undo), place(redo)) == before


def test_a_double_click_on_start_skips_no_turn_and_on_end_starts_no_fight(window):
    desk = window("d4", "pc Harran", "pc Bryn", "foe Rat")
    double_click(desk.initiative.start)
    assert desk.desk.table.active.name == "Harran"
    double_click(desk.initiative.end)
    assert desk.desk.table.fight is None


@pytest.mark.parametrize("text", ["Roll", "✕"])
def test_a_double_click_answers_one_card(window, text):
    desk = window("cypher", "start", sample=True)
    double_click(button(desk.cards.views[-1], text))
    assert len(desk.desk.table.cards) == 3


@pytest.mark.parametrize("game", PLUGINS)
def test_no_button_of_the_fight_moves_on_its_own_click(window, game):
    desk = window(game, sample=True)
    if not desk.desk.table.fight:
        click(desk.initiative.start)
        click(desk.cards.roll_all)
    click_row(desk.initiative.list, desk.desk.table.order()[-1].name)
    moved = []

    def check(one):
        settle()
        if one.isVisible() and one.isEnabled():
            before = place(one)
            click(one)
            # Rows are centred, so rounding may shift one by a pixel.
            if one.isVisible() and (place(one).topLeft() - before.topLeft()).manhattanLength() > 1:
                moved.append((one.text(), before, place(one)))

    for mode in desk.tray.modes:
        from_menu(desk.tray.kind, mode.label)
        for one in (*desk.tray.form.findChildren(QAbstractButton), desk.tray.roll_button):
            if one is desk.tray.kind:
                continue
            check(one)
    panel = desk.initiative
    for one in (panel.next, panel.end, panel.start):
        check(one)
    assert moved == []


def test_the_roll_button_keeps_its_size_while_it_is_held(window, monkeypatch):
    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 60)
    roll = window("d4", "pc Harran", "foe Rat hp=9", "start").tray.roll_button
    before = place(roll)
    roll.hold()
    settle()
    assert roll.is_held and place(roll) == before


def test_a_fall_moves_no_row_and_no_weapon(window):
    desk = window("d4", "damage Harran 3", sample=True)
    order = desk.initiative.list

    def places():
        settle()
        chips = [(one.text(), place(one)) for one in desk.tray.form.control("with").findChildren(QAbstractButton)]
        return [order.visualRect(order.index_of(who)) for who in order.rows.ids], chips

    before = places()
    desk.desk.campaign.run('attack Harran "Goblin 1" dice=1')
    assert desk.desk.table.active.state == "falling"
    assert places() == before


def test_only_a_left_click_that_begins_and_ends_on_the_roll_button_rolls(window):
    desk = window("d4", "pc Harran", "foe Rat hp=9", "start")
    roll, before = desk.tray.roll_button, desk.desk.table
    QTest.mouseClick(roll, Qt.MouseButton.RightButton)
    QTest.mouseRelease(roll, LEFT)
    QTest.mousePress(roll, LEFT)
    QTest.mouseRelease(roll, LEFT, PLAIN, QPoint(-20, -20))
    assert desk.desk.table is before and not roll.isDown()
    click(roll)
    assert desk.desk.table.last_roll


@pytest.mark.parametrize("name", ["roll", "next"])
def test_enter_held_down_on_a_button_presses_it_once(window, name):
    desk = window("d4", "pc Harran", "pc Bryn", "foe Rat hp=90", "start")
    (desk.tray.roll_button if name == "roll" else desk.initiative.next).setFocus()
    done = []
    desk.desk.changed.connect(done.append)
    for repeats in (False, True, True):
        key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN, "\r", repeats)
        QApplication.sendEvent(desk.windowHandle(), key)
        settle()
    assert len(done) == 1
