"""Trying out a new character before they join."""

from typing import Any

from msgspec.structs import replace

from rules.core.scene import Scene
from rules.core.table import Table
from rules.dice.faces import TrialDice
from rules.shared import engine


def drafted(scene: Scene, adding: Any) -> Scene:
    """A scene whose actor is the character that this action would add, alone under the same house rules."""
    named = replace(adding, name=adding.name or "New character")
    table = engine.apply(scene.game, Table(switches=scene.table.switches), named, TrialDice(None)).table
    return Scene(scene.game, table, table.roster[0])
