"""Actions: the one way in. Each is declared once, and its typed line is derived from the declaration."""

from collections.abc import Callable, Mapping
from typing import Annotated, ClassVar

from msgspec import Struct

from rules.core.limits import check_values
from rules.core.play import GameRules, Play
from rules.core.table import Card, Character, Combatant, Foe, Table

# Ids, which a typed line gives as names.
Anyone = Annotated[int, Combatant]
Pc = Annotated[int, Character]
Enemy = Annotated[int, Foe]
Fighter = Annotated[int, Character, "or an ally"]
Waiting = Annotated[int, Card]
"""The id of a card, which a typed line gives as its place in the list."""


class Action(Struct, frozen=True, kw_only=True):
    """The docstring of a subclass is its help. A field `extras: dict[str, str]` takes the line's other keys."""

    verb: ClassVar[str]
    words: ClassVar[tuple[str, ...]] = ()
    """The fields that a line gives by position."""
    prose: ClassVar[bool] = False
    """Whether the last of them takes all the remaining words."""
    readers: ClassVar[Mapping[str, Callable[[str], int]]] = {}
    """By key, for a number that a line may also give in the game's own way."""
    makes_headline: ClassVar[bool] = True
    """False for bookkeeping, which must not push the last event off the players' screen."""

    is_a_reaction: ClassVar[bool] = False
    """Whether the GM often asks for it on another's turn, so that it is never out of turn."""

    def check_limits(self) -> None:
        check_values(self)

    def apply(self, play: Play) -> None:
        raise NotImplementedError

    def advice(self, game: GameRules, table: Table) -> "Advice | None":
        """What whoever is about to do it should know first. It never stops a typed line."""
        return None

    def gm_advice(self, table: Table) -> "Advice | None":
        """What the GM alone should know first, such as that a foe is too far away for its attack."""
        return None

    def caption(self, table: Table) -> str:
        """What a button that does it says: the act, and whom it is on (T29)."""
        return ""

    @property
    def is_on_several(self) -> bool:
        """Whether it has further targets than the one whom its roll's title names."""
        return False

    @property
    def caption_names_someone(self) -> bool:
        """Then a button puts its actor in front, so that the two are not confused."""
        return self.is_on_several

    @property
    def spends_turn_of(self) -> int | None:
        """Whose one action of a turn it is (T28)."""
        return None

    @property
    def label(self) -> str:
        """Completes 'Undo …'."""
        return self.verb


class Offer(Struct, frozen=True):
    """A button that does something at once."""

    label: str
    action: Action


class Advice(Struct, frozen=True):
    text: str
    offer: Offer | None = None
    confirm: bool = False
    """It would spend something for nothing, so a screen asks before doing it."""
    anyway: str = "Yes, spend it"
    """The answer that goes ahead."""
    secret: bool = False
    """It rests on a difficulty that players may not know."""
