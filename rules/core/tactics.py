"""How a game's combatants behave in a forecast."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rules.core.play import Play
from rules.core.table import Card, Combatant, Foe


class Tactics(ABC):
    """It only chooses; the rules do the rest."""

    unit: str
    """What the party loses."""

    @abstractmethod
    def attack(self, play: Play, character: Combatant, foe: Foe) -> None: ...

    @abstractmethod
    def foe_turn(self, play: Play, foe: Foe, victim: Combatant) -> None: ...

    @abstractmethod
    def prefers(self, card: Card) -> Sequence[str]:
        """The options to take, best first. A card with none is rolled if it takes dice, and otherwise dismissed."""

    @abstractmethod
    def can_fight(self, character: Combatant) -> bool: ...

    @abstractmethod
    def is_down(self, character: Combatant) -> bool: ...

    @abstractmethod
    def points(self, character: Combatant) -> int: ...
