"""A map as screens are given it."""

from msgspec import Struct

from rules.core.maps import Box, Point


class Token(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    initials: str
    side: str
    at: Point
    portrait: str = ""
    is_up: bool = False
    is_out: bool = False
    hidden: bool = False
    health: float = 1
    """From 0 to 1. Players get a foe's only as roughly as its word for it (T14)."""
    conditions: tuple[str, ...] = ()


class Ring(Struct, frozen=True):
    name: str
    squares: float


class Pointing(Struct, frozen=True):
    at: Point
    serial: int
    """A screen points once for each."""


class Tile(Struct, frozen=True):
    """A piece of the uncovered picture, which a phone fetches by its key."""

    key: str
    box: Box


class SeenMap(Struct, frozen=True, kw_only=True):
    """Its pixels are asked for apart. Nothing here tells how far the map goes on under the cover."""

    uncovered: Box
    """Around all that is uncovered."""
    frame: Box | None
    tv: float | None
    feet: float | None
    rings: tuple[Ring, ...]
    tokens: tuple[Token, ...]
