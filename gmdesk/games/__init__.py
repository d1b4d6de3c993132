"""What each game looks like outside the rules: one package a game, with the same module names in each."""

from importlib import import_module
from types import ModuleType

from rules.game import Game


def part(game: Game, name: str) -> ModuleType:
    """A game's own module for one job, such as 'builder'. It is loaded on first use."""
    return import_module(f"{__name__}.{game.id}.{name}")
