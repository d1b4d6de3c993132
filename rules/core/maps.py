"""The records of maps (M1 to M7). Their fields are the save format. Every length is in squares."""

from typing import Literal, NamedTuple

from msgspec import Struct


class Point(NamedTuple):
    """From the map's top left, to two decimals."""

    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


Outline = tuple[Point, ...]


class Area(Struct, frozen=True, array_like=True, cache_hash=True):
    """Ground of any shape. No two outlines cross, and one that lies inside another is a hole in it."""

    outlines: tuple[Outline, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.outlines)


class Room(Struct, frozen=True, kw_only=True, omit_defaults=True):
    ground: Area
    name: str = ""
    drawn: bool = False
    """By the GM, so it has no walls to uncover with it."""


class Pin(Struct, frozen=True):
    at: Point
    target: int
    """The id of a page, an encounter or a map."""


class Map(Struct, frozen=True, kw_only=True):
    """What is prepared. Its cover and its tokens change in play, so each of those is a record of its own."""

    id: int = 0
    name: str
    picture: str
    """The key of an image, which is stored apart and is in no undo step."""
    width: float
    height: float
    feet: float | None = None
    """In a square."""
    walls: tuple[Outline, ...] = ()
    """Each is a line through its points, with a gap where there is a door."""
    rooms: tuple[Room, ...] = ()
    pins: tuple[Pin, ...] = ()


class InPlay(Struct, frozen=True, kw_only=True):
    map: int
    shown: bool = False
    frame: Box | None = None
    """What the shared screen shows, in place of all that is uncovered."""
    tv: float | None = None
    """The shared screen's diagonal in inches, while it draws a square an inch wide."""


class NamedPin(Struct, frozen=True):
    at: Point
    kind: Literal["page", "encounter", "map"]
    name: str


class SetOut(Struct, frozen=True):
    """Where the foes of an encounter stand, group by group."""

    encounter: str
    spots: tuple[tuple[Point, ...], ...]


class PortableMap(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A map outside any campaign: it names what it is linked to."""

    name: str
    picture: str
    width: float
    height: float
    feet: float | None = None
    walls: tuple[Outline, ...] = ()
    rooms: tuple[Room, ...] = ()
    uncovered: Area = Area()
    pins: tuple[NamedPin, ...] = ()
    encounters: tuple[SetOut, ...] = ()
