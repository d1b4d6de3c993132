"""What a game supplies to the page for a new character."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from gmdesk.games.party import free_name
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene


def _random_name(scene: Scene, random: Random) -> dict[str, str]:
    return {"name": free_name(scene, random)}


class BuilderForm(Struct, frozen=True):
    ask: Callable[[Form, Scene], Action]
    """It has a field `name`, and so has the action that it returns."""
    surprise: Callable[[Scene, Random], dict[str, str]] = _random_name
    """Picks for `ask` that make a legal character."""
