"""Further processes that play a forecast's fights, since Python keeps one process to one core.

They are plain subprocesses. `multiprocessing` would run the caller's main script again in each.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gmdesk.model.forecast_batches import Job, Setup

MOST_CORES = 8
BATCHES_AHEAD = 2
"""A worker holds this many, so that it is never idle while its report is read."""
GRACE_SECONDS = 3.0
"""A worker that is still busy this long after its forecast has ended is stopped."""


class Workers:
    """One for each further core. Starting one takes as long as some hundreds of fights, so they serve many jobs."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._changing = threading.Lock()

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *cause: object) -> None:
        self.stop()

    def start(self) -> None:
        """Those that are not running. The forecast does without any that cannot start."""
        with self._changing, suppress(OSError):
            self._workers = [worker for worker in self._workers if worker.running]
            while len(self._workers) < min(os.cpu_count() or 1, MOST_CORES) - 1:
                self._workers.append(_Worker())

    def stop(self) -> None:
        with self._changing:
            while self._workers:
                self._workers.pop().stop()

    @contextmanager
    def helping(self, job: Job) -> Iterator[None]:
        self.start()
        # Here, as the forecaster changes once it plays.
        opening = pickle.dumps(job.setup)
        helpers = {worker: threading.Thread(target=worker.help, args=(job, opening)) for worker in self._workers}
        for helper in helpers.values():
            helper.daemon = True
            helper.start()
        try:
            yield
        finally:
            job.over = True
            watch = threading.Timer(GRACE_SECONDS, _stop_the_busy, [helpers])
            watch.daemon = True
            watch.start()


def _stop_the_busy(helpers: "dict[_Worker, threading.Thread]") -> None:
    for worker, helper in helpers.items():
        if helper.is_alive():
            worker.stop()


class _Worker:
    def __init__(self) -> None:
        self._process = _start()
        self._one_job_at_a_time = threading.Lock()

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def help(self, job: Job, opening: bytes) -> None:
        """If the worker fails, the batches that it holds are simply not played."""
        assert self._process.stdout
        with self._one_job_at_a_time:
            if job.over:
                return
            try:
                # Empty batches come first, so that a worker that is still starting holds up no fight.
                self._send(opening + pickle.dumps(range(0)) * BATCHES_AHEAD)
                held = BATCHES_AHEAD
                while held:
                    job.record(*pickle.load(self._process.stdout))
                    if batch := job.next_batch():
                        self._send(pickle.dumps(batch))
                    else:
                        held -= 1
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()

    def _send(self, message: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(message)
        self._process.stdin.flush()

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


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
    """The worker's side. It is sent a setup, then batches, and ends when the program does."""
    with suppress(EOFError):
        setup = pickle.load(sys.stdin.buffer)
        while True:
            message = pickle.load(sys.stdin.buffer)
            if isinstance(message, Setup):
                setup = message
                continue
            pickle.dump((message, setup.play(message, lambda: False)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    work()
