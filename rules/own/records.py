"""Characters and foes of a game from a file, and their meters (G2, G3)."""

from msgspec import Struct

from rules.core import table
from rules.core.log import Amount
from rules.core.play import GameRules, Play
from rules.dice import rolling
from rules.dice.faces import Dice, Die
from rules.own.definition import FOES_HEALTH, Definition
from rules.shared import foe_health
from rules.words import MAX_NUMBER

DOWN = "down"


class Character(table.Character, frozen=True, kw_only=True):
    stats: dict[str, int] = {}
    meters: dict[str, int] = {}
    maxima: dict[str, int] = {}
    rolled: dict[str, tuple[Die, ...]] = {}
    """For a maximum with dice in it, their faces, which stay when a stat changes."""

    @property
    def out(self) -> bool:
        return self.state == DOWN


class Foe(table.Foe, frozen=True, kw_only=True):
    stats: dict[str, int] = {}


class HasDefinition(GameRules):
    definition: Definition


class Attempt(Struct, frozen=True, kw_only=True):
    """Who makes which roll, and how. A card keeps it, so it has none of a foe's numbers."""

    who: int
    roll: str
    on: int | None = None
    stat: str = ""
    asked: dict[str, int] = {}
    bonus: int = 0


def definition_of(game: GameRules) -> Definition:
    assert isinstance(game, HasDefinition)
    return game.definition


def stats_of(definition: Definition, one: table.Combatant) -> dict[str, int]:
    """Any that the record lacks has its usual value."""
    assert isinstance(one, Character | Foe)
    return {key: one.stats.get(key, stat.start) for key, stat in definition.stats_of(isinstance(one, Foe)).items()}


def health_key(definition: Definition, one: table.Combatant) -> str:
    return definition.health if isinstance(one, Character) else FOES_HEALTH


def points(one: table.Combatant, key: str) -> int:
    assert isinstance(one, Character | Foe)
    return one.meters[key] if isinstance(one, Character) else one.health


def shift(play: Play, definition: Definition, who: int, key: str, by: int, *, spent: bool = False) -> table.Combatant:
    """Move a meter, which stops at 0 and at its maximum. What is `spent` cannot be taken back (T20)."""
    one = play.table.combatants[who]
    assert isinstance(one, Character | Foe)
    now = points(one, key)
    most = one.maxima[key] if isinstance(one, Character) else one.max_health
    new = foe_health.healed(now, by, most) if by > 0 else max(now + by, 0)
    if play.watched and not spent:
        play.record(Amount(who, key, new - now))
    if isinstance(one, Foe):
        return play.put(one, health=new, state=one.state_at(new))
    meters = {**one.meters, key: new}
    return play.put(one, meters=meters, state="active" if meters[definition.health] else DOWN)


class _KeptDice(Dice):
    """The faces that were rolled before, and then new ones."""

    def __init__(self, kept: tuple[Die, ...], further: Dice) -> None:
        super().__init__()
        self.unused, self._further = list(kept), further

    def _face(self, sides: int) -> int:
        for die in self.unused:
            if die.sides == sides:
                self.unused.remove(die)
                return die.face
        return self._further.roll(sides)


def recount(play: Play, definition: Definition, character: Character) -> None:
    """Store the maxima and the state that follow from the stats. A new meter starts full."""
    stats, meters, maxima, rolled = stats_of(definition, character), {}, {}, {}
    for key, meter in definition.meters.items():
        source = _KeptDice(character.rolled.get(key, ()), play.dice)
        total, dice = rolling.roll(meter.most.expression(stats), source)
        maxima[key] = most = min(max(total, 0), MAX_NUMBER)
        if dice:
            rolled[key] = (*dice, *source.unused)
        meters[key] = character.meters.get(key, most)
        if most < character.maxima.get(key, 0):
            meters[key] = min(meters[key], most)
    state = "active" if meters[definition.health] else DOWN
    play.put(character, stats=stats, meters=meters, maxima=maxima, rolled=rolled, state=state)
