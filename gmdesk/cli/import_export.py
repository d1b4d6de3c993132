"""`import` and `export`."""

from argparse import Namespace
from pathlib import Path

from gmdesk.cli.subcommands import Commands, print_change
from gmdesk.games.registry import is_a_game_file, open_campaign, plugin_of, readers
from gmdesk.importing import SHELVES
from gmdesk.model.campaign import Campaign
from rules.refusal import Refusal
from rules.words import listed


def declare(commands: Commands) -> None:
    parser = commands.add("import", import_files)
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="JSON, CSV, TSV, xlsx, stat blocks in .md or .txt, a folder of them, a map, or another campaign",
    )
    parser.add_argument(
        "--update",
        action="store_true",
        help="update a character of the same name, or your own game's rules; with --notebook, what has changed",
    )
    parser.add_argument(
        "--notebook", action="store_true", help="read Markdown as pages, pictures into the gallery, and CSV as tables"
    )
    parser = commands.add("export", export)
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        required=True,
        type=Path,
        help="a .json or a .csv file; with --only notebook, a new folder too; with --only map, a .png",
    )
    parser.add_argument(
        "--only",
        type=str.lower,
        choices=(*SHELVES, "map"),
        help="leave the rest out; map is the map in play as players see it",
    )


def import_files(options: Namespace) -> None:
    """read characters into the party and creatures into the bestiary, or a vault into the notebook"""
    from gmdesk.importing.plan import Plan, report_lines

    if options.notebook:
        _import_into_notebook(options)
        return
    with open_campaign(options.campaign) as campaign:
        if campaign.table.game_file and any(is_a_game_file(path.name) for path in options.files):
            _change_rules(campaign, options)
            return
        plan = Plan.of(campaign.scene(), readers(campaign.game), options.files, update=options.update)
        if not plan.is_empty:
            plan.carry_out(campaign)
    troubles = [report.reading.refusal for report in plan.reports if report.reading.refusal]
    for report in plan.reports:
        if not report.reading.refusal:
            print("\n".join(report_lines(report)))
            was_read = report.new or report.known or report.notebook.counts or report.reading.library
            if not was_read and report.stash is None:
                troubles.append(f"Nothing in {report.reading.file} could be imported.")
    if plan.updatable and not options.update:
        print(f"To update the sheet of {listed(plan.updatable)} instead, undo this and import again with --update.")
    if plan.preset:
        print(f'To play these characters as their players expect, use the line "rule preset={plan.preset}".')
    if any(path.is_dir() or path.suffix.lower() == ".md" for path in options.files):
        print("To keep notes as pages of the notebook, import them with --notebook.")
    if troubles:
        raise Refusal(" ".join(troubles))


def _change_rules(campaign: Campaign, options: Namespace) -> None:
    from gmdesk.games.own import files

    if len(options.files) > 1:
        raise Refusal("A game's file is imported by itself.")
    text = files.checked_text_of(options.files[0])
    lost = files.losses(campaign, text)
    if text == campaign.table.game_file:
        print("The campaign already plays by this file.")
    elif not options.update:
        raise Refusal(" ".join([*lost, f"To play by the rules in {options.files[0].name}, import it with --update."]))
    else:
        for loss in lost:
            print(f"{loss} Undo brings it back.")
        print_change(campaign.do(files.change_to(text)))


def _import_into_notebook(options: Namespace) -> None:
    from gmdesk.importing.notebook.vault_import import VaultImport

    with open_campaign(options.campaign) as campaign:
        reading = VaultImport(campaign.table, options.files, replace=options.update)
        print(reading.carry_out(campaign))
    for cause in reading.left_out:
        print(f"  {cause}")
    if reading.differing:
        print("To replace them instead, undo this and import again with --update.")


def export(options: Namespace) -> None:
    """write a campaign's contents as JSON, its bestiary as CSV, or its notebook as a folder of Markdown files"""
    from gmdesk.importing import maps
    from gmdesk.importing.export import export as write
    from gmdesk.importing.notebook import vault_export

    with open_campaign(options.campaign, write=False) as campaign:
        if options.only == "notebook" and options.output.suffix.lower() not in (".json", ".csv"):
            print(vault_export.export(campaign, options.output))
            return
        if options.only == "map":
            print(maps.export_as_seen(campaign, options.output))
            return
        game_format = plugin_of(campaign.game).import_format(campaign.game)
        print(write(campaign, game_format, options.output, [options.only] if options.only else SHELVES))
