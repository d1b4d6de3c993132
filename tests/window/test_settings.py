"""Nothing in settings.ini stops or delays the start."""

import os
import random
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter

from gmdesk.widgets.theme import em
from gmdesk.window.settings import MAX_FILE, Settings
from gmdesk.window.table_window import TableWindow
from gmdesk.window.welcome import Welcome
from tests.driving import button, click, press

KEYS = [
    "recent",
    "text",
    "theme",
    "geometry",
    "keys\\sheets",
    "keys\\undo",
    "history\\d4",
    "paper",
    "tumble",
    "number-pad",
    "player-display",
]
VALUES = {
    "digits": "9" * 5000,
    "negative": "-1",
    "list": "a, b, \\0",
    "long": "/" + "x" * 50_000,
    "bytes": "@ByteArray(\\x1\\xd9\\xd0\\xcb\\0\\x3\\0\\0" + "\\x7f\\xff\\xff\\xff\\x80\\0\\0\\0" * 8 + ")",
    "rectangle": "@Rect(1 2 3 4)",
    "endless list": "@Variant(\\0\\0\\0\\t\\x7f\\xff\\xff\\xff)",
    "invalid": "@Invalid()",
}


@pytest.fixture
def ini(data_folder):
    data_folder.mkdir(exist_ok=True)
    return data_folder / "settings.ini"


@pytest.fixture
def start(request):
    """Starts the program only when called, so that the settings can be written first."""

    def started(path=None):
        shell = request.getfixturevalue("shell")
        shell.start(path)
        assert shell.window.isVisible() and shell.window.width() < 5000 and shell.window.height() < 5000
        return shell

    return started


@pytest.mark.parametrize("value", VALUES)
def test_any_value_of_every_key(ini, start, campaign_file, value):
    panels = [f"panels\\{name}-{size}" for name in ("rows", "columns", "two-columns") for size in (15, 16, 30, 31)]
    ini.write_text("[General]\n" + "".join(f"{key}={VALUES[value]}\n" for key in KEYS + panels))
    assert isinstance(start().window, Welcome)
    window = start(campaign_file("d4", "pc Ann")).window
    assert em() < 20
    window.commands["print"].trigger()
    assert window.pages.page.preview.pages


@pytest.mark.parametrize("kind", ["binary", "huge", "folder", "pipe", "unreadable"])
def test_any_file(ini, start, campaign_file, kind):
    if kind == "folder":
        ini.mkdir()
    elif kind == "pipe":
        if not hasattr(os, "mkfifo"):
            pytest.skip("This system has no named pipes.")
        os.mkfifo(ini)
    else:
        ini.write_bytes(random.Random(1).randbytes(MAX_FILE + 1 if kind == "huge" else 20_000))
        ini.chmod(0 if kind == "unreadable" else 0o600)
    path = campaign_file("d4")
    assert isinstance(start(path).window, TableWindow)
    assert ini.with_name("settings.ini.damaged").exists() == (kind in ("huge", "folder", "pipe"))
    if kind != "unreadable":
        assert Settings().recent() == [path]


def test_a_geometry_with_any_byte_damaged_gives_a_usable_window(shell, qtbot):
    window = shell.welcome()
    saved = window.saveGeometry().data()
    shell.settings.setValue("geometry", QByteArray(saved))
    assert shell.settings.geometry().data() == saved
    for place in range(len(saved)):
        for byte in (b"\x7f", b"\x80"):
            shell.settings.setValue("geometry", QByteArray(saved[:place] + byte + saved[place + 1 :]))
            window.restoreGeometry(shell.settings.geometry())
            assert 0 < window.width() < 5000 and 0 < window.height() < 5000


def test_the_panels_keep_their_sizes(window):
    splitter = window("d4").panels.findChild(QSplitter)
    splitter.moveSplitter(400, 1)
    sizes = splitter.sizes()
    assert window("d4").panels.findChild(QSplitter).sizes() == sizes


def test_a_campaign_on_a_drive_that_is_away_is_remembered(start, campaign_file, tmp_path):
    away, here = campaign_file("d4"), campaign_file("cypher")
    for path in (here, Path("/" + "x" * 300), away):
        Settings().remember(path)
    away.rename(tmp_path / "unplugged")
    shell = start()
    assert shell.window.desk.campaign.path == here
    (tmp_path / "unplugged").rename(away)
    assert shell.welcome().list.count() == 2


def test_a_drive_that_hangs_is_not_waited_for(start, campaign_file, monkeypatch, qtbot):
    path, woken, stat = campaign_file("d4"), threading.Event(), os.stat
    Settings().remember(path)

    def hanging(asked, **options):
        if str(asked) == str(path) and not woken.is_set():
            assert threading.current_thread() is not threading.main_thread()
            woken.wait()
        return stat(asked, **options)

    monkeypatch.setattr(os, "stat", hanging)
    shell = start()
    assert "is not answering" in shell.window.banner.message.text()
    woken.set()
    qtbot.wait(10)
    click(button(shell.window, "Try again"))
    assert shell.window.desk.campaign.path == path


def test_a_long_history_keeps_its_newest_lines_and_the_file_small(ini, window):
    lines = [f"note Ann {number} " + "é" * 19_000 for number in range(100)]
    settings = Settings()
    settings.set_lines("history/d4", lines)
    settings.sync()
    assert ini.stat().st_size < MAX_FILE // 3
    desk = window("d4")
    press("Ctrl+K", "Up")
    assert desk.bar.line.text() == lines[-1]
