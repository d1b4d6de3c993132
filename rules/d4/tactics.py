"""How the d4 game is played in a forecast."""

from collections.abc import Sequence

from rules.core.play import Play, UnwatchedPlay
from rules.core.table import Card, Combatant, Foe, Item
from rules.core.tactics import Tactics
from rules.d4.combat import Attack, CostCard, resolve, weapon_named, weapons
from rules.d4.records import Character
from rules.dice.faces import TrialDice


class D4Tactics(Tactics):
    """The rules count each pool once; the count is used again while no passing modifier bears on it."""

    unit = "health"

    def __init__(self) -> None:
        self._best: dict[tuple[int, int], Attack] = {}
        self._pools: dict[tuple[int, int], tuple[Item, int, bool]] = {}

    def attack(self, play: Play, character: Combatant, foe: Foe) -> None:
        if not isinstance(character, Character):
            Attack(who=character.id, foe=foe.id).apply(play)
            return
        key = (character.id, foe.id)
        if key not in self._best:
            self._best[key] = _best_attack(play, character, foe)
        if _has_passing_modifier(character) or foe.conditions:
            self._best[key].apply(play)
            return
        if key not in self._pools:
            self._best[key].apply(UnwatchedPlay(play.game, play.table, trial := TrialDice(None)))
            self._pools[key] = weapon_named(character, self._best[key].with_), len(trial.drawn), trial.keeps_lowest
        weapon, count, lowest = self._pools[key]
        faces = [play.dice.roll(4) for _ in range(count)]
        resolve(play, character, foe, weapon, min(faces) if lowest else max(faces))

    def foe_turn(self, play: Play, foe: Foe, victim: Combatant) -> None:
        """A foe's own move is the GM's to invent, so in a forecast foes only counter."""

    def prefers(self, card: Card) -> Sequence[str]:
        return ("armor", "shield", "take") if isinstance(card, CostCard) else ()

    def can_fight(self, character: Combatant) -> bool:
        return character.state in ("standing", "last_stand")

    def points(self, character: Combatant) -> int:
        assert isinstance(character, Character)
        return character.hp


def _has_passing_modifier(character: Character) -> bool:
    return bool(character.next_roll or character.conditions or [one for one in character.abilities if one.readied])


def _best_attack(play: Play, character: Character, foe: Foe) -> Attack:
    ready = [weapon.name for weapon in weapons(character) if not (weapon.broken or weapon.out_of_ammo)]
    arts = ["", *(ability.name for ability in character.abilities if ability.attack_with and not ability.uses)]
    options = (Attack(who=character.id, foe=foe.id, with_=name, ability=art) for name in ready for art in arts)
    return max(options, key=lambda option: _chance_of_best(play, option))


def _chance_of_best(play: Play, attack: Attack) -> float:
    """On the table as the fight found it, so that every fight makes the same choice."""
    trial = UnwatchedPlay(play.game, play.before, dice := TrialDice(None))
    # A passing modifier counts alike for every weapon, but could hide the difference between them.
    trial.put(play.before.get(attack.who, Character), state="standing", next_roll=0, conditions=())
    trial.put(play.before.get(attack.foe, Foe), conditions=())
    attack.apply(trial)
    return float(dice.weights()[4])
