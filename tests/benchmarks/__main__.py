"""Runs every benchmark beside its baseline, and prints a Markdown table."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import core, growth, launch, maps, notebook, own_game, phones, rolling

BENCHMARKS = {
    "launch": launch.measure,
    "roll": rolling.measure,
    "phones": phones.measure,
    "memory": rolling.measure_memory,
    "dice": core.free_rolls,
    "forecast": core.forecast,
    "bestiary": core.bestiary,
    "growth": growth.measure,
    "notebook": notebook.measure,
    "maps": maps.measure,
    "own": own_game.measure,
    "print": core.printing,
}

if __name__ == "__main__":
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen, version = os.environ.get("QT_QPA_PLATFORM", "the display"), platform.python_version()
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {version}, on {screen}\n")
    print("| What | gmdesk | Baseline | Target | Holds |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMDESK_DATA"] = folder
        for name in sys.argv[1:] or BENCHMARKS:
            for *cells, holds in BENCHMARKS[name](Path(folder)):
                print("|", " | ".join([*cells, "yes" if holds else "**no**"]), "|", flush=True)
