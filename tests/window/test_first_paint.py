"""At launch the table is painted before the features are added, and nothing is the worse for it."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QRect

from gmdesk.games.registry import open_campaign
from gmdesk.system_libraries import X11, missing_among
from gmdesk.window import features
from gmdesk.window.table_window import TableWindow
from rules.refusal import Refusal
from tests.driving import settle

FIGHTS = {"cypher": ("start", "rollall dice=18,17,16,15"), "d4": ()}


@pytest.fixture(params=[(1366, 768), (800, 600)], ids=str)
def size(request, monkeypatch):
    """Every table window opens at this size, whatever the screen's is."""

    def resize(window, geometry):
        window.resize(*request.param)
        return True

    monkeypatch.setattr(TableWindow, "restoreGeometry", resize)


def on_screen(window):
    """What has been painted so far. Grabbing the widget would paint it anew."""
    return window.screen().grabWindow(window.winId()).toImage()


@pytest.mark.parametrize("game", FIGHTS)
def test_the_first_frame_has_the_table_as_it_stays(shell, campaign_file, monkeypatch, size, game):
    frames = []
    monkeypatch.setattr(features, "FEATURES", (lambda window: frames.append(on_screen(window)), *features.FEATURES))
    shell.start(campaign_file(game, *FIGHTS[game], sample=True))
    settle()
    window = shell.window
    table = QRect(window.panels.mapTo(window, QPoint()), window.panels.size())
    assert window.panels.isVisible() and window.tray.roll_button.isEnabled()
    assert frames[0].copy(table) == on_screen(window).copy(table)


def test_a_launched_window_ends_up_like_one_that_was_built_whole(shell, campaign_file, qtbot, size):
    path = campaign_file("cypher", *FIGHTS["cypher"], "progress Alarm of=4", sample=True)
    # A program's very first window is built before the style sheet is set, which moves a splitter by a pixel.
    shell.welcome()
    pictures = []
    for begin in (shell.start, shell.open):
        begin(path)
        qtbot.wait(20)
        # On a busy machine that was one pass of the event loop, and the header needs more.
        settle()
        pictures.append(shell.window.grab().toImage())
    assert pictures[0] == pictures[1]


def test_a_refusal_after_the_first_frame_leads_to_the_welcome_screen(shell, campaign_file, monkeypatch):
    def refuse(window):
        raise Refusal("The pinned page is damaged.")

    monkeypatch.setattr(features, "FEATURES", (refuse,))
    shell.start(path := campaign_file("d4"))
    assert type(shell.window).__name__ == "Welcome"
    open_campaign(path).close()


PRESS_AT_ONCE = """
import subprocess, sys
from PySide6.QtCore import QTimer
from gmdesk.cli import main
from gmdesk.window import app

def press_then_wait(window, wait=app.wait_for_paint):
    # No event has been handled yet. N is a menu's key, and the rest is a real die for the tray.
    keys = ["key", "n", "1", "2", "Return"]
    subprocess.run(["xdotool", "windowfocus", "--sync", str(window.winId()), *keys], check=True)
    window.desk.changed.connect(lambda change: change.rolls and QTimer.singleShot(0, window.close))
    QTimer.singleShot(10_000, window.close)
    wait(window)

app.wait_for_paint = press_then_wait
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(not (shutil.which("xvfb-run") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
@pytest.mark.skipif(bool(missing_among(X11)), reason="needs the libraries with which Qt draws on X11")
def test_keys_pressed_before_the_first_frame_are_not_lost(campaign_file):
    """Only a real display holds keys in a queue."""
    path = campaign_file("cypher", *FIGHTS["cypher"], sample=True)
    with open_campaign(path) as campaign:
        first = campaign.table.active.id
    command = ["xvfb-run", "-a", sys.executable, "-c", PRESS_AT_ONCE, path]
    subprocess.run(command, env={**os.environ, "QT_QPA_PLATFORM": "xcb"}, check=True, timeout=60)
    with open_campaign(path) as campaign:
        assert campaign.table.active.id != first
        assert [die.face for die in campaign.table.last_roll.dice] == [12]
