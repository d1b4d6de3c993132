"""The notebook as a folder of Markdown files and pictures. What came from a vault goes back with the same bytes."""

import os
from contextlib import ExitStack
from pathlib import Path

from gmdesk.model.campaign import Campaign
from gmdesk.storage import folders
from gmdesk.storage.failures import FileTrouble, in_words
from rules.campaign.notebook import gallery
from rules.campaign.notebook.additions import Additions
from rules.core.notebook import Page, Picture
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared import names
from rules.words import folded, listed

_ALWAYS_FITS = 40
"""Characters of a name that a file's name can hold, whatever they are."""


def _stays_inside(path: str) -> bool:
    """A path can come from a JSON file that anyone wrote."""
    is_windows_path = os.name == "nt" and (":" in path or "\\" in path)
    return not is_windows_path and all(part not in ("", ".", "..") for part in path.split("/"))


def _file_name(name: str) -> str:
    try:
        return folders.file_name(name, "")
    except Refusal:
        return folders.file_name(name[:_ALWAYS_FITS], "")


def exported_paths(table: Table) -> dict[str, Page | Picture]:
    """What came from a vault goes back to its path. No two paths differ only in case, unless they came so."""
    records: list[Page | Picture] = [*table.pages.values(), *table.pictures.values()]
    paths: dict[str, Page | Picture] = {}
    others = []
    for record in records:
        if _stays_inside(record.file) and record.file not in paths:
            paths[record.file] = record
        else:
            others.append(record)
    taken = set(map(folded, paths))
    for record in others:
        if isinstance(record, Page):
            above, stem, suffix = record.folder.split("/") if record.folder else [], record.name, ".md"
        else:
            above, (stem, suffix) = [], gallery.split_suffix(record.name)
        within = "".join(f"{_file_name(part)}/" for part in above)
        candidates = (within + name + suffix for name in names.numberings(_file_name(stem)))
        path = next(path for path in candidates if folded(path) not in taken)
        taken.add(folded(path))
        paths[path] = record
    return paths


def _content(campaign: Campaign, record: Page | Picture) -> bytes:
    return campaign.text_of(record).encode() if isinstance(record, Page) else campaign.file.picture(record.key)


def _write_all(campaign: Campaign, folder: Path) -> None:
    """Or nothing: a part of a vault would pass for the whole."""
    with ExitStack() as taking_back:
        for path, record in exported_paths(campaign.table).items():
            for above in reversed((folder / path).parents):
                if not above.is_dir():
                    above.mkdir()
                    taking_back.callback(above.rmdir)
            with (folder / path).open("xb") as file:
                taking_back.callback((folder / path).unlink)
                file.write(_content(campaign, record))
        taking_back.pop_all()


def export(campaign: Campaign, folder: Path) -> str:
    """Into a new or empty folder, so that no file of the GM's is written over. Returns what happened."""
    table = campaign.table
    if not (table.pages or table.pictures):
        raise Refusal("The notebook has no pages or pictures to export.")
    try:
        with in_words(folder, "write to"):
            if folder.exists() and any(folder.iterdir()):
                raise Refusal(f"{folder} is not empty, and an export never writes over a file: choose a new folder.")
            _write_all(campaign, folder)
    except FileTrouble as trouble:
        # The campaign's own file is not at fault.
        raise Refusal(str(trouble)) from trouble
    exported = Additions(pages=tuple(table.pages.values()), pictures=tuple(table.pictures.values()))
    return f"Exported {listed(exported.counts)} to {folder}."
