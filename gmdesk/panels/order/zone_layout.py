"""Where the zones, and the names in them, go on the strip."""

from collections.abc import Callable, Container, Mapping, Sequence

from msgspec import Struct
from PySide6.QtCore import QRect

from gmdesk.widgets.theme import em
from rules.core.table import Combatant

GAP = 4
"""In pixels."""


class Token(Struct, frozen=True):
    combatant: Combatant
    rect: QRect


class Zone(Struct, frozen=True):
    number: int
    rect: QRect
    tokens: list[Token]
    unseen: list[Combatant]
    """Those for whom there is no room. They are counted in the zone's heading."""

    @property
    def heading(self) -> QRect:
        return QRect(self.rect.left() + GAP + 2, self.rect.top() + 1, self.rect.width() - 2 * GAP - 4, em(1.2))


def lay_out(
    everyone: Sequence[Combatant],
    room: QRect,
    width_of: Callable[[Combatant], int],
    wanted: Container[int],
    named: Mapping[int, int],
) -> list[Zone]:
    """Each zone with a name or with someone in it, and its neighbours to move into.

    The `wanted` are never among the unseen. `named` has the width of each zone's name.
    """
    occupants: dict[int, list[Combatant]] = {}
    for one in everyone:
        occupants.setdefault(one.zone, []).append(one)
    numbers = sorted({number + step for number in occupants or [0] for step in (-1, 0, 1)} | named.keys())
    rows = max((room.height() - em(1.3)) // _row_height(), 1)
    needs = [max(_need(occupants.get(number, []), rows, width_of), named.get(number, 0)) for number in numbers]
    scale = (room.width() - GAP * (len(numbers) - 1)) / sum(needs)
    zones, left = [], float(room.left())
    for number, need in zip(numbers, needs, strict=True):
        rect, here = QRect(round(left), room.top(), round(need * scale), room.height()), occupants.get(number, [])
        tokens = _tokens(here, rect, rows, width_of)
        if any(one.id in wanted for one in here[len(tokens) :]):
            here = sorted(here, key=lambda one: one.id not in wanted)
            tokens = _tokens(here, rect, rows, width_of)
        zones.append(Zone(number, rect, tokens, here[len(tokens) :]))
        left += need * scale + GAP
    return zones


def _row_height() -> int:
    return em(1.3) + GAP


def _need(here: list[Combatant], rows: int, width_of: Callable[[Combatant], int]) -> int:
    """A crowd asks for no more than a few names on each row, so that it does not squeeze out the other zones."""
    if not here:
        return em(1.7)
    widths = [width_of(one) + GAP for one in here[: 4 * rows]]
    on_each_row = -(-len(widths) // rows)
    widest_row = max(sum(widths[first : first + on_each_row]) for first in range(0, len(widths), on_each_row))
    return max(widest_row + GAP, em(5))


def _tokens(here: list[Combatant], zone: QRect, rows: int, width_of: Callable[[Combatant], int]) -> list[Token]:
    tokens, inside = [], zone.width() - 2 * GAP
    row, used = 0, 0
    for one in here:
        width = min(width_of(one), inside)
        if used + width > inside:
            row, used = row + 1, 0
        if row == rows:
            break
        top = zone.top() + em(1.3) + row * _row_height()
        tokens.append(Token(one, QRect(zone.left() + GAP + used, top, width, em(1.3))))
        used += width + GAP
    return tokens
