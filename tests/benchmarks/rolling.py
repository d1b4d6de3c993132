"""A click on Roll in the real window, until it is saved and both windows are repainted."""

import gc
import re
import sqlite3
import statistics
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.benchmarks.fixtures import application, fight

CLICKS = 300


@contextmanager
def table_window(path):
    """With the player screen open. The tumble is off, as it only turns dice that already show their faces."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from gmdesk.window.app import Shell

    app, shell = application(), Shell()
    shell.settings.setValue("tumble", 0)
    shell.open(path)
    window = shell.window
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    window.desk.campaign.random.seed(1)
    window.commands["player-screen"].trigger()
    QTest.qWait(800)
    yield window, [one for one in app.topLevelWidgets() if one.isVisible()]
    window.close()
    window.deleteLater()
    shell.deleteLater()
    QTest.qWait(50)


def settle():
    from PySide6.QtCore import QEvent

    for _ in range(3):
        application().processEvents()
    application().sendPostedEvents(None, QEvent.Type.DeferredDelete)


def click_roll(window):
    """Milliseconds. Cards are then dismissed and wounds undone, untimed, so that the next click can roll."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    campaign = window.desk.campaign
    window.tray.roll_button.release()
    before, started = campaign.table, time.perf_counter()
    QTest.mouseClick(window.tray.roll_button, Qt.MouseButton.LeftButton)
    settle()
    taken = time.perf_counter() - started
    assert campaign.table is not before
    while campaign.table.cards:
        campaign.run("dismiss")
    if not window.tray.roll_button.isEnabled():
        campaign.run(f'heal "{campaign.table.active.name}" 9')
    settle()
    return taken * 1000


def bare(database, windows):
    started = time.perf_counter()
    database.execute("INSERT INTO rows VALUES ('one line of a log')")
    for window in windows:
        window.update()
    settle()
    return (time.perf_counter() - started) * 1000


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def timed(folder, game, combatants, entries):
    with (
        table_window(fight(folder, game, combatants, entries)) as (window, windows),
        closing(sqlite3.connect(folder / "bare.sqlite", isolation_level=None)) as database,
    ):
        database.executescript("PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS rows (text)")
        pairs = [(click_roll(window), bare(database, windows)) for _ in range(CLICKS)]
    return map(p95, zip(*pairs, strict=True))


def measure(folder):
    for game in ("cypher", "d4"):
        small, floor = timed(folder, game, 8, 100)
        what = f"Roll to saved and repainted, 95th percentile ({game})"
        yield what, f"{small:.1f} ms ({small / floor:.2f} ×)", f"{floor:.1f} ms", "1.25 ×", small <= 1.25 * floor
        large, _ = timed(folder, game, 200, 100_000)
        what = f"The same with 200 combatants and 100,000 entries ({game})"
        yield what, f"{large:.1f} ms ({large / small:.2f} ×)", f"{small:.1f} ms", "1.5 ×", large <= 1.5 * small


def measure_memory(folder):
    def taken(campaign):
        # First, as this fills SQLite's page cache, which would otherwise count as growth.
        with campaign.file.reading() as database:
            sizes = dict(database.execute("SELECT name = 'log', sum(pgsize) / 1e6 FROM dbstat GROUP BY 1"))
        gc.collect()
        resident = int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
        return resident, sizes[1], sizes[0]

    with table_window(fight(folder)) as (window, _):
        campaign, readings = window.desk.campaign, []
        for done in range(1, 12_001):
            action = window.tray.form.value
            campaign.run("dismiss") if campaign.table.cards else campaign.do(action)
            settle()
            if done in (2000, 12_000):
                readings.append(taken(campaign))
    (early, early_log, early_rest), (late, late_log, late_rest) = readings
    yield "Memory after 10,000 more actions", f"{late:.1f} MB", f"{early:.1f} MB", "within 2%", late <= early * 1.02
    what = f"The file apart from its log (which grew from {early_log:.1f} to {late_log:.1f} MB)"
    yield what, f"{late_rest:.1f} MB", f"{early_rest:.1f} MB", "within 2%", late_rest <= early_rest * 1.02
