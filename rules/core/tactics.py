"""How a game's combatants behave in a forecast."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from rules.core.play import Play
from rules.core.table import Card, Combatant, Foe


class Tactics(ABC):
    """It only chooses; the rules do the rest."""

    unit: str
    """What the party loses."""

    switches: Mapping[str, str] = {}
    """House rules that the forecast plays by, whatever the campaign's are."""

    @abstractmethod
    def attack(self, play: Play, character: Combatant, foe: Foe) -> None:
        """The turn of a character or an ally."""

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
