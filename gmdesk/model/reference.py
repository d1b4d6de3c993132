"""The rules in words. The window, the printed reference and the manual all read these files."""

from typing import Literal

import msgspec
from msgspec import Struct

from gmdesk.bundled import resource
from rules.core.scene import Scene
from rules.words import dotted

ORIGINS = {"written": "written rule", "parent": "from the parent game", "ruling": "our ruling", "homebrew": "homebrew"}


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str = ""
    """Such as C7, by which the source cites it."""
    title: str
    origin: Literal["written", "parent", "ruling", "homebrew"]
    text: str = ""
    switch: str = ""
    """Its meaning follows the text."""
    when: str = ""
    """'switch=value', if it holds only then."""
    brief: bool = False
    """Whether it goes on the printed page of rules."""
    strip: bool = False
    """Whether it goes at the foot of a character's summary."""


def source_of(rule: Rule) -> str:
    return dotted("house rule" if rule.switch or rule.when else "", ORIGINS[rule.origin], rule.id)


class Topic(Struct, frozen=True):
    title: str
    rules: tuple[Rule, ...]


def read_topics(*place: str) -> tuple[Topic, ...]:
    """The rules in one of the files that come with gmdesk, under every switch."""
    return msgspec.toml.decode(resource(*place).read_bytes(), type=dict[str, tuple[Topic, ...]])["topics"]


def table_topics() -> tuple[Topic, ...]:
    """The rules that hold in every game."""
    return read_topics("table-rules.toml")


def in_force(scene: Scene, game_topics: tuple[Topic, ...]) -> list[Topic]:
    """The campaign's rules as its switches now stand."""
    holding = {"", *(f"{name}={value}" for name, value in scene.switches.items())}

    def worded(rule: Rule) -> Rule:
        meaning = (
            scene.game.switches[rule.switch].values[scene.switches[rule.switch]]
            if rule.switch in scene.switches
            else ""
        )
        return msgspec.structs.replace(rule, text=f"{rule.text} {meaning}".strip())

    return [
        Topic(topic.title, tuple(worded(rule) for rule in topic.rules if rule.when in holding))
        for topic in (*game_topics, *table_topics())
    ]
