"""What a form is about, and the dice tray's pages."""

from collections.abc import Callable

from msgspec import Struct

from rules.core.action import Action
from rules.core.form import Form
from rules.core.play import GameRules
from rules.core.table import C, Table
from rules.refusal import Refusal


class Scene(Struct, frozen=True):
    """A table, with who acts and against whom."""

    game: GameRules
    table: Table
    actor: int | None = None
    target: int | None = None

    @property
    def switches(self) -> dict[str, str]:
        return self.game.in_force(self.table)

    def actor_as(self, kind: type[C]) -> C:
        if self.actor is None:
            raise Refusal("Add a character to the party first.")
        return self.table.get(self.actor, kind)

    def target_as(self, kind: type[C]) -> C:
        if self.target is None:
            raise Refusal("There is no foe to fight: add one first.")
        return self.table.get(self.target, kind)


class Mode(Struct, frozen=True):
    """A page of the dice tray."""

    id: str
    label: str
    ask: Callable[[Form, Scene], Action]
    against_foe: bool = False
    """Whether it shows a target."""
    on_foes_turn: bool = False
    """Whether the tray turns to it on a foe's turn."""
    gm_only: bool = False
    keeps: tuple[str, ...] = ()
    """The fields that stay as picked after a roll, and for the next character."""
