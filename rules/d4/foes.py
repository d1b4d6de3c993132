"""Foes (D15)."""

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.play import Play
from rules.d4.records import MAX_STAT, Foe
from rules.refusal import within
from rules.words import MAX_NUMBER

HEALTH_PRESETS = (1, 2, 4, 8)
USUAL_HEALTH = 2


def foe_with(name: str, health: int = USUAL_HEALTH) -> Foe:
    return Foe(name=name, health=within(health, 1, MAX_NUMBER, "A foe's health"), max_health=health)


class AddFoe(Action, frozen=True, kw_only=True):
    """Add foes or allies: from the bestiary, or with hp= made up on the spot."""

    verb = "foe"
    words = ("name",)

    name: str
    hp: int | None = None
    count: int = 1
    hidden: bool = False
    move: str = ""
    ally: bool = False
    pool: int | None = None

    def apply(self, play: Play) -> None:
        from rules.campaign import bestiary

        if self.hp is None:
            foe = bestiary.meant(play.game, play.table, self.name) or foe_with(self.name)
        else:
            foe = foe_with(self.name, self.hp)
        assert isinstance(foe, Foe)
        if self.move:
            foe = replace(foe, moves=(self.move,))
        if self.pool is not None:
            foe = replace(foe, pool=within(self.pool, 1, MAX_STAT, "An ally's dice"))
        bestiary.place(play, foe, self.count, self.hidden, self.ally)

    @property
    def label(self) -> str:
        return "adding foes"
