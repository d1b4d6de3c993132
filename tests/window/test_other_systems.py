"""What macOS, Windows and an AZERTY keyboard send to the window."""

import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmdesk.games.registry import PLUGINS
from gmdesk.widgets import keyboards
from tests.driving import press, settle

HELD = Qt.KeyboardModifier
CTRL_ALT = HELD.ControlModifier | HELD.AltModifier
# The scan code and the virtual key of the top row's first key.
FIRST_KEY = {"linux": (10, 0x26), "win32": (2, 0x31), "darwin": (1, 18)}


@pytest.fixture
def on(monkeypatch):
    return lambda system: monkeypatch.setattr(keyboards, "sys", SimpleNamespace(platform=system))


def strike_first_key(window, system, held, text):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text), held, *FIRST_KEY[system], 0, text)
    QApplication.sendEvent(window.windowHandle(), event)
    settle()


@pytest.mark.parametrize("game", PLUGINS)
def test_no_key_on_a_mac_is_the_systems_or_types_a_character_or_is_used_twice(on, window, game):
    on("darwin")
    keys = Counter(key.toString() for command in window(game).commands.values() for key in command.shortcuts())
    assert not {"Ctrl+H", "Ctrl+M", "Ctrl+Alt+H", "Ctrl+Alt+M", "Ctrl+Space", "Ctrl+Tab"} & set(keys)
    assert [key for key in keys if key[:-1] == "Alt+"] == []
    assert set(keys.values()) == {1}


def test_command_option_and_a_digit_answers_a_card_on_a_mac(on, window):
    on("darwin")
    desk = window("d4", "call agile who=Bryn", sample=True)
    before = desk.desk.table
    press("Alt+1")
    assert desk.desk.table is before
    press("Ctrl+Alt+1")
    assert before.cards[0] not in desk.desk.table.cards


@pytest.mark.parametrize("system", FIRST_KEY)
def test_on_azerty_a_card_is_answered_without_shift_even_from_a_field(on, window, system):
    on(system)
    desk = window("d4", "call agile who=Bryn", sample=True)
    card = desk.desk.table.cards[0]
    desk.bar.line.setFocus()
    strike_first_key(desk, system, CTRL_ALT if system == "darwin" else HELD.AltModifier, "&")
    assert (card in desk.desk.table.cards, desk.bar.line.text()) == (False, "")


def test_on_azerty_shift_and_the_top_row_types_a_face(on, window):
    on("win32")
    desk = window("d4", sample=True)
    strike_first_key(desk, "win32", HELD.ShiftModifier, "1")
    assert desk.tray.faces.text().strip() == "1"


@pytest.mark.parametrize("held", [HELD.NoModifier, CTRL_ALT], ids=["alone", "AltGr"])
def test_the_top_row_still_types_its_characters(on, window, held):
    on("win32")
    desk = window("d4", sample=True)
    desk.bind("next", "Ctrl+Alt+1")
    before = desk.desk.table
    desk.bar.line.setFocus()
    strike_first_key(desk, "win32", held, "&")
    assert (desk.bar.line.text(), desk.desk.table) == ("&", before)


# In a process of its own, as there can be only one application.
LAUNCH = """
import sys
from PySide6.QtGui import QFileOpenEvent
from gmdesk.cli import main
from gmdesk.window import app

start, shells = app.Shell.start, []

def send(file):
    app.QApplication.sendEvent(app.QApplication.instance(), QFileOpenEvent(file))

def starting(shell, path):
    shells.append(shell)
    start(shell, path)
    while_starting()

def while_starting():
    pass

app.Shell.start = starting
app.Application.exec = lambda _: once_running(shells[0])
"""


def launched(script, *arguments):
    command = [sys.executable, "-c", LAUNCH + script, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_a_campaign_from_finder_is_opened_during_the_launch_or_later_and_only_once(campaign_file):
    script = """
def while_starting():
    send(sys.argv[1])

def once_running(shell):
    for file in ("Salt Road", sys.argv[1], sys.argv[2]):
        before = shell.window
        send(file)
        print(shell.window.title.text(), shell.window is before)

sys.exit(main([]))
"""
    said = launched(script, campaign_file("d4"), campaign_file("cypher"))
    assert said == ["campaign 1 True", "campaign 1 True", "campaign 2 False"]


def test_with_no_console_the_welcome_screen_says_why_a_campaign_cannot_be_opened():
    script = """
def once_running(shell):
    print(shell.window.banner.message.text(), file=sys.__stdout__)

sys.stdin = sys.stdout = sys.stderr = None
sys.exit(main(["Nowhere"]))
"""
    assert launched(script)[0].startswith("There is no campaign at")
