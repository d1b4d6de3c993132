"""A folder of Markdown files and pictures, such as an Obsidian vault: into the notebook."""

import csv
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from gmdesk.importing.decoding import decoded
from gmdesk.importing.notebook import pictures
from gmdesk.importing.notebook.vault_export import exported_paths
from gmdesk.model.campaign import Campaign
from gmdesk.storage import folders
from gmdesk.storage.savefile import picture_key
from rules.campaign import bestiary
from rules.campaign.notebook import gallery, pages, random_tables, shelves, table_rows
from rules.campaign.notebook.importing import Additions, AddToNotebook
from rules.core.limits import check_values
from rules.core.notebook import Page, Picture, RandomTable
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared import links, names
from rules.words import counted, first_few, folded, listed

MAX_FILES = 25_000
MAX_TEXT_BYTES = 100_000_000
MAX_PICTURES_BYTES = 1_000_000_000
"""These three are for one import."""
PAGE_SUFFIXES = (".md", ".markdown")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


class File(NamedTuple):
    path: Path
    inside: str
    """Its path in the vault."""
    size: int
    chosen: bool
    """It was named itself, and not found in a folder. Only then is a spreadsheet or a list read as a table."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()


def _files(given: Path) -> Iterator[File]:
    """Hidden files, such as an editor's settings, are passed over. So are links, which may lead out of the vault."""
    if not given.is_dir():
        yield File(given, given.name, given.stat().st_size, chosen=True)
        return
    for folder, below, found in os.walk(given, onerror=_fail):
        below[:] = sorted(name for name in below if not name.startswith("."))
        for path in (Path(folder, name) for name in sorted(found) if not name.startswith(".")):
            if path.is_file() and not path.is_symlink():
                yield File(path, path.relative_to(given).as_posix(), path.stat().st_size, chosen=False)


def _fail(error: OSError) -> None:
    raise error


def _listed_files(paths: Sequence[Path]) -> list[File]:
    """The limits are checked before anything is read."""
    try:
        files = list(islice((file for path in paths for file in _files(path)), MAX_FILES + 1))
    except OSError as error:
        raise Refusal(f"Cannot read {error.filename}: {str(error.strerror).lower()}.") from error
    if len(files) > MAX_FILES:
        raise Refusal(f"One import can have at most {MAX_FILES:,} files.")
    limits = (("pages", PAGE_SUFFIXES, MAX_TEXT_BYTES), ("pictures", gallery.SUFFIXES, MAX_PICTURES_BYTES))
    for what, suffixes, most in limits:
        if sum(file.size for file in files if file.suffix in suffixes) > most:
            raise Refusal(f"One import can have at most {most // 10**6:,} MB of {what}.")
    # Of two files with one name, the one nearer the top keeps it, as a link by that name would lead there.
    return sorted(files, key=lambda file: file.inside.count("/"))


def _name_of(stem: str) -> str:
    """An export escapes what a file's name cannot hold, and this reads it back."""
    name = stem
    with suppress(Refusal):
        if folders.file_name(unquote(stem), "") == stem:
            name = unquote(stem)
    check_values(name)
    return names.tidy(name[: names.MAX_NAME])


def table_from(path: Path) -> RandomTable:
    """A CSV or TSV file, or a text file with a list or a Markdown table."""
    if path.stat().st_size > random_tables.MAX_PASTED:
        raise Refusal(f"It is over the limit of {random_tables.MAX_PASTED // 1000} kB for a table.")
    text, _ = decoded(path.read_bytes())
    if path.suffix.lower() not in (".csv", ".tsv"):
        return random_tables.made(_name_of(path.stem), text)
    lines = [line for line in text.splitlines(keepends=True) if not line.startswith("sep=")]
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    try:
        die, rows = table_rows.from_cells(list(csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    except csv.Error as error:
        raise Refusal(f"It cannot be read as a spreadsheet: {error}.") from error
    return RandomTable(name=shelves.linkable_name(_name_of(path.stem)), die=die, rows=rows)


class VaultImport:
    """Reads the files at once. With `replace`, a file takes the place of the page or picture that has its path."""

    def __init__(self, table: Table, paths: Sequence[Path], *, replace: bool = False) -> None:
        self._table, self._replace = table, replace
        self.pages: list[Page] = []
        self.pictures: dict[Picture, Path] = {}
        self.tables: list[RandomTable] = []
        self.unchanged = 0
        self.differing: list[str] = []
        """Files that differ from what the notebook has under their path, and are added beside it."""
        self.left_out: list[str] = []
        self._at_path = {folded(path): record for path, record in exported_paths(table).items()}
        self._same_pages = {(page.folder, page.text) for page in table.pages.values()}
        self._page_names = {links.key(page.name) for page in table.pages.values()}
        self._picture_names = {links.key(picture.name) for picture in table.pictures.values()}
        self._table_names = {links.key(one.name) for one in table.random_tables.values()}
        for file in _listed_files(paths):
            try:
                self._read(file)
            except Refusal as refusal:
                self.left_out.append(f"{file.inside}: {refusal}")
            except OSError as error:
                self.left_out.append(f"{file.inside}: {error.strerror}.")

    def _read(self, file: File) -> None:
        check_values(file.inside)
        if not file.path.is_file():
            raise Refusal("It is not a plain file.")
        if file.suffix in PAGE_SUFFIXES:
            self._read_page(file)
        elif file.suffix in gallery.SUFFIXES:
            self._read_picture(file)
        elif file.suffix in TABLE_SUFFIXES and file.chosen:
            self._read_table(file)
        else:
            raise Refusal("It is neither a Markdown page nor a picture.")

    def _read_page(self, file: File) -> None:
        if file.size > 4 * pages.MAX_PAGE:
            raise Refusal(f"A page can have at most {pages.MAX_PAGE:,} characters.")
        try:
            text = file.path.read_bytes().decode()
        except UnicodeDecodeError as error:
            raise Refusal("It is not UTF-8: save it as that, and import it again.") from error
        inside, old = PurePosixPath(file.inside), self._at_path.get(folded(file.inside))
        folder = pages.tidy_folder("/".join(map(_name_of, inside.parent.parts)))
        if isinstance(old, Page) and (old.text == text or (not self._replace and (folder, text) in self._same_pages)):
            self.unchanged += 1
        elif isinstance(old, Page) and self._replace:
            self.pages.append(pages.with_text(old, text))
        else:
            name = _name_of(inside.stem)
            if folder and not old and links.key(name) in self._page_names:
                name = f"{folder}/{name}"[-names.MAX_NAME :]
            page = pages.with_text(Page(name=bestiary.apart(name, self._page_names), folder=folder), text)
            self._page_names.add(links.key(page.name))
            self.pages.append(replace(page, file=self._own_path(file)))

    def _read_picture(self, file: File) -> None:
        key, old = picture_key(pictures.read(file.path)), self._at_path.get(folded(file.inside))
        if isinstance(old, Picture) and any(picture.key == key for picture in self._table.pictures.values()):
            self.unchanged += 1
        elif isinstance(old, Picture) and self._replace:
            self.pictures[replace(old, key=key)] = file.path
        else:
            name = pictures.free_name(_name_of(file.path.stem) + file.path.suffix, self._picture_names)
            self._picture_names.add(links.key(name))
            self.pictures[Picture(name=name, key=key, file=self._own_path(file))] = file.path

    def _own_path(self, file: File) -> str:
        """Empty if the notebook has something else there."""
        if folded(file.inside) in self._at_path:
            self.differing.append(file.inside)
            return ""
        return file.inside

    def _read_table(self, file: File) -> None:
        read = table_from(file.path)
        old = shelves.exactly(self._table.random_tables.values(), read.name)
        if old and (old.die, old.rows) == (read.die, read.rows):
            self.unchanged += 1
        elif old and self._replace:
            self.tables.append(replace(read, id=old.id))
        else:
            if old:
                self.differing.append(file.inside)
            self.tables.append(replace(read, name=bestiary.apart(read.name, self._table_names)))
            self._table_names.add(links.key(self.tables[-1].name))

    def carry_out(self, campaign: Campaign) -> str:
        """One undo step. Returns what happened, and refuses an import that has nothing to bring."""
        additions = Additions(pages=tuple(self.pages), pictures=tuple(self.pictures), tables=tuple(self.tables))
        if additions.counts:
            if self.pictures:
                campaign.file.add_pictures(path.read_bytes() for path in self.pictures.values())
            campaign.do(AddToNotebook(additions=additions))
        elif not self.unchanged:
            raise Refusal(" ".join(["Nothing was imported.", *(self.left_out[:3] or ["There are no files in it."])]))
        sentences = [f"Imported {listed(additions.counts) or 'nothing'}."]
        if self.unchanged:
            sentences.append(f"Already in the notebook: {counted(self.unchanged, 'file')}.")
        if self.differing:
            sentences.append(f"Added beside a different one of the same name: {first_few(self.differing, 3)}.")
        if self.left_out:
            sentences.append(f"Left out: {counted(len(self.left_out), 'file')}.")
        return " ".join(sentences)
