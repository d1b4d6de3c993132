"""The notebook in gmdesk's own JSON."""

import base64
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing.findings import Reading, cleaned
from gmdesk.importing.notebook import gallery_files
from gmdesk.model import pictures
from gmdesk.model.campaign import Campaign
from gmdesk.storage.savefile import picture_key
from rules.campaign.notebook import gallery, pages, progress, random_tables, table_rows
from rules.campaign.notebook.additions import Additions
from rules.core.limits import check_values
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared import links, names

Named = TypeVar("Named", Page, Picture, RandomTable, ProgressClock)
Written = TypeVar("Written", bound=Struct)


class _Page(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    text: str = ""
    folder: str = ""
    shown: bool = False
    """To everyone. One that only some characters may read travels as the GM's."""
    file: str = ""
    untitled: bool = False


class _Picture(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    picture: str
    """A key of the document's `pictures`."""
    file: str = ""


class _Table(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    rows: str
    die: str = ""


class _Clock(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    of: int
    filled: int = 0
    hidden: bool = False


def everything(table: Table) -> Additions:
    return Additions(
        pages=tuple(page for _, page in sorted(table.pages.items())),
        pictures=tuple(picture for _, picture in sorted(table.pictures.items())),
        tables=tuple(one for _, one in sorted(table.random_tables.items())),
        clocks=table.progress,
    )


def document(campaign: Campaign) -> dict[str, Any]:
    """Empty if the notebook is."""
    held = everything(campaign.table)
    lists = {
        "pages": [
            _Page(one.name, campaign.text_of(one), one.folder, bool(one.shown and not one.to), one.file, one.untitled)
            for one in held.pages
        ],
        "gallery": [_Picture(one.name, one.key, one.file) for one in held.pictures],
        "tables": [_Table(one.name, table_rows.written(one.rows), one.die) for one in held.tables],
        "progress": [_Clock(one.name, one.of, one.filled, one.hidden) for one in held.clocks],
    }
    return {key: msgspec.to_builtins(entries) for key, entries in lists.items() if entries}


def read(whole: dict[str, Any], reading: Reading) -> Additions:
    """An entry that is wrong is skipped, and the rest are read."""
    given = whole.get("notebook", {})
    if not (isinstance(given, dict) and all(isinstance(entries, list) for entries in given.values())):
        raise Refusal("its “notebook” must hold only lists, such as “pages”")
    if unknown := given.keys() - {"pages", "gallery", "tables", "progress"}:
        reading.remarks.append(f"Left out of the notebook, as gmdesk does not know it: {cleaned(min(unknown))[:60]}.")

    def each(key: str, most: int, kind: type[Written], convert: Callable[[Written], Named]) -> Iterator[Named]:
        if len(given.get(key, ())) > most:
            raise Refusal(f"its “{key}” has over {most:,} entries, which is the limit")
        for place, entry in enumerate(given.get(key, ()), 1):
            try:
                yield convert(msgspec.convert(entry, kind))
            except (msgspec.ValidationError, UnicodeError, Refusal) as error:
                name = entry.get("name") if isinstance(entry, dict) else ""
                label = " ".join(cleaned(name).split())[:60] or f"Entry {place} of “{key}”"
                reading.skipped.append((label, cleaned(str(error)[:300].replace("$.", ""))))

    return Additions(
        pages=tuple(each("pages", pages.MAX_PAGES, _Page, _page)),
        pictures=tuple(each("gallery", gallery.MAX_PICTURES, _Picture, lambda one: _picture(one, whole, reading))),
        tables=tuple(each("tables", random_tables.MAX_TABLES, _Table, _table)),
        clocks=tuple(each("progress", progress.MAX_CLOCKS, _Clock, _clock)),
    )


def _page(given: _Page) -> Page:
    check_values((given.name, given.folder, given.file))
    name, folder = names.tidy(given.name), pages.tidy_folder(given.folder)
    page = Page(name=name, folder=folder, shown=int(given.shown), file=given.file, untitled=given.untitled)
    return pages.with_text(page, given.text)


def _picture(given: _Picture, whole: dict[str, Any], reading: Reading) -> Picture:
    check_values(given)
    try:
        image = base64.b64decode(whole["pictures"][given.picture], validate=True)
    except (LookupError, TypeError, ValueError) as error:
        raise Refusal("Its image is missing or damaged.") from error
    pictures.check(image)
    key = picture_key(image)
    reading.pictures[key] = image
    return Picture(name=gallery_files.free_name(given.name, ()), key=key, file=given.file)


def _table(given: _Table) -> RandomTable:
    check_values(given.name)
    return random_tables.made(given.name, given.rows, given.die)


def _clock(given: _Clock) -> ProgressClock:
    check_values(given)
    clock = ProgressClock(name=names.tidy(given.name), of=given.of, filled=given.filled, hidden=given.hidden)
    progress.check(clock)
    return clock


def _content(record: Page | Picture | RandomTable | ProgressClock) -> object:
    """What makes two of one name the same."""
    match record:
        case Page():
            return record.text
        case Picture():
            return record.key
        case RandomTable():
            return record.die, record.rows
        case ProgressClock():
            return record.of


class NotebookPlan:
    """Tells what is new to a campaign from what it has, over all the files of one import."""

    def __init__(self, table: Table) -> None:
        held = everything(table)
        records: tuple[Page | Picture | RandomTable | ProgressClock, ...]
        records = (*held.pages, *held.pictures, *held.tables, *held.clocks)
        self._held = {(type(one), links.key(one.name)): _content(one) for one in records}
        self._has_pages, self._has_clocks = bool(table.pages), bool(table.progress)
        self._untried: dict[tuple[type, str], Iterator[str]] = {}
        self._passed: set[tuple[type, str, object]] = set()
        self.pages_called: dict[str, str] = {}
        """The new names of the last file's pages, by the keys of their own."""

    def sort(self, found: Additions, known: list[str], renamed: list[str], withheld: list[str]) -> Additions:
        """Returns what is new, and adds the names of the others to `known`."""

        self.pages_called = {}

        def new_ones(records: Iterable[Named]) -> Iterator[Named]:
            for record in records:
                name = self._free_name(record)
                if name is None:
                    known.append(record.name)
                    continue
                if name != record.name:
                    renamed.append(name)
                    if isinstance(record, Page):
                        self.pages_called[links.key(record.name)] = name
                yield replace(record, name=name)

        new_pages, clocks = tuple(new_ones(found.pages)), tuple(new_ones(found.clocks))
        # Since the export, the GM may have withdrawn any of them and given it another name.
        if self._has_pages:
            withheld += [page.name for page in new_pages if page.shown]
            new_pages = tuple(replace(page, shown=0) for page in new_pages)
        if self._has_clocks:
            withheld += [clock.name for clock in clocks if not clock.hidden]
            clocks = tuple(replace(clock, hidden=True) for clock in clocks)
        new_pictures, tables = tuple(new_ones(found.pictures)), tuple(new_ones(found.tables))
        return Additions(pages=new_pages, pictures=new_pictures, tables=tables, clocks=clocks)

    def _free_name(self, record: Named) -> str | None:
        """None if the campaign has it under its name, or under a numbered one from an earlier import."""
        kind, own = type(record), links.key(record.name)
        stem, suffix = gallery.split_suffix(record.name) if kind is Picture else (record.name, "")
        untried = self._untried.setdefault((kind, own), names.numberings(stem))
        while (kind, own, _content(record)) not in self._passed:
            name = next(untried) + suffix
            is_free = (kind, links.key(name)) not in self._held
            self._passed.add((kind, own, self._held.setdefault((kind, links.key(name)), _content(record))))
            if is_free:
                return name
        return None
