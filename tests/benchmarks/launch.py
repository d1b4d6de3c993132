"""From starting the process to the first painted window, against a bare PySide6 window of the same size."""

import os
import statistics
import subprocess
import sys
import time

from tests.benchmarks.fixtures import fight

RUNS = 11
# Both are watched alike: once the window has painted and the event loop is idle, they report and exit.
WATCH = """
import os, re, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def report():
    status = open("/proc/self/status").read() if sys.platform == "linux" else "VmHWM: 0"
    print(re.search(r"VmHWM:\\s*(\\d+)", status)[1], flush=True)
    os._exit(0)

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, report)
        return False

def watched_exec(app, run=QApplication.exec):
    watcher = Watcher()
    next(one for one in app.topLevelWidgets() if isinstance(one, QMainWindow)).installEventFilter(watcher)
    run()

QApplication.exec = watched_exec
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


def once(script, *arguments):
    # As in any installed copy, compiled modules are cached.
    cached = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script, *arguments], stdout=subprocess.PIPE, env=cached) as child:
        kilobytes = int(child.stdout.readline())
        return (time.perf_counter() - started) * 1000, kilobytes / 1024


def measure(folder):
    for game in ("cypher", "d4"):
        path = fight(folder, game, entries=100_000)
        runs = [(*once(OURS, path), *once(BARE)) for _ in range(RUNS)]
        ours, our_memory, bare, bare_memory = map(statistics.median, zip(*runs, strict=True))
        what = f"Launch on 100,000 log entries ({game})"
        yield f"{what}: time", f"{ours:.0f} ms ({ours / bare:.2f} ×)", f"{bare:.0f} ms", "2 ×", ours <= 2 * bare
        if bare_memory:
            ratio = our_memory / bare_memory
            yield f"{what}: memory", f"{our_memory:.0f} MB ({ratio:.2f} ×)", f"{bare_memory:.0f} MB", "2 ×", ratio <= 2
