"""The one Import and the one Export. Files can also be dropped on the window."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.importing import SHELVES
from gmdesk.storage import folders
from gmdesk.widgets import file_dialogs
from gmdesk.window.features import library, maps, notebook
from gmdesk.window.table_window import TableWindow
from rules.campaign import bestiary
from rules.core.notebook import Page, Picture, RandomTable
from rules.core.table import Character, Foe
from rules.shared import names

if TYPE_CHECKING:
    from gmdesk.importing.files import Source

# By command: its name, its button, and what is said beside that.
_IMPORTS = {
    "import-files": (
        "Import files…",
        "Choose files…",
        "Characters, foes and spreadsheets, Markdown pages, pictures and tables, an export of gmdesk, or CSRD.json.",
    ),
    "import-map": ("Import a map…", "A map…", "A picture, or a Universal VTT file with its walls. It is put in play."),
    "import-folder": ("Import a folder…", "Choose a folder…", "A vault of notes, or a folder of creatures."),
    "import-paste": ("Paste stat blocks", "Paste", "Stat blocks or rows of a spreadsheet that you have copied."),
    "import-campaign": ("Take another campaign's foes…", "Another campaign…", "Its bestiary and its encounters."),
}
_EXPORTS = {
    "export-all": (
        "Export everything…",
        "Everything…",
        "The party, the stash, the foes, the notebook and maps, as JSON.",
    ),
    "export-party": ("Export the party…", "The party…", "The characters, as JSON."),
    "export-bestiary": ("Export the foes…", "Foes and encounters…", "Your own bestiary and encounters, as JSON."),
    "export-csv": ("Export the foes as CSV…", "Foes as a spreadsheet…", "Your own bestiary, as CSV."),
    "export-notes": ("Export the notebook…", "The notebook…", "A folder of Markdown files and pictures."),
}


def install(window: TableWindow) -> None:
    runs = {
        "import-files": partial(_choose_files, window),
        "import-map": partial(maps.choose_file, window),
        "import-folder": partial(_choose_folder, window),
        "import-paste": partial(_paste, window),
        "import-campaign": partial(_choose_campaign, window),
        "export-all": partial(_export, window, SHELVES, "JSON"),
        "export-party": partial(_export, window, ("characters",), "JSON"),
        "export-bestiary": partial(_export, window, ("bestiary", "encounters"), "JSON"),
        "export-csv": partial(_export, window, ("bestiary",), "CSV"),
        "export-notes": partial(_export_notebook, window),
    }
    about = "You see what was read before anything changes. You can also drop files on the window."
    window.command("import", "File", "&Import…", partial(_offer, window, "Import", about, _IMPORTS), "Ctrl+I")
    about = "Any of these can be imported again, here or on another computer."
    window.command("export", "File", "&Export…", partial(_offer, window, "Export", about, _EXPORTS))
    for name, (text, _, _) in (_IMPORTS | _EXPORTS).items():
        window.command(name, "File", text, runs[name])
    window.command("import-notes", "File", "Import a vault into the notebook…", partial(_choose_vault, window))
    window.setAcceptDrops(True)
    window.dropped.connect(partial(review, window))


def _offer(window: TableWindow, title: str, about: str, commands: dict[str, tuple[str, str, str]]) -> None:
    from gmdesk.pages.chooser import Chooser, Way

    ways = [Way(text, said, window.commands[name].trigger) for name, (_, text, said) in commands.items()]
    window.pages.turn(title.lower(), lambda: Chooser(title, about, ways, window.pages.go_back))


def review(window: TableWindow, given: "Sequence[Source]") -> None:
    if path := maps.one_map_among(window, given):
        maps.put_in_play(window, path)
        return
    from gmdesk.pages.import_page import ImportPage

    def make() -> QWidget:
        from_notebook = window.pages.last_tab == "notebook"
        return ImportPage(window.desk, given, partial(_show_imported, window), from_notebook=from_notebook)

    window.pages.turn("review", make, anew=True)


def _show_imported(window: TableWindow, imported: Sequence[object]) -> None:
    table = window.desk.table
    foe = next((one for one in imported if isinstance(one, Foe)), None)
    written = next((one for one in imported if isinstance(one, Page | Picture | RandomTable)), None)
    if any(isinstance(one, Character) for one in imported):
        window.pages.leave()
    elif foe:
        library.turn_to(window).show_foe(bestiary.exactly(window.desk.game, table, foe.name) or foe)
    elif written:
        kept = (*table.pages.values(), *table.pictures.values(), *table.random_tables.values())
        same = (one for one in kept if type(one) is type(written) and one.name == written.name)
        notebook.feature_of(window).state.open(next(same, None))
    else:
        window.pages.go_back()


def _choose_files(window: TableWindow) -> None:
    from gmdesk.importing.files import SUFFIXES
    from gmdesk.pages.import_page import NOTEBOOK_SUFFIXES

    if chosen := file_dialogs.ask_for_files(window, "Import", "What gmdesk reads", (*SUFFIXES, *NOTEBOOK_SUFFIXES)):
        review(window, chosen)


def _choose_folder(window: TableWindow) -> None:
    if chosen := file_dialogs.ask_for_folder(window, "Import a folder"):
        review(window, [chosen])


def _choose_vault(window: TableWindow) -> None:
    window.commands["notebook"].trigger()
    _choose_folder(window)


def _choose_campaign(window: TableWindow) -> None:
    if chosen := file_dialogs.ask_for_files(window, "Import", "Campaigns", [folders.SUFFIX], folders.data_folder()):
        review(window, chosen)


def _paste(window: TableWindow) -> None:
    """Text, or files that were copied in a file manager."""
    from gmdesk.importing.files import Pasted

    held = QApplication.clipboard().mimeData()
    if held and (paths := [Path(url.toLocalFile()) for url in held.urls() if url.isLocalFile()]):
        review(window, paths)
    elif held and held.text().strip():
        review(window, [Pasted(held.text())])
    else:
        window.banner.say("There is nothing to paste: copy a stat block first.")


def _export(window: TableWindow, shelves: tuple[str, ...], kind: str) -> None:
    from gmdesk.importing.export import export

    campaign = window.desk.campaign
    game_format = plugin_of(campaign.game).import_format(campaign.game)
    if path := file_dialogs.ask_where(window, "Export", campaign.title, kind, f".{kind.lower()}"):
        window.desk.attempt(lambda: window.banner.say(export(campaign, game_format, path, shelves)))


def _export_notebook(window: TableWindow) -> None:
    """Into a new folder inside the one that is chosen."""
    from gmdesk.importing.notebook import vault_export

    if chosen := file_dialogs.ask_for_folder(window, "Export the notebook into"):
        campaign = window.desk.campaign
        notebook.feature_of(window).state.leaving.emit()
        numbered = names.numberings(folders.file_name(f"{campaign.title[:40]} notebook", ""))
        folder = next(chosen / name for name in numbered if not (chosen / name).exists())
        window.desk.attempt(lambda: window.banner.say(vault_export.export(campaign, folder)))
