"""Finding out which files are there, without waiting for a drive that does not answer."""

import threading
import time
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import Path

PATIENCE = 0.25
"""In seconds, for all the paths together."""


class Presence(Enum):
    THERE = auto()
    ABSENT = auto()
    SILENT = auto()


class _Look(threading.Thread):
    def __init__(self, path: Path) -> None:
        # A daemon, as nothing can interrupt it, and it must not keep the program from ending.
        super().__init__(daemon=True)
        self._path, self.deadline = path, time.monotonic() + PATIENCE
        self.presence = Presence.SILENT
        self.start()

    def run(self) -> None:
        try:
            self.presence = Presence.THERE if self._path.is_file() else Presence.ABSENT
        except OSError:
            self.presence = Presence.ABSENT


_looks: dict[Path, _Look] = {}
"""The latest at each path, so that one that still hangs is not waited for again."""


def examined(paths: Sequence[Path]) -> Iterator[tuple[Path, Presence]]:
    for path in paths:
        if path not in _looks or not _looks[path].is_alive():
            _looks[path] = _Look(path)
    for path in paths:
        look = _looks[path]
        look.join(max(look.deadline - time.monotonic(), 0))
        yield path, look.presence
