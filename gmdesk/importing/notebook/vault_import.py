"""A folder of Markdown files and pictures, such as an Obsidian vault: into the notebook."""

from codecs import BOM_UTF8
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from gmdesk.importing import decoding, folder_files
from gmdesk.importing.notebook import gallery_files, table_files
from gmdesk.importing.notebook.vault_export import exported_paths
from gmdesk.model import pictures
from gmdesk.model.campaign import Campaign
from gmdesk.storage import folders
from gmdesk.storage.savefile import picture_key
from rules.campaign.notebook import gallery, pages, shelves
from rules.campaign.notebook.additions import Additions, AddToNotebook
from rules.core.limits import MAX_PAGE, check_values
from rules.core.notebook import Page, Picture, RandomTable
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared import links, names
from rules.words import counted, first_few, folded, listed

MAX_TEXT_BYTES = 100_000_000
MAX_PICTURES_BYTES = 1_000_000_000
"""These two are for one import."""
PAGE_SUFFIXES = (".md", ".markdown")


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


def _files(given: Path) -> list[File]:
    if not given.is_dir():
        return [File(given, given.name, given.stat().st_size, chosen=True)]
    inside = folder_files.walk(given)
    return [File(path, path.relative_to(given).as_posix(), path.stat().st_size, chosen=False) for path in inside]


def _kept_apart(files: list[File], folder: str, earlier: Container[str], held: Container[str]) -> list[File]:
    """Under the name of their folder, if their paths are another folder's: of this import, or of the notebook."""
    within = [file._replace(inside=f"{folder}/{file.inside}") for file in files]
    plain, named = ([file for file in these if folded(file.inside) in held] for these in (files, within))
    has_pages, shares_pages = (any(file.suffix in PAGE_SUFFIXES for file in these) for these in (files, plain))
    shares_only_pictures = bool(plain) and has_pages and not shares_pages
    is_taken = shares_only_pictures or any(folded(file.inside) in earlier for file in files)
    return within if folder and (is_taken or (named and len(named) >= len(plain))) else files


def _listed_files(paths: Sequence[Path], held: Container[str]) -> list[File]:
    """The limits are checked before anything is read. `held` has the paths of what the notebook has."""
    files: list[File] = []
    earlier: set[str] = set()
    try:
        for path in dict.fromkeys(paths):
            folder = (path if path.is_dir() else path.parent).resolve().name
            found = _kept_apart(_files(path), folder, earlier, held)
            earlier.update(folded(file.inside) for file in found)
            files += found
            folder_files.check_count(len(files))
    except OSError as error:
        raise Refusal(f"Cannot read {error.filename}: {str(error.strerror).lower()}.") from error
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


class VaultImport:
    """Reads the files at once. With `replace`, a file takes the place of the page or picture that has its path."""

    def __init__(
        self, table: Table, paths: Sequence[Path], *, replace: bool = False, headed: Container[Path] = ()
    ) -> None:
        """`headed` has the tables whose first row the GM has said is a heading."""
        self._table, self._replace, self._headed = table, replace, headed
        self.pages: list[Page] = []
        self.pictures: dict[Picture, Path] = {}
        self.tables: list[RandomTable] = []
        self.doubts: dict[str, tuple[str, ...]] = {}
        """By the name of the table."""
        self.may_have_heading: list[Path] = []
        self.unchanged = 0
        self.differing: list[str] = []
        """Files that differ from what the notebook has under their path, and are added beside it."""
        self.left_out: list[str] = []
        self.guessed: list[str] = []
        """Files that were read as Windows-1252."""
        self._at_path = exported_paths(table)
        self._at_folded_path = {folded(path): record for path, record in self._at_path.items()}
        self._met: set[int] = set()
        self._same_pages = {(page.folder, page.text) for page in table.pages.values()}
        self._page_names = {links.key(page.name) for page in table.pages.values()}
        self._picture_names = {links.key(picture.name) for picture in table.pictures.values()}
        self._table_names = {links.key(one.name) for one in table.random_tables.values()}
        for file in _listed_files(paths, self._at_folded_path):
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
        elif file.suffix in table_files.SUFFIXES and file.chosen:
            self._read_table(file)
        else:
            raise Refusal("It is neither a Markdown page nor a picture.")

    def _old(self, file: File) -> Page | Picture | None:
        """What the notebook has under its path. Only one file can stand for that."""
        old = self._at_path.get(file.inside) or self._at_folded_path.get(folded(file.inside))
        return old if old and self._is_first_for(old) else None

    def _is_first_for(self, old: Page | Picture | RandomTable) -> bool:
        is_first = old.id not in self._met
        self._met.add(old.id)
        return is_first

    def _read_page(self, file: File) -> None:
        if file.size > 4 * MAX_PAGE:
            raise Refusal(f"A page can have at most {MAX_PAGE:,} characters.")
        content = file.path.read_bytes()
        text, encoding = decoding.decoded(content)
        if encoding == decoding.WINDOWS:
            self.guessed.append(file.inside)
        if content.startswith(BOM_UTF8):
            # It is kept, so that the page is exported with the same bytes.
            text = "\ufeff" + text
        inside, old = PurePosixPath(file.inside), self._old(file)
        folder = pages.tidy_folder("/".join(map(_name_of, inside.parent.parts)))
        if isinstance(old, Page) and (old.text == text or (not self._replace and (folder, text) in self._same_pages)):
            self.unchanged += 1
        elif isinstance(old, Page) and self._replace:
            self.pages.append(pages.with_text(old, text))
        else:
            name = _name_of(inside.stem)
            if folder and not old and links.key(name) in self._page_names:
                name = f"{folder}/{name}"[-names.MAX_NAME :]
            page = pages.with_text(Page(name=names.untaken(name, self._page_names), folder=folder), text)
            self._page_names.add(links.key(page.name))
            self.pages.append(replace(page, file=self._own_path(file)))

    def _read_picture(self, file: File) -> None:
        key, old = picture_key(pictures.read(file.path)), self._old(file)
        if isinstance(old, Picture) and (old.key == key or (not self._replace and self._is_beside(old, key))):
            self.unchanged += 1
        elif isinstance(old, Picture) and self._replace:
            self.pictures[replace(old, key=key)] = file.path
        else:
            name = gallery_files.free_name(_name_of(file.path.stem) + file.path.suffix, self._picture_names)
            self._picture_names.add(links.key(name))
            self.pictures[Picture(name=name, key=key, file=self._own_path(file))] = file.path

    def _is_beside(self, old: Picture, key: str) -> bool:
        """Whether an earlier import has added it already, beside the one that has its path."""
        return any(one.key == key and not one.file and one is not old for one in self._table.pictures.values())

    def _own_path(self, file: File) -> str:
        """Empty if the notebook has something else there."""
        if folded(file.inside) in self._at_folded_path:
            self.differing.append(file.inside)
            return ""
        return file.inside

    def _read_table(self, file: File) -> None:
        for found in table_files.read(file.path, _name_of(file.path.stem), headed=file.path in self._headed):
            before = len(self.tables)
            self._take_table(file, found.table)
            self.doubts |= {table.name: found.read.doubts for table in self.tables[before:]}
            if found.read.may_have_heading and file.path not in self.may_have_heading:
                self.may_have_heading.append(file.path)

    def _take_table(self, file: File, read: RandomTable) -> None:
        old = shelves.exactly(self._table.random_tables.values(), read.name)
        if old and (old.die, old.rows) == (read.die, read.rows):
            self.unchanged += 1
        elif old and self._replace and self._is_first_for(old):
            self.tables.append(replace(read, id=old.id))
        else:
            if old:
                self.differing.append(file.inside)
            self.tables.append(replace(read, name=names.untaken(read.name, self._table_names)))
            self._table_names.add(links.key(self.tables[-1].name))

    def _images(self) -> Iterator[bytes]:
        """Read again one by one, as together they may not fit in memory."""
        for picture, path in self.pictures.items():
            image = pictures.read(path)
            if picture_key(image) != picture.key:
                raise Refusal(f"{path.name} has changed since it was read: import it again.")
            yield image

    def carry_out(self, campaign: Campaign) -> str:
        """One undo step. Returns what happened, and refuses an import that has nothing to bring."""
        additions = Additions(pages=tuple(self.pages), pictures=tuple(self.pictures), tables=tuple(self.tables))
        if additions.counts:
            campaign.do(AddToNotebook(additions=additions), pictures=self._images())
        elif not self.unchanged:
            raise Refusal(" ".join(["Nothing was imported.", *(self.left_out[:3] or ["There are no files in it."])]))
        sentences = [f"Imported {listed(additions.counts) or 'nothing'}."]
        if self.unchanged:
            sentences.append(f"Already in the notebook: {counted(self.unchanged, 'file')}.")
        if self.differing:
            sentences.append(f"Added beside a different one of the same name: {first_few(self.differing, 3)}.")
        if in_sight := [page.name for page in self.pages if page.shown]:
            sentences.append(f"Still shown to the players, with the new text: {first_few(in_sight, 3)}.")
        if self.guessed:
            sentences.append(f"{first_few(self.guessed, 3)}: {decoding.READ_AS_WINDOWS}")
        if self.left_out:
            sentences.append(f"Left out: {counted(len(self.left_out), 'file')}.")
        tables = (" ".join([f"  {table_files.told(one)}.", *self.doubts[one.name]]) for one in self.tables)
        return "\n".join([" ".join(sentences), *tables])
