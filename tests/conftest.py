import os

import pytest
from hypothesis import HealthCheck, settings

from gmdesk.cli import main
from gmdesk.games.registry import (
    create_campaign,
    load_game,
    open_campaign,
    plugin_named,
)
from gmdesk.model.campaign import create

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the real user's campaigns or settings."""
    folder = tmp_path / "data"
    monkeypatch.setenv("GMDESK_DATA", str(folder))
    (tmp_path / "share").mkdir()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return folder


@pytest.fixture(autouse=True)
def no_networks(monkeypatch):
    """A test that chooses Players > Phones, even by a random click, listens on the loopback address alone."""
    monkeypatch.setattr("gmdesk.window.networks.interfaces", list)


@pytest.fixture
def campaign_file(tmp_path):
    """Makes a closed campaign from a game and some typed lines."""
    made = []

    def make(game, *lines, sample=False):
        made.append(tmp_path / f"campaign {len(made) + 1}.gmdesk")
        # The sample's party and first fight, without the rest of its adventure.
        party = plugin_named(game).sample() if sample else None
        if party:
            create(made[-1], load_game(game), (*party.lines, *party.ready))
        else:
            create_campaign(made[-1], game)
        with open_campaign(made[-1]) as campaign:
            for line in lines:
                campaign.run(line)
        return made[-1]

    return make


@pytest.fixture
def campaign(campaign_file):
    """Makes an open campaign, with seeded dice."""
    opened = []

    def make(game, *lines, sample=False):
        opened.append(open_campaign(campaign_file(game, *lines, sample=sample)))
        opened[-1].random.seed(1)
        return opened[-1]

    yield make
    for each in opened:
        each.close()


@pytest.fixture
def shell(qtbot, qapp):
    from gmdesk.window.app import Shell

    if not qapp.styleSheet():
        qapp.setStyle("Fusion")
    made = Shell()
    yield made
    if made.window:
        getattr(made.window, "unsaved", []).clear()
        made.window.close()
        made.window.deleteLater()
    made.deleteLater()


@pytest.fixture
def window(shell, campaign_file, qtbot):
    """Opens the real window at 1366 × 768, on a new campaign or on a path."""
    from PySide6.QtCore import Qt

    def make(game_or_path, *lines, sample=False):
        is_game = isinstance(game_or_path, str)
        shell.open(campaign_file(game_or_path, *lines, sample=sample) if is_game else game_or_path)
        shell.window.setWindowState(Qt.WindowState.WindowNoState)
        shell.window.resize(1366, 768)
        with qtbot.waitActive(shell.window):
            shell.window.activateWindow()
        qtbot.wait(1)
        shell.window.desk.campaign.random.seed(1)
        return shell.window

    return make


@pytest.fixture
def shown_windows(qapp):
    """The class name of every top-level window that is shown, however briefly. Menus and tooltips are left out."""
    from PySide6.QtCore import QEvent, QObject, Qt

    shown = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            is_widget_shown = event.type() == QEvent.Type.Show and watched.isWidgetType()
            if is_widget_shown and watched.windowType() == Qt.WindowType.Window:
                shown.append(type(watched).__name__)
            return False

    watcher = Watcher()
    qapp.installEventFilter(watcher)
    yield shown
    qapp.removeEventFilter(watcher)


@pytest.fixture
def gmdesk(capsys):
    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def no_hold(monkeypatch):
    """A test presses faster than a player. Those of the second's hold itself put it back."""
    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 0.0)
