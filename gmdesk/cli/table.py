"""`new`, `do` and `show`."""

import sys
from argparse import ArgumentTypeError, Namespace

from gmdesk.cli import report
from gmdesk.cli.subcommands import Commands, print_change, print_json
from gmdesk.games.registry import PLUGINS, create_campaign, is_a_game_file, open_campaign, plugin_of
from rules.refusal import Refusal


def declare(commands: Commands) -> None:
    parser = commands.add("new", new)
    parser.add_argument(
        "--game", required=True, type=_game, help=f"{', '.join(PLUGINS)}, or your own game's .toml file"
    )
    parser.add_argument("--sample", action="store_true", help="with a party and a fight ready")
    parser = commands.add("do", do)
    parser.add_argument("lines", metavar="LINE", nargs="+", help="a command-bar line; - reads them from standard input")
    parser = commands.add("show", show)
    parser.add_argument("--json", action="store_true", help="as JSON")
    parser.add_argument("--players", action="store_true", help="only what the player screen is given")
    parser.add_argument("--search", metavar="WORDS", help="only the pages, foes, notes, items and log lines with these")


def _game(typed: str) -> str:
    if is_a_game_file(typed):
        return typed
    if typed.lower() not in PLUGINS:
        raise ArgumentTypeError(f"invalid choice: {typed!r} (choose from {', '.join(PLUGINS)}, or name a .toml file)")
    return typed.lower()


def new(options: Namespace) -> None:
    """make a campaign, never over another"""
    create_campaign(options.campaign, options.game, sample=options.sample)
    print(f"Made {options.campaign}")


def do(options: Namespace) -> None:
    """run command-bar lines, saving each, until one is refused"""
    with open_campaign(options.campaign) as campaign:
        for warning in plugin_of(campaign.game).warnings(campaign.game):
            print(warning)
        for given in options.lines:
            for line in sys.stdin if given == "-" else [given]:
                if given == "-" and (not line.strip() or line.lstrip().startswith("#")):
                    continue
                print_change(campaign.run(line.strip()))
                if campaign.file.warning:
                    print(campaign.file.warning, file=sys.stderr)
                    campaign.file.warning = ""


def show(options: Namespace) -> None:
    """print the table"""
    with open_campaign(options.campaign, write=False) as campaign:
        shown: object
        if options.search is not None:
            if options.players:
                raise Refusal("A search finds the GM's secrets, so it cannot go with --players.")
            shown = (
                report.found(campaign, options.search)
                if options.json
                else report.describe_found(campaign, options.search)
            )
        elif options.players:
            from gmdesk.cli import players_report
            from gmdesk.model import player_gateway

            gateway = player_gateway.PlayerGateway(campaign)
            view = gateway.view(report.LOG_LINES)
            shown = players_report.report(view, gateway) if options.json else players_report.describe(view)
        else:
            shown = report.report(campaign) if options.json else report.describe(campaign)
    if options.json:
        print_json(shown)
    else:
        print(shown)
