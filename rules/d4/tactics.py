"""How the d4 game is played in a forecast."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.play import Play, UnwatchedPlay
from rules.core.table import Card, Combatant, Foe
from rules.core.tactics import Tactics
from rules.d4.combat import Attack, CostCard, weapons
from rules.d4.records import Character
from rules.dice.faces import TrialDice


class D4Tactics(Tactics):
    unit = "health"

    def __init__(self) -> None:
        self._best: dict[tuple[int, int], Attack] = {}

    def attack(self, play: Play, character: Combatant, foe: Foe) -> None:
        if character.side == "ally":
            Attack(who=character.id, foe=foe.id).apply(play)
            return
        key = (character.id, foe.id)
        if key not in self._best:
            assert isinstance(character, Character)
            ready = [weapon.name for weapon in weapons(character) if not (weapon.broken or weapon.out_of_ammo)]
            arts = ["", *(ability.name for ability in character.abilities if ability.attack_with and not ability.uses)]
            options = (Attack(who=character.id, foe=foe.id, with_=name, ability=art) for name in ready for art in arts)
            best = max(options, key=lambda option: _chance_of_best(play, option))
            # With no name it is the first weapon, which saves looking it up for every blow.
            self._best[key] = replace(best, with_="") if best.with_ == weapons(character)[0].name else best
        self._best[key].apply(play)

    def foe_turn(self, play: Play, foe: Foe, victim: Combatant) -> None:
        """A foe's own move is the GM's to invent, so in a forecast foes only counter."""

    def prefers(self, card: Card) -> Sequence[str]:
        return ("armor", "shield", "take") if isinstance(card, CostCard) else ()

    def can_fight(self, character: Combatant) -> bool:
        return character.state in ("standing", "last_stand")

    def is_down(self, character: Combatant) -> bool:
        return character.state != "standing"

    def points(self, character: Combatant) -> int:
        assert isinstance(character, Character)
        return character.hp


def _chance_of_best(play: Play, attack: Attack) -> float:
    """On the table as the fight found it, so that every fight makes the same choice."""
    trial = UnwatchedPlay(play.game, play.before, dice := TrialDice(None))
    # A passing modifier counts alike for every weapon, but could hide the difference between them.
    trial.put(play.before.get(attack.who, Character), state="standing", next_roll=0, conditions=())
    trial.put(play.before.get(attack.foe, Foe), conditions=())
    attack.apply(trial)
    return float(dice.weights()[4])
