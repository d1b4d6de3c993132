"""Forms as plain values.

A form is a function that asks for each field in turn and returns an action. It is run again after every change, so
what it shows is never stale, and any screen can draw it.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core.table import C, Combatant
from rules.refusal import Refusal
from rules.words import spaced

S = TypeVar("S", bound=str)
CHOOSE_AGAIN = "Choose again"


class Choice(Struct, frozen=True):
    value: str
    label: str
    hint: str = ""


class Field(Struct, frozen=True, kw_only=True):
    kind: Literal["chips", "menu", "toggle", "number", "text", "prose", "remark", "break"]
    key: str = ""
    label: str = ""
    value: str = ""
    choices: tuple[Choice, ...] = ()
    low: int = 0
    high: int = 0
    per_level: int = 0
    """For a number that is also spoken of as a level, what each level is worth."""
    hint: str = ""
    gm_only: bool = False
    rare: bool = False
    """A screen may keep it one click away."""
    names_someone: bool = False
    lapsed: bool = False
    """What was picked is no longer possible, and `value` only stands in for it."""


class Form:
    def __init__(self, picks: Mapping[str, str] | None = None, *, for_players: bool = False) -> None:
        self.picks = picks or {}
        self.for_players = for_players
        """Then a field that is the GM's keeps its default, whatever was picked."""
        self.fields: list[Field] = []

    def _picked(self, key: str, gm_only: bool) -> str | None:
        return None if gm_only and self.for_players else self.picks.get(key)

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
        value = self._picked(key, gm_only)
        lapsed = value is not None and value not in values
        if value is None or lapsed:
            value = default if default in values else values[0]
        kind: Literal["chips", "menu"] = "menu" if menu else "chips"
        self.fields.append(
            Field(kind=kind, key=key, label=label, value=value, choices=offered, gm_only=gm_only, lapsed=lapsed)
        )
        return value

    def word(
        self,
        key: str,
        label: str,
        words: Iterable[S],
        default: str = "",
        *,
        labels: Mapping[str, str] = {},
        menu: bool = False,
        gm_only: bool = False,
    ) -> S:
        """One of some ids, such as the pools."""
        known = {str(word): word for word in words}
        choices = [Choice(word, labels.get(word) or spaced(word).capitalize()) for word in known]
        return known[self.choose(key, label, choices, default, menu=menu, gm_only=gm_only)]

    def key_of(self, combatant: Combatant) -> str:
        """What stands for someone among the picks."""
        return str(combatant.public_id if self.for_players else combatant.id)

    def someone(self, key: str, label: str, among: Iterable[C], default: int | None = None) -> C:
        chosen = self._one_among(key, label, among, default, [])
        assert chosen
        return chosen

    def someone_or_nobody(
        self, key: str, label: str, among: Iterable[C], default: int | None = None, nobody: str = "Nobody"
    ) -> C | None:
        return self._one_among(key, label, among, default, [Choice("", nobody)])

    def _one_among(
        self, key: str, label: str, among: Iterable[C], default: int | None, first: list[Choice]
    ) -> C | None:
        known = {self.key_of(combatant): combatant for combatant in among}
        usual = next((value for value, combatant in known.items() if combatant.id == default), "")
        choices = [*first, *(Choice(value, combatant.name) for value, combatant in known.items())]
        if not choices:
            raise Refusal("There is nobody to choose.")
        return known.get(self.choose_someone(key, label, choices, usual))

    def choose_someone(self, key: str, label: str, choices: list[Choice], default: str = "") -> str:
        """As `choose`, but one who was picked and has since fallen or gone is never replaced by another."""
        picked = self.picks.get(key)
        if picked and all(choice.value != picked for choice in choices):
            self._name_someone(key, label, [Choice(picked, CHOOSE_AGAIN), *choices], default)
            suggested = next((f", such as {choice.label}" for choice in choices if choice.value), "")
            raise Refusal(f"The one who was chosen has fallen or gone: choose another{suggested}.")
        return self._name_someone(key, label, choices, default)

    def _name_someone(self, key: str, label: str, choices: list[Choice], default: str) -> str:
        value = self.choose(key, label, choices, default, menu=True)
        self.fields[-1] = replace(self.fields[-1], names_someone=True)
        return value

    def require_picks(self) -> None:
        """Before a button acts on the form: nothing is swapped in for a pick that has become impossible (T29)."""
        for field in self.fields:
            if field.lapsed:
                what = f" for “{field.label}”" if field.label else ""
                raise Refusal(f"What was picked{what} is no longer possible: choose again.")

    def mark_rare(self, *keys: str) -> None:
        self.fields = [replace(field, rare=True) if field.key in keys else field for field in self.fields]

    def relabel(self, key: str, label_of: Callable[[Choice], str]) -> None:
        """Word a field's choices anew, once the later fields that bear on them are known."""
        for place, field in enumerate(self.fields):
            if field.key == key:
                choices = tuple(replace(choice, label=label_of(choice)) for choice in field.choices)
                self.fields[place] = replace(field, choices=choices)

    def toggle(self, key: str, label: str, default: bool = False, *, hint: str = "", gm_only: bool = False) -> bool:
        value = self._picked(key, gm_only) or ("yes" if default else "no")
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
        per_level: int = 0,
        zero: str = "",
        gm_only: bool = False,
    ) -> int:
        """`steps` are the usual values, which the arrows go through. `zero` is a word to show for 0."""
        picked = self._picked(key, gm_only) or ""
        # A present value outside the usual range must not be changed just by opening its form.
        low, high = min(low, default), max(high, default)
        wanted = int(picked) if picked.removeprefix("-").isdecimal() and len(picked) < 20 else default
        value = min(max(wanted, low), high)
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
                per_level=per_level,
                hint=zero,
                lapsed=value != wanted,
                gm_only=gm_only,
            )
        )
        return value

    def text(
        self, key: str, label: str, default: str = "", *, hint: str = "", prose: bool = False, gm_only: bool = False
    ) -> str:
        value = default if (picked := self._picked(key, gm_only)) is None else picked
        kind: Literal["text", "prose"] = "prose" if prose else "text"
        self.fields.append(Field(kind=kind, key=key, label=label, value=value, hint=hint, gm_only=gm_only))
        return value.strip()

    def say(self, text: str, role: Literal["muted", "caption"] = "muted", *, beside: bool = False) -> None:
        """A remark or a heading, on a row of its own unless it goes `beside` the last field."""
        said = sum(field.kind == "remark" for field in self.fields)
        if not beside:
            self.new_row()
        self.fields.append(Field(kind="remark", key=f"remark {said}", value=text, hint=role))
        self.new_row()

    def several(self, among: Iterable[C], chosen: Container[int] | None = None) -> tuple[int, ...]:
        """A row of toggles, on at first for the `chosen`, or else for all."""
        self.new_row()
        ids = []
        for one in among:
            if self.toggle(f"for {self.key_of(one)}", one.name, chosen is None or one.id in chosen):
                ids.append(one.id)
        if not ids:
            raise Refusal("Pick at least one character.")
        return tuple(ids)

    def new_row(self) -> None:
        self.fields.append(Field(kind="break"))
