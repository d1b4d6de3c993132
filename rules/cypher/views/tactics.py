"""How the Cypher game is played in a forecast."""

from collections.abc import Sequence

from rules.core.play import Play, UnwatchedPlay
from rules.core.table import Card, Combatant, Foe
from rules.core.tactics import Tactics
from rules.cypher.catalogue import POOLS
from rules.cypher.character import weapons
from rules.cypher.foe_attacks import foe_attack
from rules.cypher.records import Character, Plan
from rules.cypher.records import Foe as CypherFoe
from rules.cypher.rolls import resolving
from rules.cypher.rolls.attack import Attack, attack_pool
from rules.cypher.rolls.defense import Defend
from rules.cypher.rolls.high_faces import EffectCard
from rules.dice.faces import faces_of
from rules.words import MAX_NUMBER


class CypherTactics(Tactics):
    """The rules plan each roll once; the plan is used again for as long as nothing that it rests on has changed."""

    unit = "pool points"
    switches = {"range": "advise"}

    def __init__(self) -> None:
        self._attacks: dict[tuple[int, int, str, bool], tuple[Attack, Plan]] = {}
        self._defenses: dict[tuple[int, int, str, str], Plan] = {}
        self._worth: dict[object, int] = {}

    def attack(self, play: Play, character: Combatant, foe: Foe) -> None:
        assert play.table.fight
        if character.side == "ally":
            Attack(who=character.id, foe=foe.id).apply(play)
            return
        key = (character.id, foe.id, character.state, foe.id in play.table.fight.begun)
        if key not in self._attacks:
            self._attacks[key] = self._best_attack(_without_conditions(play), character.id, foe.id)
        action, plan = self._attacks[key]
        if character.conditions or foe.conditions:
            action.apply(play)
        else:
            resolving.roll(play, plan)

    def foe_turn(self, play: Play, foe: Foe, victim: Combatant) -> None:
        """Any of its attacks, each as often. An area takes in the whole party and its allies."""
        assert isinstance(foe, CypherFoe)
        attack = foe_attack(foe, "")
        if foe.attacks:
            attack = (attack, *foe.attacks)[play.dice.roll(len(foe.attacks) + 1) - 1]
        for one in [*play.table.present(Character), *play.table.standing_allies()] if attack.area else [victim]:
            self._defend(play, one, foe, attack.name)

    def _defend(self, play: Play, victim: Combatant, foe: Foe, attack: str) -> None:
        action = Defend(who=victim.id, foe=foe.id, attack=attack)
        if victim.side == "ally" or victim.conditions or foe.conditions:
            action.apply(play)
            return
        key = (victim.id, foe.id, victim.state, attack)
        if key not in self._defenses:
            self._defenses[key] = action.plan(play)
        resolving.roll(play, self._defenses[key])

    def _best_attack(self, play: Play, who: int, foe: int) -> tuple[Attack, Plan]:
        options = []
        for weapon in weapons.weapons(play.table.get(who, Character)):
            for pool in attack_pool(weapon, None) if not (weapon.broken or weapon.out_of_ammo) else ():
                action = Attack(who=who, foe=foe, weapon=weapon.name, pool=pool)
                options.append((action, action.plan(play, None, weapon)))
        return max(options, key=lambda option: self._damage_over_all_faces(play, option[1]))

    def _damage_over_all_faces(self, play: Play, plan: Plan) -> int:
        key = (plan.difficulty, plan.bonuses, plan.past_armor, plan.impaired)
        if key not in self._worth:
            trial = UnwatchedPlay(play.game, play.table, play.dice)
            trial.change(cards=())
            trial.put(trial.table.get(plan.target, Foe), health=MAX_NUMBER)
            for face in faces_of(20):
                resolving.resolve(trial, plan, face, ())
            offered = (option for card in trial.table.cards for option in card.options if option.id == "damage")
            dealt = MAX_NUMBER - trial.table.get(plan.target, Foe).health
            self._worth[key] = dealt + sum(option.amount for option in offered)
        return self._worth[key]

    def prefers(self, card: Card) -> Sequence[str]:
        return ("damage",) if isinstance(card, EffectCard) else ()

    def can_fight(self, character: Combatant) -> bool:
        return character.state in ("hale", "impaired")

    def is_down(self, character: Combatant) -> bool:
        return character.state in ("debilitated", "dead")

    def points(self, character: Combatant) -> int:
        assert isinstance(character, Character)
        return sum([character.points(pool) for pool in POOLS])


def _without_conditions(play: Play) -> Play:
    bare = UnwatchedPlay(play.game, play.table, play.dice)
    for combatant in play.table.combatants.values():
        if combatant.conditions:
            bare.put(combatant, conditions=())
    return bare
