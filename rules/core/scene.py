"""What a form is about, and the dice tray's pages."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Field, Form
from rules.core.play import GameRules
from rules.core.table import C, Foe, Table
from rules.refusal import Refusal


class Scene(Struct, frozen=True):
    """A table, with who acts and against whom."""

    game: GameRules
    table: Table
    actor: int | None = None
    target: int | None = None
    selection: tuple[int, ...] = ()

    @property
    def switches(self) -> dict[str, str]:
        return self.game.in_force(self.table)

    @property
    def ally(self) -> Foe | None:
        """The actor, if that is an ally."""
        actor = self.table.combatants.get(self.actor or 0)
        return actor if isinstance(actor, Foe) else None

    def default_target(self, *preferred: int | None) -> int | None:
        """The first of these that is a standing foe; else any such foe, a visible one if there is one."""
        ids = [foe.id for foe in sorted(self.table.standing_foes(), key=lambda foe: foe.hidden)]
        return next((who for who in (*preferred, *ids) if who in ids), None)

    def actor_as(self, kind: type[C]) -> C:
        if self.actor is None:
            raise Refusal("Add a character to the party first.")
        return self.table.get(self.actor, kind)

    def target_as(self, kind: type[C]) -> C:
        if self.target is None:
            raise Refusal("There is no foe to fight: add one first.")
        return self.table.get(self.target, kind)


class Sentence(Struct, frozen=True, kw_only=True):
    """How the GM's tray sets a form out in one line: as menus, with the rare fields last."""

    words: Mapping[str, str] = {}
    """By key, what stands before a field in place of its label. A rare one keeps its label."""
    chips: tuple[str, ...] = ()
    """The fields whose choices stay in view, one click each."""
    rare: tuple[str, ...] = ()
    """Besides those that the form marks."""

    def of(self, fields: list[Field]) -> list[Field]:
        worded = [self._worded(field) for field in fields if field.kind != "break"]
        return sorted(worded, key=lambda field: field.rare)

    def _worded(self, field: Field) -> Field:
        rare, choices = field.rare or field.key in self.rare, field.choices
        label = field.label if rare else self.words.get(field.key, field.label)
        if not label:
            # With no label before it, 'None' would not say what there is none of.
            none = f"No {field.label.lower()}"
            choices = tuple(replace(one, label=none) if one.label == "None" else one for one in choices)
        kind = "menu" if field.kind == "chips" and field.key not in self.chips else field.kind
        return replace(field, kind=kind, label=label, choices=choices, rare=rare)


class Mode(Struct, frozen=True):
    """A page of the dice tray."""

    id: str
    label: str
    ask: Callable[[Form, Scene], Action]
    against_foe: bool = False
    """Whether it shows a target."""
    on_foes_turn: bool = False
    """Whether the tray turns to it on a foe's turn."""
    for_allies: bool = False
    """Whether an ally can be its actor."""
    gm_only: bool = False
    players_only: bool = False
    """The GM has another way to do it."""
    button: str = ""
    """What the players' button says when there is nothing to roll."""
    keeps: tuple[str, ...] = ()
    """The fields that stay as picked after a roll, and for the next character."""
    sentence: Sentence = Sentence()
