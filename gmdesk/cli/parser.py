"""Reading the arguments of a subcommand, and running it."""

import argparse
import io
import sys

from gmdesk import __version__
from gmdesk.cli import dice, forecast, import_export, printing, serve, table
from gmdesk.cli.subcommands import Commands
from gmdesk.storage import folders, neighbours

DECLARERS = (table.declare, dice.declare, printing.declare, import_export.declare, forecast.declare, serve.declare)


def _parser() -> argparse.ArgumentParser:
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
    return parser


def _tell_of_neighbours(options: argparse.Namespace) -> None:
    """On standard error, so that what a script reads stays clean."""
    given = vars(options)
    campaigns = [path for path in given.get("files", ()) if path.suffix.lower() == folders.SUFFIX]
    if given.get("campaign"):
        campaigns.insert(0, options.campaign)
    for campaign in campaigns:
        for notice in neighbours.notices(campaign):
            print(notice, file=sys.stderr)


def run(arguments: list[str]) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    options = _parser().parse_args(dice.with_negatives(arguments))
    try:
        options.run(options)
    finally:
        _tell_of_neighbours(options)
