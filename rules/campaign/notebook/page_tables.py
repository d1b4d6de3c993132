"""The random tables that stand in a page, which are drawn from as they are written there (T23)."""

from contextlib import suppress

from msgspec.structs import replace

from rules.campaign.notebook.table_reading import columns, headings, ranges
from rules.core.notebook import Page, RandomTable
from rules.refusal import Refusal
from rules.shared import names
from rules.text import tree
from rules.text.reading import read
from rules.text.stand_ins import MARK
from rules.text.tree import Grid, Inline, Link, Secret, Text
from rules.words import folded, listed


def table_of(grid: Grid, page: Page) -> RandomTable | None:
    """None for a table of other things, such as prices. One that is meant to be rolled on and cannot be is refused."""
    heading, *body = (["".join(map(_as_in_a_row, cell)).strip() for cell in row] for row in grid.rows)
    is_rolled = any(headings.is_for_ranges(one) or headings.word(one) in headings.WEIGHT for one in heading)
    has_ranges = any((found := ranges.alone(cells[0])) and found.is_range for cells in body)
    if not body or not (is_rolled or has_ranges or headings.dice_in(heading[0])):
        return None
    try:
        table = columns.read([heading, *body], headed=True)
    except Refusal:
        if headings.is_for_ranges(heading[0]):
            raise
        return None
    unspoken = (*headings.WEIGHT, *headings.RESULT, *headings.COUNTER)
    results = [one for one in heading if not headings.is_for_ranges(one) and headings.word(one) not in unspoken]
    return RandomTable(name=listed(results)[:100] or page.name, die=table.die, rows=table.rows)


def every(page: Page) -> list[RandomTable]:
    """Each is named after the headings of its results, or else after the page."""
    tables: list[RandomTable] = []
    for node in tree.walk(read(page.text)):
        with suppress(Refusal):
            if isinstance(node, Grid) and (table := table_of(node, page)):
                tables.append(replace(table, name=names.untaken(table.name, {folded(one.name) for one in tables})))
    return tables


def _secret(words: str) -> str:
    return f"{MARK}{words.replace('%', '％')}{MARK}"


def _as_in_a_row(inline: Inline) -> str:
    """The GM's version of a page has its secrets as a style."""
    match inline:
        case Secret():
            inside = (node for node in tree.walk(inline.blocks) if isinstance(node, Text | Link))
            return _secret("".join(node.text if isinstance(node, Text) else _link(node, "") for node in inside))
        case Text():
            text = f"`{inline.text}`" if "code" in inline.styles and inline.text.startswith("dice") else inline.text
            return _secret(text) if "secret" in inline.styles else text
        case Link():
            parts = [part for part in inline.words if isinstance(part, Text)]
            if any("secret" in part.styles for part in parts):
                return _secret(_link(inline, ""))
            return _link(inline, tree.words_of(parts))
    return " "


def _link(link: Link, words: str) -> str:
    return f"[[{link.target}]]" if words in ("", link.target) else f"[[{link.target}|{words}]]"
