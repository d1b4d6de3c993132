"""How a row of the order is drawn: a card for a character, and a line for a foe or an ally."""

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics

from gmdesk.panels.desk import Desk
from gmdesk.panels.order.combatant_model import tags_of
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import em
from rules.core.summary import Meter, Summary, Tag
from rules.core.table import Character, Combatant

MORE = "more"
"""The spot of a selected row that opens its menu."""


class Row(Struct, frozen=True, kw_only=True):
    """What is written in a row. Its height follows from that alone."""

    name: str
    summary: Summary
    tags: list[Tag]
    urgent: Tag | None
    """It is a button."""
    is_character: bool
    is_down: bool
    is_faded: bool


class Marks(Struct, frozen=True):
    status: str = ""
    is_up: bool = False
    is_selected: bool = False


def row_of(desk: Desk, combatant: Combatant) -> Row:
    summary, offer = desk.game.summary(desk.table, combatant), desk.urgent(combatant)
    return Row(
        name=combatant.name,
        summary=summary,
        tags=tags_of(desk, combatant, summary),
        urgent=Tag(offer.label) if offer else None,
        is_character=isinstance(combatant, Character),
        is_down=isinstance(combatant, Character) and desk.game.is_down(combatant),
        is_faded=combatant.absent or combatant.state in ("dead", "defeated", "fled"),
    )


def marks_of(desk: Desk, combatant: Combatant) -> Marks:
    return Marks(_status(desk, combatant), combatant is desk.table.active, combatant.id in desk.selection)


def draw_row(painter: RowPainter, rect: QRect, row: Row, marks: Marks) -> int:
    """Returns the height that it needs."""
    summary = row.summary
    painter.card(rect, active=marks.is_up, selected=marks.is_selected, faded=row.is_faded)
    whole = QRect(rect.left() + em(0.7), rect.top() + em(0.3), rect.width() - em(1.25), em(1.35))
    status_ink = painter.colors.accent_text if marks.is_up else painter.colors.muted
    if marks.is_selected:
        painter.spots[MORE] = painter.more(whole)
    else:
        painter.text(whole, marks.status, painter.small, status_ink, right=True)
    first = whole.adjusted(0, 0, -em(2.8), 0)
    if len(summary.meters) == 1:
        first.setRight(_meter_in_line(painter, first, summary.meters[0]) - em(0.4))
    if summary.pips:
        painter.spots[summary.pips.key] = pips = painter.pips(first, summary.pips)
        first.setRight(pips.left() - em(0.3))
    name_ink = painter.colors.muted if row.is_faded else painter.colors.text
    painter.spots["name"] = name = painter.text(first, row.name, painter.bold, name_ink)
    first.setLeft(name.right() + em(0.45))
    return _after_name(painter, first, whole, row) + em(0.35) - rect.top()


def _after_name(painter: RowPainter, room: QRect, whole: QRect, row: Row) -> int:
    """Returns the bottom of the last line."""
    summary = row.summary
    if row.is_down and summary.figures and len(summary.meters) == 1:
        # The figures make way, or a fall would push every later row from under the pointer.
        left_over = _tags(painter, _line_below(whole, whole), whole, row)
        _aside(painter, left_over, summary.figures)
        return left_over.top() + left_over.height()
    left_over = _tags(painter, room, whole, row)
    if row.is_character:
        return _character_lines(painter, left_over, _line_below(left_over, whole), summary)
    _aside(painter, left_over, summary.subtitle)
    return left_over.bottom()


def _line_below(above: QRect, whole: QRect) -> QRect:
    return QRect(whole.left(), above.bottom(), whole.width(), em(1.1))


def _status(desk: Desk, combatant: Combatant) -> str:
    running = desk.table.fight
    if combatant is desk.table.active:
        return "now"
    if combatant.id == desk.target:
        return "next?" if desk.lost_target else "target"
    return "acted" if running and combatant.id in running.acted and not combatant.out else ""


def _meter_in_line(painter: RowPainter, line: QRect, meter: Meter) -> int:
    """At the right of the line. Returns its left edge."""
    figure = painter.figure(line, meter)
    width = min(em(6.5), line.width() // (5 if meter.counted else 7))
    bar = QRect(min(figure.left() - em(0.3), line.right() - em(2.9)) - width, line.top(), width, line.height())
    painter.bar(bar, meter)
    painter.spots[meter.key] = QRect(bar.topLeft(), line.bottomRight())
    return bar.left()


def _tags(painter: RowPainter, room: QRect, whole: QRect, row: Row) -> QRect:
    """They start in `room` and go on to further lines. Returns what is left of the last."""
    for tag in filter(None, (*row.tags, row.urgent)):
        if painter.tag_width(tag) > room.width() and room.left() > whole.left():
            room = QRect(whole.left(), room.bottom(), whole.width(), whole.height())
        if tag is row.urgent:
            pill = painter.spots["urgent"] = painter.tag(room, tag, (painter.colors.on_accent, painter.colors.accent))
        else:
            pill = painter.tag(room, tag)
        room = room.adjusted(pill.width() + em(0.3), 0, 0, 0)
    return room


def _fits(painter: RowPainter, room: QRect, text: str) -> bool:
    return QFontMetrics(painter.small).horizontalAdvance(text) < room.width()


def _aside(painter: RowPainter, room: QRect, text: str) -> None:
    """The row's tooltip and the stat block have what does not fit."""
    painter.text(room, painter.whole_parts(text, room.width()), painter.small, painter.colors.muted)


def _character_lines(painter: RowPainter, beside_name: QRect, line: QRect, summary: Summary) -> int:
    """Returns the bottom of the last."""
    has_pools = len(summary.meters) > 1
    if has_pools and _fits(painter, beside_name, summary.figures):
        _aside(painter, beside_name, summary.figures)
    elif summary.figures:
        painter.text(line, summary.figures, painter.small, painter.colors.muted)
        line = line.translated(0, line.height())
    return _meters(painter, line, summary.meters) if has_pools else line.top()


def _meters(painter: RowPainter, line: QRect, meters: tuple[Meter, ...]) -> int:
    gap, bar_height = em(0.6), em(0.5)
    width = (line.width() + gap) // len(meters)
    for place, meter in enumerate(meters):
        cell = QRect(line.left() + place * width, line.top(), width - gap, line.height())
        room = cell.adjusted(0, 0, -painter.figure(cell, meter).width() - 2, 0)
        fits = QFontMetrics(painter.small).horizontalAdvance(meter.label) <= cell.width() - em(2.9)
        painter.text(room, meter.label if fits else meter.label[:3], painter.small, painter.colors.muted)
        painter.bar(QRect(cell.left(), cell.bottom(), cell.width(), bar_height), meter)
        painter.spots[meter.key] = cell.adjusted(0, 0, 0, bar_height)
    return line.bottom() + bar_height + em(0.1)
