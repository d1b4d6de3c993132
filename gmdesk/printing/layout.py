"""What a game supplies to have its characters printed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from gmdesk.printing.blocks import Band, Document, Line, Masthead
from gmdesk.printing.look import PLAIN, Look
from rules.core.scene import Scene
from rules.core.table import Character, Item

C = TypeVar("C", bound=Character)


class PaperLayout(Struct, Generic[C], frozen=True, kw_only=True):
    summary: Callable[[Scene, C, Masthead, bool], Document]
    """One character's page. The flag says whether current values are filled in."""
    blank: Callable[[Scene], Document]
    party_columns: tuple[str, ...]
    party_row: Callable[[Scene, C], tuple[str, ...]]
    """A cell for each of those columns."""
    party_lines: Callable[[Scene, C], tuple[Line, ...]]
    """What stands under the character's name on the party's page."""
    item_figure: Callable[[Item], str]
    """What an item is worth in the game's own terms, for its card."""
    odds: Callable[[Scene], Band] | None = None
    """For the foot of the page of rules."""
    look: Look = PLAIN
