"""A random table's rows with their chances, wherever the GM looks at one."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gmdesk.importing.notebook.table_files import told
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, em, font
from rules.campaign.notebook import table_rows
from rules.core.notebook import RandomTable

MOST_ROWS = 2000
"""Of all the tables of one import, as Qt is slow to lay out more."""


def _percent(chance: Fraction) -> str:
    return "<0.1%" if 0 < chance < 0.001 else f"{float(round(100 * chance, 1)):g}%"


def rows_html(table: RandomTable, scale: float = 1) -> str:
    palette, size = colors(), f"font-size:{font(scale).pointSizeF():.1f}pt"
    figure = f'align="right" width="{em(3.6)}" style="color:{palette.muted}; {size}; white-space:nowrap"'
    chances = table_rows.chances(table) if table.rows else None
    rows = (
        f'<tr bgcolor="{palette.card if place % 2 else palette.panel}">'
        f"<td {figure}>{table_rows.span(row.low, row.high, '–')}</td>"
        f"<td {figure}>{html(_percent(chances[place])) if chances else ''}</td>"
        f'<td style="{size}">&nbsp;{html(row.text)}</td></tr>'
        for place, row in enumerate(table.rows)
    )
    return f'<table width="100%" cellspacing="0" cellpadding="5">{"".join(rows)}</table>'


def to_review(tables: Sequence[RandomTable], doubts: Mapping[str, Sequence[str]]) -> str:
    page, rows = [], 0
    for table in tables:
        rows += len(table.rows)
        page.append(f'<h4 style="color:{colors().good}">{html(told(table))}</h4>')
        page += [f'<p style="color:{colors().accent_text}">{html(doubt)}</p>' for doubt in doubts.get(table.name, ())]
        page.append(rows_html(table) if rows <= MOST_ROWS else "")
    return "".join(page)
