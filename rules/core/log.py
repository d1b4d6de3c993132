"""A line of the log."""

from typing import Literal

from msgspec import Struct

LineKind = Literal["event", "turn", "round", "note", "story"]
"""'story' marks the turning points that a journal keeps."""


class Wording(Struct, frozen=True):
    """A sentence, and the arithmetic beneath it."""

    text: str
    detail: str = ""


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
