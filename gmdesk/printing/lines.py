"""Setting headings, running text, tables and pencil boxes."""

from collections.abc import Sequence

from gmdesk.printing.blocks import Blanks, Grid, Heading, Ladder, Line, Paragraph, Span, Style, Tick
from gmdesk.printing.ink import FAINT, GUTTER, LEADING, POINT, Drawing, Slice, Text, fitted, ornament, stroke
from gmdesk.printing.look import Look

RULING = 16 * POINT
DIVIDER = 13 * POINT
INDENT = 18 * POINT
DEEPEST = 6
"""Lists that nest deeper are indented no further."""
BLANK_COLUMN = 42 * POINT


def _flowing(lines: list[Slice], gap: float) -> list[Slice]:
    """A short paragraph stays whole, and a long one leaves no line alone."""
    for place, one in enumerate(lines[:-1]):
        one.keep = len(lines) <= 5 or place in (0, len(lines) - 2)
    lines[0].gap = gap
    return lines


def indented(lines: list[Slice], indent: float) -> list[Slice]:
    moved = [Slice(0) for _ in lines]
    for place, one in zip(moved, lines, strict=True):
        place.put(one, indent, 0)
    return moved


def divider(look: Look, width: float) -> Slice:
    return Slice(DIVIDER, ornament(look.divider, width, DIVIDER).marks, gap=3 * POINT)


def heading(look: Look, block: Heading, width: float, size: float) -> Slice:
    if block.lesser:
        plain = Text(look, [(block.text, "title")], size * 1.1, width).whole
        return Slice(plain.height, plain.marks, gap=size * POINT * 0.9, keep=True)
    style: Style = "white" if look.white_headings else "title"
    inset, aside = look.heading_inset * POINT, Text(look, [(block.aside, "italic")], size * 0.82, width * 0.6)
    words = Text(look, [(block.text, style)], size * 1.17, width - inset - aside.width - 2 * GUTTER)
    foot = max(words.whole.height, aside.whole.height)
    made = Slice(0, ornament(look.heading, width, foot, inset + words.width).marks, gap=size * POINT * 0.9, keep=True)
    made.put(words.whole, inset, 0)
    made.put(aside.whole, width - aside.width - 5, foot - aside.whole.height - 12)
    made.height = foot + 2 * POINT
    return made


def paragraph(look: Look, block: Paragraph, width: float, size: float) -> list[Slice]:
    indent = min(block.depth, DEEPEST) * INDENT
    lines = indented(Text(look, block.spans, size, width - indent).lines, indent)
    if block.bullet:
        lines[0].put(fitted(look, (block.bullet, "plain"), size, INDENT), indent - INDENT, 0)
    if block.quoted:
        for one in lines:
            one.marks.append(stroke((INDENT / 3, 0), (INDENT / 3, one.height), weight=12))
    return _flowing(lines, size * POINT * (0.25 if block.bullet else 0.5))


def ticks(
    look: Look, row: Sequence[Tick], width: float, size: float, side: float, bare: Drawing
) -> tuple[list[Slice], float]:
    """Rows of boxes, and the width of the widest. Those without a label are drawn by `bare`, and stand in fives."""
    rows, x, widest = [Slice(0)], 0.0, 0.0
    pitch = side * 1.25
    height = max(pitch, size * POINT * LEADING) if any(tick.label for tick in row) else pitch
    for place, tick in enumerate(row):
        label = Text(look, [(tick.label, "plain")], size) if tick.label else None
        if label:
            needs = pitch + label.width
        elif place % 5 == 0:
            needs = pitch * min(5, len(row) - place)
        else:
            needs = side
        if x and x + needs > width + pitch - side:
            rows.append(Slice(0))
            x = 0
        made, top = rows[-1], (height - side) / 2
        made.height = height
        made.put(ornament(look.box if label else bare, side), x, top)
        if tick.on:
            left, right, high, low = x + side * 0.2, x + side * 0.8, top + side * 0.2, top + side * 0.8
            made.marks += [stroke((left, high), (right, low), weight=9), stroke((left, low), (right, high), weight=9)]
        if label:
            made.put(label.whole, x + pitch + 6, (height - label.whole.height) / 2)
        x += pitch + 6 + label.width if label else side
        widest = max(widest, x)
        x += side * 0.7 if label else pitch - side
        if not label and place % 5 == 4:
            x += side * 0.4
    return rows, widest


def line(look: Look, block: Line, width: float, size: float) -> list[Slice]:
    figure = Text(look, [(block.figure, "bold")], size, width, align=1)
    rows, boxes_wide = ticks(look, block.ticks, width, size * 0.8, size * POINT * 0.85, look.box)
    boxes_beside = len(rows) == 1 and boxes_wide + figure.width < width * 0.6
    figure_beside = figure.width < width * 0.6
    inset = boxes_wide + GUTTER if boxes_beside and block.ticks else 0
    reserved = inset + figure.width + GUTTER if figure_beside and block.figure else inset
    name: list[Span] = [(block.name, "bold"), ("" if figure_beside else f"  {block.figure}", "plain")]
    text: Span = (f"  {block.text}" if block.text else "", "plain")
    lines = Text(look, [*name, text], size, width, reserved=reserved).lines
    if len(lines) > 1 and block.text and (reserved or not figure_beside):
        # Running round a figure would make the text hard to follow, so it begins beneath.
        lines = Text(look, name, size, width, reserved=reserved).lines
        lines += Text(look, [(block.text, "plain")], size, width).lines
    if figure_beside and block.figure:
        lines[0].put(figure.whole, -inset, 0)
    if boxes_beside:
        lines[0].put(rows[0], width - boxes_wide, (lines[0].height - rows[0].height) / 2)
    elif block.ticks:
        lines = lines + rows
    return _flowing(lines, size * POINT * 0.3)


def ladder(look: Look, block: Ladder, width: float, size: float) -> list[Slice]:
    faces, side = all(label.isdigit() for label, _ in block.rows), size * POINT * 1.7
    labels = [Text(look, [(label, "italic")], size, width * 0.4) for label, _ in block.rows]
    indent = (side if faces else max(label.width for label in labels)) + GUTTER * 0.8
    rows = line(look, Line(block.name, block.text), width, size)
    rows[-1].keep = True
    for label, (face, meaning) in zip(labels, block.rows, strict=True):
        row = Slice(0, gap=size * POINT * 0.2, keep=True)
        text = Text(look, [(meaning, "plain")], size, width - indent).whole
        if faces:
            figure = fitted(look, (face, "bold"), size * 0.85, side)
            row.put(ornament(look.badge, side), 0, 0)
            row.put(figure, 0, side * look.badge_center - figure.height / 2)
            row.height = side
        else:
            row.put(label.whole, 0, 0)
            row.marks.append(stroke((0, -row.gap / 2), (width, -row.gap / 2), color=FAINT, weight=3))
        row.put(text, indent, max(row.height - text.height, 0) / 2)
        rows.append(row)
    rows[-1].keep = False
    return rows


def grid(look: Look, block: Grid, width: float, size: float) -> list[Slice]:
    first, pad = width * block.first, size * POINT * 0.12
    rest = (width - first) / max(len(block.rows[0]) - 1, 1)
    rows: list[Slice] = []
    for cells in block.rows:
        style: Style = "plain" if rows else "bold"
        row = Slice(0, heading=rows[0]) if rows else Slice(0, keep=True, gap=size * POINT * 0.4)
        row.put(Text(look, [(cells[0], style)], size, first - 2 * POINT).whole, 0, pad)
        for place, cell in enumerate(cells[1:]):
            text = Text(look, [(cell, style)], size, rest - 2 * POINT, align=block.align)
            row.put(text.whole, first + place * rest + POINT, pad)
        row.height += pad
        row.marks.append(stroke((0, row.height), (width, row.height), color=FAINT, weight=3))
        rows.append(row)
    rows[-1].height += size * POINT * 0.5
    return rows


def ruled(look: Look, label: str, width: float, size: float) -> Slice:
    made, start = Slice(RULING), 0.0
    if label:
        text = Text(look, [(label, "italic")], size)
        made.put(text.whole, 0, RULING - text.whole.height)
        start = text.width + GUTTER
    made.marks.append(stroke((start, RULING), (width, RULING), color=FAINT, weight=4))
    return made


def blanks(look: Look, block: Blanks, width: float, size: float) -> list[Slice]:
    first, *others = block.columns
    edges = [width - BLANK_COLUMN * count for count in range(len(others), 0, -1)]
    header = Slice(0, keep=True, gap=POINT)
    header.put(Text(look, [(first, "italic")], size * 0.8).whole, 0, 0)
    for edge, label in zip(edges, others, strict=True):
        header.put(fitted(look, (label, "italic"), size * 0.8, BLANK_COLUMN), edge, 0)
    rows = [ruled(look, "", width, size) for _ in range(block.rows)]
    for row in rows:
        row.marks += [stroke((edge, 4 * POINT), (edge, RULING), color=FAINT, weight=4) for edge in edges]
    return [header, *rows]
