"""All that a phone can say, and what it is told. The page and the server ship together, so this is no public format."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rules.text.tree import Blocks
from rules.views.players import Prompt, Request, View
from rules.words import spans

PING, PONG = "ping", "pong"
Name = Annotated[str, Meta(min_length=1, max_length=64)]


class Hello(Struct, tag="hello"):
    device: Annotated[str, Meta(min_length=16, max_length=64)]


class Sit(Struct, tag="sit"):
    who: int


class Leave(Struct, tag="leave"):
    pass


class Ask(Struct, tag="ask"):
    """What would this request be?"""

    id: Name
    request: Request


class Act(Struct, tag="act"):
    id: Name
    request: Request
    revision: str
    """That of the prompt which the player saw."""
    terms: tuple[str, ...]
    """From the same prompt."""
    label: str
    """The words on the button that was pressed."""


Incoming = Hello | Sit | Leave | Ask | Act
decode = msgspec.json.Decoder(Incoming).decode


def _encoded(kind: str, **parts: Any) -> str:
    return msgspec.json.encode({"type": kind, **parts}).decode()


def _runs(marked: str) -> list[tuple[str, str]]:
    """Runs of text with their tones. The ids that a line's marks carry stay behind."""
    return list(spans(marked))


def drawn(view: View) -> dict[str, Any]:
    """The view for the page, which reads no marks. Handouts are long and seldom change, so they travel apart."""
    parts: dict[str, Any] = msgspec.to_builtins(msgspec.structs.replace(view, handouts=(), roll=None))
    for seen in parts["combatants"]:
        del seen["sheet"]
    parts["time"] = view.time
    news = view.headline
    parts["headline"] = {"text": _runs(news.text), "detail": _runs(news.detail), "roll": news.roll}
    parts["log"] = [(_runs(text), _runs(detail)) for text, detail in view.log]
    return parts


def view(revision: str, parts: dict[str, Any]) -> str:
    return _encoded("view", revision=revision, view=parts)


def handouts(view: View, read: Callable[[str], Blocks]) -> str:
    pages = [{"name": one.name, "body": read(one.name), "on_screen": one.on_screen} for one in view.handouts]
    return _encoded("handouts", handouts=pages)


def seat(who: int | None, taken: list[int], locked: bool) -> str:
    return _encoded("seat", who=who, taken=taken, locked=locked)


def prompt(ask: Ask, revision: str, prompt: Prompt, terms: list[str]) -> str:
    return _encoded("prompt", id=ask.id, revision=revision, prompt=prompt, terms=terms)


def answer(act: Act, refusal: str) -> str:
    return _encoded("answer", id=act.id, refusal=refusal)


def notice(text: str) -> str:
    return _encoded("notice", text=text)
