"""What a game supplies to the shared rules and widgets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from rules.action import Action
from rules.forms import Form, Mode, Scene
from rules.play import Play
from rules.summary import Edit, Offer, Summary
from rules.table import Character, Combatant, Foe, Table

if TYPE_CHECKING:
    from rules.cards import CardKind
    from rules.forecast import Tactics
    from rules.switches import Switch


class Game(ABC):
    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    character: ClassVar[type[Character]]
    foe: ClassVar[type[Foe]]
    verbs: ClassVar[tuple[type[Action], ...]]
    """Its own; `rules.verbs` has those that all games share."""
    cards: ClassVar[Mapping[str, "CardKind"]]
    switches: ClassVar[Mapping[str, "Switch"]]
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    modes: ClassVar[tuple[Mode, ...]]
    """The dice tray's pages. The first is offered on a character's turn, the second on a foe's."""
    item_keys: ClassVar[Mapping[str, tuple[str, ...]]]
    """The kinds of item that it has, each with the fields that mean something."""
    warnings: tuple[str, ...] = ()
    """What was wrong with the GM's homebrew files."""
    stock: Callable[[], Sequence[Foe]] = tuple
    """The foes that come with it. They are read from a file, and only when wanted."""

    def switch(self, table: Table, name: str) -> str:
        return table.switches.get(name) or self.switches[name].default

    def in_force(self, table: Table) -> dict[str, str]:
        return self._defaults | table.switches

    @cached_property
    def _defaults(self) -> dict[str, str]:
        return {name: switch.default for name, switch in self.switches.items()}

    def offers(self, table: Table, who: int) -> list[Offer]:
        """What a character may do about their latest roll."""
        return []

    @abstractmethod
    def start(self, play: Play) -> int | None:
        """Leave the initiative cards, and return the total that goes before the foes (None if nothing is rolled)."""

    def shows_odds(self, table: Table) -> bool:
        """Whether players may see a roll's odds (T15)."""
        return True

    @abstractmethod
    def veiled(self, table: Table, foe: Foe) -> Foe:
        """A stand-in for a foe, with none of its figures but those that players may know. Health is set apart."""

    def settle(self, play: Play) -> None:
        """Runs after every action."""

    def pass_time(self, play: Play) -> None:
        """Runs whenever the clock has moved."""

    def resolve_goal(self, play: Play) -> None:
        """Runs when the party has resolved a goal."""

    def recount(self, play: Play, who: int) -> None:
        """Store what follows from a character's numbers, items and conditions under the switches in force."""

    @abstractmethod
    def edits(self, table: Table, combatant: Combatant) -> list[Edit]:
        """The game's own fields that `set` takes, with their present values."""

    @abstractmethod
    def edit(self, play: Play, who: int, values: dict[str, Any]) -> None:
        """Store checked values for some of those fields."""

    @abstractmethod
    def summary(self, table: Table, combatant: Combatant) -> Summary: ...

    @abstractmethod
    def report(self, table: Table, combatant: Combatant) -> dict[str, Any]:
        """The game's own keys of a combatant in `show --json`."""

    @abstractmethod
    def suggestions(self, table: Table, key: str, who: int | None) -> Iterable[str]:
        """Likely values for a key of a typed line about `who`."""

    @abstractmethod
    def new_foe(self, name: str, typed: Mapping[str, str]) -> Foe:
        """A foe with the figures that follow from these fields of `set`."""

    @abstractmethod
    def tactics(self) -> "Tactics":
        """How it is played in a forecast."""

    @abstractmethod
    def foe_form(self, form: Form) -> Action:
        """The row that adds foes."""

    @abstractmethod
    def call_form(self, form: Form, scene: Scene) -> Action:
        """The GM calls for a roll."""

    @abstractmethod
    def harm_form(self, form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
        """The actions that damage and that heal the selection."""
