"""`import` and `export`."""

from argparse import Namespace
from pathlib import Path

from gmdesk.cli.subcommands import Commands
from gmdesk.games.registry import open_campaign, plugin_of, readers
from gmdesk.importing import SHELVES
from rules.refusal import Refusal
from rules.words import listed


def declare(commands: Commands) -> None:
    parser = commands.add("import", import_files)
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="JSON, CSV, TSV, xlsx, stat blocks in .md or .txt, a folder of them, or another campaign",
    )
    parser.add_argument("--update", action="store_true", help="replace the sheet of a character of the same name")
    parser = commands.add("export", export)
    parser.add_argument("-o", "--output", metavar="OUT", required=True, type=Path, help="a .json or a .csv file")
    parser.add_argument("--only", type=str.lower, choices=SHELVES, help="leave the rest out")


def import_files(options: Namespace) -> None:
    """read characters into the party, and creatures into the bestiary"""
    from gmdesk.importing.plan import Plan, report_lines

    with open_campaign(options.campaign) as campaign:
        plan = Plan.of(campaign.scene(), readers(campaign.game), options.files, update=options.update)
        if plan.records:
            plan.carry_out(campaign)
    troubles = [report.reading.refusal for report in plan.reports if report.reading.refusal]
    for report in plan.reports:
        if not report.reading.refusal:
            print("\n".join(report_lines(report)))
            if not (report.new or report.known):
                troubles.append(f"Nothing in {report.reading.file} could be imported.")
    if plan.updatable and not options.update:
        print(f"To update the sheet of {listed(plan.updatable)} instead, undo this and import again with --update.")
    if plan.preset:
        print(f'To play these characters as their players expect, use the line "rule preset={plan.preset}".')
    if troubles:
        raise Refusal(" ".join(troubles))


def export(options: Namespace) -> None:
    """write characters, the bestiary and encounters as JSON, or the bestiary as CSV"""
    from gmdesk.importing.export import export as write

    with open_campaign(options.campaign, write=False) as campaign:
        game_format = plugin_of(campaign.game).import_format(campaign.game)
        print(write(campaign, game_format, options.output, [options.only] if options.only else SHELVES))
