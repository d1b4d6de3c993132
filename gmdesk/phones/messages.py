"""All that a phone can say, and what it is told. The page and the server ship together, so this is no public format."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.maps import Point
from rules.core.table import Told
from rules.text.tree import Blocks
from rules.views import seat as timing
from rules.views.players import Own, View
from rules.views.seat.presses import Press
from rules.views.seat.screen import Screen
from rules.views.seen_map import Tile
from rules.words import spans

PING, PONG = "ping", "pong"


class Hello(Struct, tag="hello"):
    device: Annotated[str, Meta(min_length=16, max_length=64)]


class Sit(Struct, tag="sit"):
    who: int


class Leave(Struct, tag="leave"):
    pass


class Pressed(Struct, tag="press"):
    id: int
    """It comes back with the screen that follows, until when the phone takes no further press of a button."""
    press: Press
    starts: int
    """From the screen that was pressed."""


class Read(Struct, tag="read"):
    """The handout that is open, if any. The phone fetches it apart, so that a long one holds up nothing."""

    page: str


class Write(Struct, tag="write"):
    notes: str


class MoveToken(Struct, tag="move"):
    who: int
    to: Point


Incoming = Hello | Sit | Leave | Pressed | Read | Write | MoveToken
decode = msgspec.json.Decoder(Incoming).decode


def _encoded(kind: str, **parts: Any) -> str:
    return msgspec.json.encode({"type": kind, **parts}).decode()


def _line(text: str, detail: str) -> dict[str, Any]:
    """As runs of text with their tones, as the page reads no marks."""
    return {"text": list(spans(text)), "detail": list(spans(detail))}


def _told(told: Told) -> dict[str, Any]:
    return {**_line(told.text, told.detail), "dice": told.dice, "serial": told.serial}


def view(revision: str, view: View) -> str:
    """What all the phones share."""
    party_and_foes = tuple(replace(one, pages=(), shortcuts=(), news=()) for one in view.combatants)
    parts: dict[str, Any] = msgspec.to_builtins(replace(view, combatants=party_and_foes, handouts=(), roll=None))
    parts["time"] = view.time
    parts["headline"] = {**_line(view.headline.text, view.headline.detail), "rolled": view.headline.roll is not None}
    parts["log"] = [_line(text, detail) for text, detail in view.log]
    return _encoded("view", revision=revision, view=parts)


def seat(who: int | None, taken: list[int], locked: bool, notice: str) -> str:
    return _encoded("seat", who=who, taken=taken, locked=locked, notice=notice)


def screen(screen: Screen, answered: int, starts: int) -> str:
    drawn = replace(screen, buttons=tuple(replace(button, request=None) for button in screen.buttons))
    hold = round(timing.HOLD_SECONDS * 1000)
    return _encoded("screen", screen=drawn, terms=screen.terms, answered=answered, starts=starts, hold_ms=hold)


def own(own: Own, edits: int) -> str:
    """What is for one seat alone."""
    return _encoded("own", **{**msgspec.structs.asdict(own), "news": list(map(_told, own.news)), "edits": edits})


def written(refusal: str) -> str:
    return _encoded("written", refusal=refusal)


def tiles(tiles: list[Tile]) -> str:
    return _encoded("tiles", tiles=tiles)


def moved(refusal: str) -> str:
    return _encoded("moved", refusal=refusal)


def page(nodes: Blocks) -> bytes:
    return msgspec.json.encode(nodes)
