"""`print`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gmdesk.cli.subcommands import Commands, without_qt
from gmdesk.games.registry import open_campaign, plugin_of
from gmdesk.model.campaign import Campaign
from gmdesk.storage.writing import write_whole
from rules.campaign.notebook import pages as notebook_pages
from rules.core.table import Character
from rules.refusal import Refusal
from rules.words import counted, pick

if TYPE_CHECKING:
    from gmdesk.printing.blocks import Document

PAGES = ("party", "blank", "rules", "cards", "cyphers", "notebook", "map")


def declare(commands: Commands) -> None:
    parser = commands.add("print", print_pages)
    names = "characters, pages of the notebook or maps; the whole party if there is none"
    parser.add_argument("names", metavar="NAME", nargs="*", help=names)
    parser.add_argument("-o", "--output", metavar="OUT.pdf", required=True, type=Path)
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="by your locale unless given")
    parser.add_argument("--page", type=str.lower, choices=PAGES, help="in place of summaries")
    parser.add_argument("--leave-blank", action="store_true", help="leave current values for the pencil")
    parser.add_argument("--no-portraits", action="store_true", help="leave the portraits off the summaries")
    parser.add_argument(
        "--secrets", action="store_true", help="keep the GM's secrets on a page of the notebook, and print a map whole"
    )


def _documents(campaign: Campaign, options: Namespace) -> "list[Document]":
    from gmdesk.printing import documents, notebook

    plugin = plugin_of(campaign.game)
    layout = plugin.paper()
    if options.page == "notebook":
        if not options.names:
            raise Refusal("Name the page of the notebook to print.")
        pages = dict.fromkeys(notebook_pages.named(campaign.table, name) for name in options.names)
        return [notebook.page(campaign, one, layout.look, secrets=options.secrets) for one in pages]
    if options.page == "map":
        from gmdesk.printing import maps
        from rules.campaign.maps import shelf

        wanted = [shelf.named(campaign.table, name) for name in options.names] or [shelf.in_play(campaign.table)]
        return [maps.sheet(campaign, one, layout.look, whole=options.secrets) for one in wanted]
    if options.secrets:
        raise Refusal("--secrets goes only with --page notebook or --page map.")
    party = campaign.table.every(Character)
    named = (pick(name, ((one.name, one.id) for one in party), "character called") for name in options.names)
    chosen = [campaign.table.get(who, Character) for who in dict.fromkeys(named)] or party
    if options.page == "blank":
        return [documents.blank(campaign, layout)]
    if options.page == "rules":
        return [documents.rules(campaign, layout, plugin.rules_text())]
    if not chosen:
        raise Refusal("The party has no characters to print.")
    if options.page == "party":
        return [documents.party(campaign, layout, chosen)]
    if options.page in ("cards", "cyphers"):
        stash = () if options.names else campaign.table.stash.items
        return [documents.cards(layout, chosen, stash, cyphers_only=options.page == "cyphers")]
    current, portrait = not options.leave_blank, not options.no_portraits
    return [documents.summary(campaign, layout, one, current=current, portrait=portrait) for one in chosen]


def print_pages(options: Namespace) -> None:
    """write character summaries, rules, cards or notes to a PDF"""
    try:
        from PySide6.QtGui import QGuiApplication

        from gmdesk.printing import output
    except ImportError as error:
        raise without_qt(error) from error
    with open_campaign(options.campaign, write=False) as campaign:
        wanted = _documents(campaign, options)
    # Windows and macOS need no display, and their offscreen platform would not see the system's fonts.
    if not QGuiApplication.instance():
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QGuiApplication(["gmdesk", *platform])
    content, pages = output.pdf(wanted, options.paper or output.usual_paper())
    write_whole(options.output, content)
    print(f"Wrote {counted(pages, 'page')} to {options.output}. {output.missing_letters(wanted)}".strip())
