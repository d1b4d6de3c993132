"""From starting the process to the first painted window, against a bare PySide6 window of the same size."""

import statistics
import subprocess
import sys
import time

from tests.benchmarks.fixtures import cached_modules, fight

RUNS = 11
RUNS_AGAINST_BARE = 31
"""Fewer leave that ratio uncertain by a tenth, which is more than it has to spare."""
# Both are watched alike: they report when the window has painted, and exit once the main loop is running too.
WATCH = """
import os, re, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

reached = set()

def reach(stage):
    reached.add(stage)
    if stage == "painted":
        print(flush=True)
    if len(reached) == 2:
        QApplication.processEvents()
        status = open("/proc/self/status").read() if sys.platform == "linux" else "VmHWM: 0"
        print(re.search(r"VmHWM:\\s*(\\d+)", status)[1], flush=True)
        os._exit(0)

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, lambda: reach("painted"))
        return False

def watched_show(window, show=QMainWindow.show):
    window.installEventFilter(Watcher(window))
    show(window)

def watched_exec(app, run=QApplication.exec):
    QTimer.singleShot(0, lambda: reach("running"))
    run()

QMainWindow.show, QApplication.exec = watched_show, watched_exec
"""
BARE = f"""{WATCH}
from PySide6.QtWidgets import QLabel
app = QApplication([])
window = QMainWindow()
window.setCentralWidget(QLabel("A bare window"))
window.resize(1366, 768)
window.show()
app.exec()
"""
# The command's own modules load before Qt, as they do in a real launch.
OURS = f"from gmdesk.cli import main\n{WATCH}main(sys.argv[1:])"


def once(folder, script, *arguments):
    cached = cached_modules(folder)
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script, *arguments], stdout=subprocess.PIPE, env=cached) as child:
        child.stdout.readline()
        painted = time.perf_counter()
        kilobytes = int(child.stdout.readline())
        return (painted - started) * 1000, (time.perf_counter() - started) * 1000, kilobytes / 1024


def measure(folder):
    for game in ("cypher", "d4"):
        path = fight(folder, game, entries=100_000)
        runs = [(*once(folder, OURS, path), *once(folder, BARE)) for _ in range(RUNS_AGAINST_BARE)]
        ours, ready, our_memory, bare, _, bare_memory = map(statistics.median, zip(*runs, strict=True))
        what = f"Launch on 100,000 log entries ({game})"
        taken, target = f"{ours:.0f} ms ({ours / bare:.2f} ×)", "2 × (the goal is 1.5 ×)"
        yield f"{what}: the table is painted", taken, f"{bare:.0f} ms", target, ours <= 2 * bare
        yield f"{what}: menus and keys are ready", f"{ready:.0f} ms", "", "1 s", ready <= 1000
        if bare_memory:
            ratio = our_memory / bare_memory
            yield f"{what}: memory", f"{our_memory:.0f} MB ({ratio:.2f} ×)", f"{bare_memory:.0f} MB", "2 ×", ratio <= 2
