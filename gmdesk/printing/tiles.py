"""Setting the large figures at the top of a sheet."""

from gmdesk.printing import lines
from gmdesk.printing.blocks import Tile, Tiles
from gmdesk.printing.ink import FAINT, GUTTER, LEADING, POINT, Slice, Text, fitted, ornament, stroke
from gmdesk.printing.look import Look


def row(look: Look, block: Tiles, width: float, size: float) -> Slice:
    made, x, panels = Slice(0, gap=GUTTER * 0.8), 0.0, []
    unit, large = (width + GUTTER) / sum(tile.share for tile in block.tiles), block.size * size / 9
    for tile in block.tiles:
        wide = unit * tile.share - GUTTER
        match tile.form:
            case "badge":
                made.put(_badge(look, tile, wide, size, large), x, 0)
            case "dial":
                made.put(_dial(look, tile, wide, size, large), x, 0)
            case "panel":
                made.put(_panel(look, tile, wide, size, large, block.box * POINT), x, 0)
                panels.append((x, wide))
        x += wide + GUTTER
    for left, wide in panels:
        made.put(ornament(look.panel, wide, made.height), left, 0)
    return made


def _now(look: Look, value: str, width: float, height: float, size: float) -> Slice:
    """A line to write the current value on. What is printed stays small, so that a pencil has room beside it."""
    made = Slice(height, [stroke((0, height), (width, height), color=FAINT, weight=5)])
    label = Text(look, [("now", "italic")], size * 0.8)
    made.put(label.whole, 0, height - label.whole.height)
    room = min(width - label.width, (len(value) + 1) * size * POINT * 0.75)
    figure = fitted(look, (value, "plain"), size * 1.2, room)
    made.put(figure, label.width, height - figure.height)
    return made


def _badge(look: Look, tile: Tile, width: float, size: float, large: float) -> Slice:
    made, side = Slice(0), large * POINT * 2.4
    label = fitted(look, (tile.label, "title"), size * 1.2, width * 0.7)
    made.put(ornament(look.badge, side), (width - side) / 2, 0)
    made.put(ornament(look.ribbon, width * 0.9, label.height), width * 0.05, side * 0.97)
    y = made.put(label, width * 0.15, side * 0.97)
    figure = fitted(look, (tile.value, "bold"), large, side * 0.45)
    made.put(figure, (width - side * 0.45) / 2, side * look.badge_center - figure.height / 2)
    made.put(Text(look, [(tile.caption, "italic")], size * 0.85, width, align=0.5).whole, 0, y + 4 * POINT)
    return made


def _dial(look: Look, tile: Tile, width: float, size: float, large: float) -> Slice:
    side = size * POINT * 9
    made, left = Slice(side), side + GUTTER
    made.put(ornament(look.dial, side, points=len(tile.ticks), spent=sum(tick.on for tick in tile.ticks)), 0, 0)
    y = made.put(Text(look, [(tile.label, "title")], size * 1.6, width - left).whole, left, 0)
    figure = fitted(look, (tile.value, "title"), large, side * 0.5)
    made.put(figure, side * 0.25, (side - figure.height) / 2)
    y = made.put(Text(look, [(tile.caption, "plain")], size * 1.1, width - left).whole, left, y)
    made.put(_now(look, tile.now or "", width - left - GUTTER, max(side - y - 30, 16 * POINT), size), left, y)
    return made


def _panel(look: Look, tile: Tile, width: float, size: float, large: float, box: float) -> Slice:
    made, pad = Slice(0), size * POINT * 0.95
    inner, tall = width - 2 * pad, large * POINT * LEADING
    y = made.put(Text(look, [(tile.label, "title")], size * 1.1, inner).whole, pad, pad * 0.5)
    left = pad
    if tile.value:
        value = Text(look, [(tile.value, "bold")], large / max(len(tile.value) / 3, 1), inner)
        made.put(value.whole, left, y)
        left += value.width + GUTTER * 0.6
    if tile.caption:
        caption = Text(look, [(tile.caption, "plain")], size, max(width - pad - left, inner / 4))
        made.put(caption.whole, left, y + max(tall * 0.93 - caption.whole.height, 0))
        left += caption.width + GUTTER
    if tile.now is not None:
        made.put(_now(look, tile.now, max(width - pad - left, inner / 3), tall * 0.9, size), left, y)
    if tile.value or tile.now is not None or not tile.ticks:
        y = made.height = max(made.height, y + tall)
    for boxes in lines.ticks(look, tile.ticks, inner, size * 0.88, box, look.health_box)[0]:
        y = made.put(boxes, pad, y + 8)
    made.height += pad * 0.45
    return made
