"""What each game looks like outside the rules: one package a game, with the same module names in each."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from rules.core.play import GameRules


def part(game: GameRules, name: str) -> ModuleType:
    """A game's own module for one job, such as 'builder'. It is loaded on first use."""
    return import_module(f"{__name__}.{game.id}.{name}")


def optional_part(game: GameRules, name: str) -> ModuleType | None:
    return part(game, name) if find_spec(f"{__name__}.{game.id}.{name}") else None
