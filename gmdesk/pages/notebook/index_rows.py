"""The rows of the notebook's list: folders and their pages, tables, pictures, clocks, or what a search has found."""

from collections.abc import Iterable, Set

from gmdesk.model.listed import Listed
from gmdesk.model.search import Found, Hit
from rules.core.notebook import Page
from rules.words import dotted


class IndexRow(Listed, frozen=True, kw_only=True):
    record: Found = None
    folder: str = ""
    """Its path, if the row is a folder."""
    hit: Hit | None = None


def record_row(record: Found, remark: str = "", depth: int = 0) -> IndexRow:
    assert record
    return IndexRow(name=record.name, remark=remark, record=record, depth=depth)


def hit_row(hit: Hit) -> IndexRow:
    return IndexRow(name=hit.name, remark=hit.kind, excerpt=hit.text, is_bold=True, record=hit.record, hit=hit)


def folders_above(page: Page) -> list[str]:
    """'Places', 'Places/Marsh'."""
    parts = page.folder.split("/") if page.folder else []
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]


def page_rows(pages: Iterable[Page], open_folders: Set[str] | None, pinned: int | None) -> list[IndexRow]:
    """Folders come first. With None for `open_folders`, all are open."""
    in_folder: dict[str, list[Page]] = {}
    for page in pages:
        in_folder.setdefault(page.folder, []).append(page)
    counts: dict[str, int] = {}
    for held in in_folder.values():
        for path in folders_above(held[0]):
            counts[path] = counts.get(path, 0) + len(held)
    below: dict[str, list[str]] = {}
    for path in sorted(counts, key=str.casefold):
        below.setdefault(path.rpartition("/")[0], []).append(path)
    rows: list[IndexRow] = []

    def list_folder(folder: str, depth: int) -> None:
        for path in below.get(folder, ()):
            is_open = open_folders is None or path in open_folders
            name = f"{'▾' if is_open else '▸'} {path.rpartition('/')[2]}"
            rows.append(IndexRow(name=name, remark=f"{counts[path]:,}", depth=depth, is_bold=True, folder=path))
            if is_open:
                list_folder(path, depth + 1)
        for page in sorted(in_folder.get(folder, ()), key=lambda page: page.name.casefold()):
            shown = "shown to some" if page.to else "shown"
            remark = dotted("the scene" if page.id == pinned else "", shown if page.shown else "")
            rows.append(record_row(page, remark, depth))

    list_folder("", 0)
    return rows
