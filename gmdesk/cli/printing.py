"""`print`."""

import sys
from argparse import Namespace
from pathlib import Path

from gmdesk.cli.subcommands import Commands, without_qt
from gmdesk.games.registry import open_campaign, plugin_of
from gmdesk.storage.writing import write_whole
from rules.core.table import Character
from rules.refusal import Refusal
from rules.words import counted, pick


def declare(commands: Commands) -> None:
    parser = commands.add("print", print_pages)
    parser.add_argument("names", metavar="NAME", nargs="*", help="characters; the whole party if there is none")
    parser.add_argument("-o", "--output", metavar="OUT.pdf", required=True, type=Path)
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="by your locale unless given")
    parser.add_argument("--page", type=str.lower, choices=("party", "blank", "rules"), help="in place of summaries")
    parser.add_argument("--leave-blank", action="store_true", help="leave current values for the pencil")


def print_pages(options: Namespace) -> None:
    """write character summaries to a PDF"""
    try:
        from PySide6.QtGui import QGuiApplication

        from gmdesk.printing import documents, output
    except ImportError as error:
        raise without_qt(error) from error
    with open_campaign(options.campaign, write=False) as campaign:
        party = campaign.table.every(Character)
        named = (pick(name, ((one.name, one.id) for one in party), "character called") for name in options.names)
        chosen = [campaign.table.get(who, Character) for who in dict.fromkeys(named)] or party
        plugin = plugin_of(campaign.game)
        if options.page == "blank":
            wanted = [documents.blank(campaign, plugin.paper())]
        elif options.page == "rules":
            wanted = [documents.rules(campaign, plugin.rules_text())]
        elif not chosen:
            raise Refusal("The party has no characters to print.")
        elif options.page:
            wanted = [documents.party(campaign, plugin.paper(), chosen)]
        else:
            wanted = [
                documents.summary(campaign, plugin.paper(), one, current=not options.leave_blank) for one in chosen
            ]
    # Windows and macOS need no display, and their offscreen platform would not see the system's fonts.
    if not QGuiApplication.instance():
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QGuiApplication(["gmdesk", *platform])
    content, pages = output.pdf(wanted, options.paper or output.usual_paper())
    write_whole(options.output, content)
    print(f"Wrote {counted(pages, 'page')} to {options.output}. {output.missing_letters(wanted)}".strip())
