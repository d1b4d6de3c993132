"""A line of the log."""

from typing import Literal

from msgspec import Struct

from rules.core.facts import Fact
from rules.core.table import Condition

LineKind = Literal["event", "turn", "round", "note", "story"]
"""'story' marks the turning points that a recap keeps, in their own words if they have no facts."""


class Wording(Struct, frozen=True):
    """A sentence, and the arithmetic beneath it."""

    text: str
    detail: str = ""


class Amount(Struct, frozen=True, omit_defaults=True):
    """What a line did to someone: points gained (or below 0, lost), or a condition put on them."""

    who: int
    key: str = ""
    """The field that holds the points."""
    points: int = 0
    condition: Condition | None = None
    replaced: Condition | None = None
    """The condition with that label that was there before."""
    roll: int = 0
    """The id of the roll that did it."""
    cards: tuple[int, ...] = ()
    """Those that the roll left, which go if it is taken back."""


class Opening(Struct, frozen=True):
    """An effect on a foe that has been earned but not named, which the GM may give from its line (C7)."""

    who: int
    foe: int
    size: str
    """Empty on the line that gives the effect, which closes the latest opening between the two."""


class Line(Struct, frozen=True):
    """A sentence with its arithmetic. Players read only the public pair, which is empty unless a rule fills it."""

    text: str
    detail: str = ""
    public: str = ""
    public_detail: str = ""
    kind: LineKind = "event"
    faces: tuple[int, ...] = ()
    typed: bool = False
    about: tuple[int, ...] = ()
    """The ids of those whom the public sentence names. While one of them is hidden, players do not read it."""
    amounts: tuple[Amount, ...] = ()
    """What taking it back would give back (T20)."""
    opening: Opening | None = None
    facts: tuple[Fact, ...] = ()
