"""`forecast`."""

import argparse
from contextlib import nullcontext

from gmdesk.cli.subcommands import Commands, print_json
from gmdesk.games.registry import open_campaign
from gmdesk.model.forecast import SECONDS, SEED, TOO_LARGE, Fights, figures, time_limit
from gmdesk.model.forecast_workers import Workers, work
from rules.refusal import Refusal, within
from rules.views.forecast import FIGHTS
from rules.words import counted

MAX_FIGHTS = 100_000
FEW_FIGHTS = 200
"""These are played before a worker has started."""
KEYS = ("win", "anyone_down", "undecided", "rounds", "fallen", "losses")


class _Work(argparse.Action):
    """How the self-contained app starts a worker. Like --help, it needs no campaign, and ends the program."""

    def __call__(self, parser: argparse.ArgumentParser, *given: object, **named: object) -> None:
        work()
        parser.exit()


def declare(commands: Commands) -> None:
    parser = commands.add("forecast", forecast)
    usual = f"{FIGHTS:,}, or as many as {SECONDS} seconds allow"
    parser.add_argument("--fights", type=int, metavar="N", help=f"how many to play ({usual})")
    parser.add_argument("--seed", type=int, default=SEED, metavar="N", help="the same seed gives the same figures")
    parser.add_argument("--json", action="store_true", help="as JSON")
    parser.add_argument("--worker", action=_Work, nargs=0, help=argparse.SUPPRESS)


def forecast(options: argparse.Namespace) -> None:
    """play the party against the foes on the table, many times"""
    wanted = FIGHTS if options.fights is None else within(options.fights, 1, MAX_FIGHTS, "The number of fights")
    time_is_up = time_limit() if options.fights is None else lambda: False
    workers = Workers() if wanted > FEW_FIGHTS else None
    with workers or nullcontext():
        with open_campaign(options.campaign, write=False) as campaign:
            running = Fights(campaign.game, campaign.table, seed=options.seed, wanted=wanted)
        running.play(time_is_up, workers=workers)
    if not running.played:
        raise Refusal(TOO_LARGE)
    result = running.so_far()
    if options.json:
        values = {key: getattr(result, key).value for key in KEYS}
        margins = {key: getattr(result, key).margin for key in KEYS}
        print_json({**values, "margins": margins, "word": result.word, "fights": result.fights})
        return
    stopped = f" (all that {SECONDS} seconds allowed)" if result.fights < wanted else ""
    print(f"{result.word.capitalize()}, over {counted(result.fights, 'fight')}{stopped}:")
    for figure in figures(result):
        print(f"  {figure.name:<20}{figure.value:>6} {figure.margin}")
