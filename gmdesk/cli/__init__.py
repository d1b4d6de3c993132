"""The `gmdesk` command. Only the window and printing load Qt."""

import builtins
import gc
import io
import os
import sys
from collections.abc import Sequence

from rules.refusal import Refusal

COMMANDS = ("new", "do", "show", "roll", "odds", "print", "import", "export", "forecast", "serve")
"""Any other word is a campaign to open. They are listed here so that the window starts without loading them."""


def _load_qt() -> None:
    """PySide hooks every later import, to read the module's source for a `__feature__` that gmdesk never uses."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _open_window(campaign: str | None) -> None:
    named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or os.environ.get("QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not named:
        raise Refusal("There is no display to open the window on; `gmdesk --help` lists what works without one.")
    # Nearly all that a launch makes is kept, so looking for garbage would only slow it. The window turns this back on.
    gc.disable()
    try:
        _load_qt()
        from gmdesk.window.app import run
    except ImportError as error:
        from gmdesk import system_libraries
        from gmdesk.cli.subcommands import without_qt

        if advice := system_libraries.advice(system_libraries.OFFSCREEN | system_libraries.X11):
            raise Refusal(advice) from error
        raise without_qt(error) from error
    run(campaign)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if len(arguments) <= 1 and not any(word in COMMANDS or word.startswith("-") for word in arguments):
            _open_window(arguments[0] if arguments else None)
        else:
            from gmdesk.cli import parser

            parser.run(arguments)
    except Refusal as refusal:
        print(" ".join(str(refusal).splitlines()), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader has gone, and Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        print("Stopped; everything printed so far is saved.", file=sys.stderr)
        return 1
    except Exception as error:
        from gmdesk import faults

        print(faults.record(error), file=sys.stderr)
        return 1
    return 0
