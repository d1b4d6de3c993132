"""Random clicks and keys on every page find no exception, Qt warning or stray window. GMDESK_CLICKS sets how many."""

import os
import random

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QFileDialog, QWidget

from gmdesk.games.registry import (
    open_campaign,
)
from gmdesk.panels.popover import Popover
from tests.driving import LEFT, PLAIN, press, settle, write

CLICKS = int(os.environ.get("GMDESK_CLICKS", "150"))
LEAVING = {"quit", "campaigns", "about", "restore", "keys", "swap"}


NOTEBOOK = (
    *("entry Eel hp=3", "encounter Ford foe=Eel", "progress Alarm of=4", 'table Sky rows="[[Names]]|Sun"'),
    'page Inn folder=Places text="[[Mill]] [[Ford]] #warm" shown=yes',
    'page Mill text="[[Inn]] [[Eel]] [[Ford]] [[Sky]] [[Loft]] 2d6 %%x%%" pinned=yes',
)


@pytest.mark.parametrize(
    ("game", "lines"), [("d4", ()), ("cypher", ()), ("d4", NOTEBOOK)], ids=["d4", "cypher", "notes"]
)
def test_a_monkey_breaks_nothing(window, shown_windows, monkeypatch, game, lines):
    for asking in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, asking, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    desk, dice = window(game, *lines, sample=True), random.Random(CLICKS)
    commands = [
        one for name, one in desk.commands.items() if name not in LEAVING and not name.startswith(("text", "theme"))
    ]

    def some(kind):
        inside = next((one for one in desk.findChildren(Popover) if one.isVisible() and dice.random() < 0.8), desk)
        inside = desk.pages if inside is desk and dice.random() < 0.9 else inside
        return dice.choice([one for one in inside.findChildren(kind) if one.isVisible() and one.isEnabled()] or [None])

    for _ in range(CLICKS):
        luck = dice.random()
        if lines and dice.random() < 0.3:
            desk.commands["notebook"].trigger()
        if menu := QApplication.activePopupWidget():
            press(*["Down"] * dice.randint(1, 4), "Return")
            menu.close()
        elif luck < 0.1:
            dice.choice(commands).trigger()
        elif luck < 0.13:
            dice.choice(list(desk.pages.tabs.buttons.values())).click()
        elif luck < 0.6 and (button := some(QAbstractButton)):
            QTest.mouseClick(button, LEFT)
        elif luck < 0.7 and (picker := some(QComboBox)):
            QTest.keyClick(picker, dice.choice([Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_End]))
        elif luck < 0.78 and (view := some(QAbstractItemView)):
            QTest.mouseClick(view.viewport(), LEFT, PLAIN, QPoint(dice.randrange(200), dice.randrange(200)))
        elif luck < 0.9 and (anything := some(QWidget)):
            anything.setFocus()
            write(dice.choice(["3", "19", "<b>x", "Ann", "0"]))
        else:
            press(dice.choice(["Return", "Return", "Tab", "Escape", "Down", "Ctrl+Z"]))
        desk.activateWindow()
        settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    desk.desk.campaign.finish_typing()
    assert set(shown_windows) <= {"TableWindow", "PlayerScreen"}
    with open_campaign(desk.desk.campaign.path, write=False) as saved:
        assert saved.table == desk.desk.table
