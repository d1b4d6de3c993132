"""How a game's combatants behave in a forecast."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from rules.core.play import Play
from rules.core.table import Card, Combatant, Foe


class Tactics(ABC):
    """It only chooses; the rules do the rest.

    Fights are shared out among processes, so it must pickle, and what it remembers must never change a choice.
    """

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

    def roll_card(self, play: Play, card: Card) -> bool:
        """True if it has rolled the card itself, by a quicker way than the card's own."""
        return False

    @abstractmethod
    def can_fight(self, character: Combatant) -> bool:
        """Like the game's `is_down`, it goes by the character's state alone."""

    @abstractmethod
    def points(self, character: Combatant) -> int: ...
