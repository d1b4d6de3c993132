"""Forms as plain values.

A form is a function that asks for each field in turn and returns an action. It is run again after every change, so
what it shows is never stale, and any screen can draw it.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, TypeVar

from msgspec import Struct

from rules.action import Action
from rules.refusal import Refusal
from rules.table import C, Table
from rules.words import spaced

if TYPE_CHECKING:
    from rules.game import Game

S = TypeVar("S", bound=str)


class Choice(Struct, frozen=True):
    value: str
    label: str
    hint: str = ""


class Field(Struct, frozen=True, kw_only=True):
    kind: Literal["chips", "menu", "toggle", "number", "text", "prose", "break"]
    key: str = ""
    label: str = ""
    value: str = ""
    choices: tuple[Choice, ...] = ()
    low: int = 0
    high: int = 0
    hint: str = ""
    gm_only: bool = False


class Form:
    def __init__(self, picks: Mapping[str, str] | None = None) -> None:
        self.picks = picks or {}
        self.fields: list[Field] = []

    def choose(
        self,
        key: str,
        label: str,
        choices: Iterable[Choice],
        default: str = "",
        *,
        menu: bool = False,
        gm_only: bool = False,
    ) -> str:
        offered = tuple(choices)
        values = [choice.value for choice in offered]
        value = next(v for v in (self.picks.get(key), default, *values) if v is not None and v in values)
        kind: Literal["chips", "menu"] = "menu" if menu else "chips"
        self.fields.append(Field(kind=kind, key=key, label=label, value=value, choices=offered, gm_only=gm_only))
        return value

    def word(
        self, key: str, label: str, words: Iterable[S], default: str = "", *, menu: bool = False, gm_only: bool = False
    ) -> S:
        """One of some ids, such as the pools."""
        known = {str(word): word for word in words}
        choices = [Choice(word, spaced(word).capitalize()) for word in known]
        return known[self.choose(key, label, choices, default, menu=menu, gm_only=gm_only)]

    def someone(self, key: str, label: str, among: Iterable[C], default: int | None = None) -> C:
        known = {combatant.name: combatant for combatant in among}
        first = next((name for name, combatant in known.items() if combatant.id == default), "")
        return known[self.choose(key, label, [Choice(name, name) for name in known], first, menu=True)]

    def toggle(self, key: str, label: str, default: bool = False, *, hint: str = "", gm_only: bool = False) -> bool:
        value = self.picks.get(key, "yes" if default else "no")
        self.fields.append(Field(kind="toggle", key=key, label=label, value=value, hint=hint, gm_only=gm_only))
        return value == "yes"

    def number(
        self,
        key: str,
        label: str,
        default: int,
        low: int,
        high: int,
        *,
        steps: Iterable[int] = (),
        gm_only: bool = False,
    ) -> int:
        """`steps` are the usual values, which the arrows go through."""
        picked = self.picks.get(key, "")
        value = min(max(int(picked) if picked.removeprefix("-").isdecimal() else default, low), high)
        usual = tuple(Choice(str(step), str(step)) for step in steps)
        self.fields.append(
            Field(
                kind="number",
                key=key,
                label=label,
                value=str(value),
                choices=usual,
                low=low,
                high=high,
                gm_only=gm_only,
            )
        )
        return value

    def text(
        self, key: str, label: str, default: str = "", *, hint: str = "", prose: bool = False, gm_only: bool = False
    ) -> str:
        value = self.picks.get(key, default)
        kind: Literal["text", "prose"] = "prose" if prose else "text"
        self.fields.append(Field(kind=kind, key=key, label=label, value=value, hint=hint, gm_only=gm_only))
        return value.strip()

    def new_row(self) -> None:
        self.fields.append(Field(kind="break"))


class Mode(Struct, frozen=True):
    """A page of the dice tray."""

    id: str
    label: str
    ask: Callable[[Form, "Scene"], Action]
    against_foe: bool = False
    """Whether it shows a target."""
    gm_only: bool = False
    keeps: tuple[str, ...] = ()
    """The fields that stay as picked after a roll, and for the next character."""


class Scene(Struct, frozen=True):
    """What a tray page is about."""

    game: "Game"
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
