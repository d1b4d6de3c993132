"""The `gmdesk` command. Only the window and printing load Qt."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence

from gmdesk import __version__
from gmdesk.cli import dice, forecast, importing, printing, serve, table
from gmdesk.cli.subcommands import Commands, without_qt
from gmdesk.storage import folders, neighbours
from rules.refusal import Refusal

DECLARERS = (table.declare, dice.declare, printing.declare, importing.declare, forecast.declare, serve.declare)


def _parser() -> tuple[argparse.ArgumentParser, Commands]:
    parser = argparse.ArgumentParser(
        prog="gmdesk",
        usage="gmdesk [CAMPAIGN]\n       gmdesk COMMAND ...",
        description="A desktop companion for a tabletop game master. With no command, it opens the window: "
        "on CAMPAIGN, else the last one, else the welcome screen.",
        epilog="CAMPAIGN is a name in the user data directory, or the path of a .gmdesk file.",
    )
    parser.add_argument("--version", action="version", version=f"gmdesk {__version__}")
    commands = Commands(parser)
    for declare in DECLARERS:
        declare(commands)
    return parser, commands


def _open_window(campaign: str | None) -> None:
    named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or os.environ.get("QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not named:
        raise Refusal("There is no display to open the window on; `gmdesk --help` lists what works without one.")
    # Nearly all that a launch makes is kept, so looking for garbage would only slow it. The window turns this back on.
    gc.disable()
    try:
        from gmdesk.window.app import run
    except ImportError as error:
        from gmdesk import system_libraries

        if advice := system_libraries.advice(system_libraries.OFFSCREEN | system_libraries.X11):
            raise Refusal(advice) from error
        raise without_qt(error) from error
    run(campaign)


def _tell_of_neighbours(options: argparse.Namespace) -> None:
    """On standard error, so that what a script reads stays clean."""
    given = vars(options)
    campaigns = [path for path in given.get("files", ()) if path.suffix.lower() == folders.SUFFIX]
    if given.get("campaign"):
        campaigns.insert(0, options.campaign)
    for campaign in campaigns:
        for notice in neighbours.notices(campaign):
            print(notice, file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            reads = stream is sys.stdin
            stream.reconfigure(
                encoding="utf-8-sig" if reads else "utf-8", errors="surrogateescape" if reads else "replace"
            )
    parser, commands = _parser()
    try:
        if len(arguments) <= 1 and not any(word in commands.names or word.startswith("-") for word in arguments):
            _open_window(arguments[0] if arguments else None)
        else:
            options = parser.parse_args(dice.with_negatives(arguments))
            try:
                options.run(options)
            finally:
                _tell_of_neighbours(options)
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
