"""Further processes that play a forecast's fights, since Python keeps one process to one core.

They are plain subprocesses. `multiprocessing` would run the caller's main script again in each.
"""

import os
import pickle
import random
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress

from rules.views.forecast import Forecaster, Outcome

MOST_CORES = 8
REPORT_SECONDS = 0.03
"""Each report interrupts the program's own fights, so a worker gathers its outcomes for this long."""


def dice_for(seed: int, number: int) -> random.Random:
    """Each fight has its own, so it comes out alike in whichever process it is played."""
    return random.Random(f"{seed} {number}")


def start_workers(
    stack: ExitStack, forecaster: Forecaster, seed: int, wanted: int, outcomes: dict[int, Outcome]
) -> None:
    """One for each further core, until the stack is left. Between them they play from the last fight downwards."""
    count = min(os.cpu_count() or 1, MOST_CORES) - 1
    with suppress(OSError):
        for place in range(count):
            stack.callback(_Worker(forecaster, seed, range(wanted - 1 - place, -1, -count), outcomes).stop)


class _Worker:
    """It plays the fights of these `numbers` into `outcomes`. If it fails, they are simply not played."""

    def __init__(self, forecaster: Forecaster, seed: int, numbers: range, outcomes: dict[int, Outcome]) -> None:
        task = pickle.dumps((forecaster, seed, numbers))
        self._process = _start()
        self._thread = threading.Thread(target=self._talk, args=(task, outcomes), daemon=True)
        self._thread.start()

    def _talk(self, task: bytes, outcomes: dict[int, Outcome]) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
            self._process.stdin.write(task)
            self._process.stdin.close()
            while True:
                outcomes.update(pickle.load(self._process.stdout))

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        # The console host of a worker that is killed as it starts can outlive it, and hold the pipe open.
        self._thread.join(timeout=0.5)


def _start() -> subprocess.Popen[bytes]:
    # The self-contained app has no Python but its own command.
    arguments = ["forecast", "--worker"] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=flags,
    )


def work() -> None:
    """The worker's side. Should the program end without stopping it, the broken pipe does."""
    forecaster, seed, numbers = pickle.load(sys.stdin.buffer)
    unsent, due = {}, 0.0
    for number in numbers:
        unsent[number] = forecaster.play_one(dice_for(seed, number).random, lambda: False)
        if time.monotonic() >= due or number == numbers[-1]:
            pickle.dump(unsent, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            unsent, due = {}, time.monotonic() + REPORT_SECONDS


if __name__ == "__main__":
    work()
