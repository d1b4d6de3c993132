"""Foes (D15)."""

from rules import foes
from rules.action import Action
from rules.d4.records import Foe
from rules.play import Play
from rules.refusal import within
from rules.words import MAX_NUMBER

HEALTH_PRESETS = (1, 2, 4, 8)


class AddFoe(Action, frozen=True, kw_only=True):
    """Add foes."""

    verb = "foe"
    words = ("name",)

    name: str
    hp: int | None = None
    count: int = 1
    hidden: bool = False
    move: str = ""

    def apply(self, play: Play) -> None:
        health = within(2 if self.hp is None else self.hp, 1, MAX_NUMBER, "A foe's health")
        foe = Foe(name=self.name, health=health, max_health=health, moves=(self.move,) if self.move else ())
        foes.enter(play, foe, self.count, self.hidden)

    @property
    def label(self) -> str:
        return "adding foes"
