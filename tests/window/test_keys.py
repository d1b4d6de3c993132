from collections import Counter

import pytest
from PySide6.QtGui import QKeySequence

from gmdesk.games.registry import (
    PLUGINS,
)
from gmdesk.window.keys import KeySheet
from tests.driving import button, click, press


@pytest.mark.parametrize("game", PLUGINS)
def test_no_two_commands_share_a_key(window, game):
    desk = window(game)
    keys = [key.toString() for command in desk.commands.values() for key in command.shortcuts()]
    keys += [QKeySequence.mnemonic(menu.title()).toString() for menu in desk.menus.values()]
    assert [key for key, uses in Counter(keys).items() if uses > 1] == []


def test_a_key_is_rebound_and_remembered(window, qtbot):
    desk = window("d4", sample=True)
    press("?")
    sheet = desk.findChild(KeySheet)
    qtbot.waitActive(sheet)
    for key, said in (("F", "already the key for Add foes"), ("7", "kept for dice"), ("X", "")):
        click(sheet.buttons["next"])
        press(key)
        assert said in sheet.notice.text()
    click(button(sheet, "Close"))
    desk = window(desk.desk.campaign.path)
    press("N", "X")
    assert desk.desk.table.active.name == "Bryn"
