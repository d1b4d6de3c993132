"""Setting each kind of block as slices of a given width."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from gmdesk.printing.blocks import Block, Grid, Heading, Line, Masthead, Paragraph, Ruled, Span, Tick, Tile, Tiles
from gmdesk.printing.ink import FAINT, GREY, LEADING, POINT, Slice, Text, frame, stroke

GUTTER = 7 * POINT
RULING = 17 * POINT
PORTRAIT = 64 * POINT


def slices(block: Block, width: float, size: float) -> list[Slice]:
    match block:
        case Masthead():
            return _masthead(block, width, size)
        case Heading():
            return [_heading(block, width, size)]
        case Paragraph():
            return _flowing(Text(block.spans, size, width).lines, size * POINT * 0.4)
        case Line():
            return _line(block, width, size)
        case Tiles():
            return [_tiles(block, width, size)]
        case Grid():
            return _grid(block, width, size)
        case Ruled():
            return [_ruled(label, width, size) for label in block.labels]


def _flowing(lines: list[Slice], gap: float) -> list[Slice]:
    """A short paragraph stays whole, and a long one leaves no line alone."""
    for place, line in enumerate(lines[:-1]):
        line.keep = len(lines) <= 5 or place in (0, len(lines) - 2)
    lines[0].gap = gap
    return lines


def _title_scale(title: str) -> float:
    if len(title) <= 30:
        return 2.9
    return 2 if len(title) <= 70 else 1.5


def _masthead(block: Masthead, width: float, size: float) -> list[Slice]:
    image = QImage.fromData(block.portrait)
    room = width - (0 if image.isNull() else PORTRAIT + 2 * GUTTER)
    lines = Text([(block.title, "title")], size * _title_scale(block.title), room).lines
    if block.subtitle:
        lines += Text([(block.subtitle, "plain")], size * 1.3, room).lines
    if block.aside:
        lines += Text([(block.aside, "muted")], size, room).lines
    spare = 0.0
    if not image.isNull():
        lines[0].marks.append(
            lambda painter: _portrait(painter, image, QRectF(width - PORTRAIT, 0, PORTRAIT, PORTRAIT))
        )
        spare = max(PORTRAIT - sum(line.height for line in lines), 0)
    foot = spare + 5 * POINT
    return [*lines, Slice(foot + POINT, [stroke((0, foot), (width, foot), weight=13)])]


def _portrait(painter: QPainter, image: QImage, box: QRectF) -> None:
    side, outline = min(image.width(), image.height()), QPainterPath()
    outline.addRoundedRect(box, 5 * POINT, 5 * POINT)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawImage(box, image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side))
    painter.restore()
    frame(box, 5 * POINT)(painter)


def _heading(block: Heading, width: float, size: float) -> Slice:
    made, aside = Slice(0, gap=size * POINT * 0.95, keep=True), Text([(block.aside, "muted")], size * 0.82)
    foot = made.put(Text([(block.text, "title")], size * 1.17, width - aside.width - GUTTER).whole, 0, 0)
    made.put(aside.whole, width - aside.width, size * POINT * 0.35)
    made.marks.append(stroke((0, foot + 5), (width, foot + 5)))
    made.height = foot + POINT
    return made


def _ticks(ticks: Sequence[Tick], width: float, size: float, side: float) -> tuple[list[Slice], float]:
    """Rows of boxes, and the width of the widest. Bare boxes stand in fives."""
    rows, x, widest = [Slice(0)], 0.0, 0.0
    pitch = side * 1.25
    height = max(pitch, size * POINT * LEADING) if any(tick.label for tick in ticks) else pitch
    for place, tick in enumerate(ticks):
        label = Text([(tick.label, "plain")], size) if tick.label else None
        if label:
            needs = pitch + label.width
        elif place % 5 == 0:
            needs = pitch * min(5, len(ticks) - place)
        else:
            needs = side
        if x and x + needs > width + pitch - side:
            rows.append(Slice(0))
            x = 0
        row, top = rows[-1], (height - side) / 2
        row.height = height
        row.marks.append(frame(QRectF(x, top, side, side), side / 6, GREY, 5))
        if tick.on:
            left, right, high, low = x + side * 0.2, x + side * 0.8, top + side * 0.2, top + side * 0.8
            row.marks += [stroke((left, high), (right, low), weight=9), stroke((left, low), (right, high), weight=9)]
        if label:
            row.put(label.whole, x + pitch + 6, (height - label.whole.height) / 2)
        x += pitch + 6 + label.width if label else side
        widest = max(widest, x)
        x += side * 0.7 if label else pitch - side
        if not label and place % 5 == 4:
            x += side * 0.4
    return rows, widest


def _line(block: Line, width: float, size: float) -> list[Slice]:
    figure = Text([(block.figure, "bold")], size, width, align=1)
    rows, boxes_wide = _ticks(block.ticks, width, size * 0.85, size * POINT * 0.85)
    boxes_beside = len(rows) == 1 and boxes_wide + figure.width < width * 0.55
    figure_beside = figure.width < width * 0.55
    inset = boxes_wide + GUTTER if boxes_beside and block.ticks else 0
    reserved = inset + figure.width + GUTTER if figure_beside and block.figure else inset
    name: list[Span] = [(block.name, "bold"), ("" if figure_beside else f"  {block.figure}", "plain")]
    lines = Text([*name, (f"  {block.text}" if block.text else "", "muted")], size, width, reserved=reserved).lines
    if len(lines) > 1 and block.text and (reserved or not figure_beside):
        # Running round a figure would make the text hard to follow, so it begins beneath.
        lines = Text(name, size, width, reserved=reserved).lines + Text([(block.text, "muted")], size, width).lines
    if figure_beside and block.figure:
        lines[0].put(figure.whole, -inset, 0)
    if boxes_beside:
        lines[0].put(rows[0], width - boxes_wide, (lines[0].height - rows[0].height) / 2)
    elif block.ticks:
        lines = lines + rows
    return _flowing(lines, size * POINT * 0.3)


def _tile(tile: Tile, width: float, size: float, block: Tiles) -> Slice:
    made, pad, large = Slice(0), size * POINT * 0.75, block.size * size / 9
    inner, tall = width - 2 * pad, large * POINT * LEADING
    if tile.die:
        side, top = large * POINT * 2.3, pad
        corners = [(width / 2, top), ((width + side) / 2, top + side * 0.87), ((width - side) / 2, top + side * 0.87)]
        made.marks.append(stroke(*corners, corners[0], weight=12))
        fitted = large / max(len(tile.value) / 1.5, 1)
        y = made.put(Text([(tile.label, "title")], size * 1.3, inner, align=0.5).whole, pad, top + side * 0.93)
        made.put(Text([(tile.value, "bold")], fitted, inner, align=0.5).whole, pad, top + side * 0.78 - fitted * POINT)
        made.put(Text([(tile.caption, "muted")], size * 0.9, inner, align=0.5).whole, pad, y)
        return made
    y = made.put(Text([(tile.label, "title")], size * 1.1, inner).whole, pad, pad * 0.6)
    if tile.value or tile.now is not None or not tile.ticks:
        space = 0 if tile.now is None else min(large * POINT * 1.9, inner * 0.45)
        value = Text([(tile.value, "bold")], large / max(len(tile.value) / 3, 1), inner - space)
        made.put(value.whole, pad, y)
        left = pad + max(value.width + GUTTER, 0 if tile.value else large * POINT * 1.4)
        caption = Text([(tile.caption, "plain")], size, max(width - pad - space - left, inner / 4)).whole
        made.put(caption, left, y + max(tall * 0.85 - caption.height, 0))
        if tile.now is not None:
            box = QRectF(width - pad - space, pad, space, y + tall - pad * 1.3)
            made.marks.append(frame(box, 3 * POINT, FAINT))
            made.put(Text([("now", "muted")], size * 0.7).whole, box.left() + 25, pad + 5)
            now = Text([(tile.now, "plain")], large * 0.7 / max(len(tile.now) / 3, 1), space, align=0.5).whole
            made.put(now, box.left(), box.bottom() - now.height - 10)
        y = made.height = max(made.height, y + tall)
    for row in _ticks(tile.ticks, inner, size * 0.88, block.box * POINT)[0]:
        y = made.put(row, pad, y + 8)
    made.height += pad * 0.7
    return made


def _tiles(block: Tiles, width: float, size: float) -> Slice:
    made, x, frames = Slice(0, gap=GUTTER), 0.0, []
    unit = (width + GUTTER) / sum(tile.share for tile in block.tiles)
    for tile in block.tiles:
        wide = unit * tile.share - GUTTER
        made.put(_tile(tile, wide, size, block), x, 0)
        if not tile.die:
            frames.append((x, wide))
        x += wide + GUTTER
    made.marks += [frame(QRectF(left, 0, wide, made.height), 5 * POINT, GREY, 7) for left, wide in frames]
    return made


def _grid(block: Grid, width: float, size: float) -> list[Slice]:
    first, pad, rows = width * block.first, size * POINT * 0.14, []
    rest = (width - first) / (len(block.rows[0]) - 1)
    for number, cells in enumerate(block.rows):
        row = Slice(0, keep=number == 0, gap=size * POINT * 0.4 if number == 0 else 0)
        row.put(Text([(cells[0], "bold" if number == 0 else "plain")], size, first).whole, 0, pad)
        for place, cell in enumerate(cells[1:]):
            text = Text([(cell, "bold" if number == 0 else "plain")], size, rest, align=0.5)
            row.put(text.whole, first + place * rest, pad)
        row.height += pad
        row.marks.append(stroke((0, row.height), (width, row.height), color=FAINT, weight=3))
        rows.append(row)
    rows[-1].height += size * POINT * 0.5
    return rows


def _ruled(label: str, width: float, size: float) -> Slice:
    made, text = Slice(RULING), Text([(label, "muted")], size)
    made.put(text.whole, 0, RULING - text.whole.height)
    start = text.width + GUTTER if label else text.width
    made.marks.append(stroke((start, RULING), (width, RULING), color=FAINT, weight=4))
    return made
