"""`import` and `export`."""

from argparse import Namespace
from pathlib import Path

from gmdesk.cli.subcommands import Commands
from gmdesk.importing import SHELVES
from gmdesk.model.campaign import Campaign
from rules.refusal import Refusal


def declare(commands: Commands) -> None:
    parser = commands.add("import", take_in)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="JSON, CSV, TSV, xlsx, or another campaign")
    parser = commands.add("export", export)
    parser.add_argument("-o", "--output", metavar="OUT", required=True, type=Path, help="a .json or a .csv file")
    parser.add_argument("--only", type=str.lower, choices=SHELVES, help="leave the rest out")


def take_in(options: Namespace) -> None:
    """read characters into the party, and creatures into the bestiary"""
    from gmdesk.importing.plan import Plan, told

    with Campaign(options.campaign) as campaign:
        plan = Plan.of(campaign.scene(), options.files)
        if plan.records:
            plan.carry_out(campaign)
    troubles = [report.reading.refusal for report in plan.reports if report.reading.refusal]
    for report in plan.reports:
        if not report.reading.refusal:
            print("\n".join(told(report)))
            if not (report.new or report.known):
                troubles.append(f"Nothing in {report.reading.file} could be imported.")
    if plan.preset:
        print(f'To play these characters as their players expect, use the line "rule preset={plan.preset}".')
    if troubles:
        raise Refusal(" ".join(troubles))


def export(options: Namespace) -> None:
    """write characters, the bestiary and encounters as JSON, or the bestiary as CSV"""
    from gmdesk.importing.export import export as write

    with Campaign(options.campaign, write=False) as campaign:
        print(write(campaign, options.output, [options.only] if options.only else SHELVES))
