"""How the Cypher game is played in a forecast."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.play import Play, UnwatchedPlay
from rules.core.table import Card, Combatant, Condition, Foe
from rules.core.tactics import Tactics
from rules.cypher.character import weapons
from rules.cypher.records import Character, Plan
from rules.cypher.records import Foe as CypherFoe
from rules.cypher.rolls import resolving
from rules.cypher.rolls.attack import Attack, attack_pool
from rules.cypher.rolls.checks import InitiativeCard
from rules.cypher.rolls.defense import Defend
from rules.cypher.rolls.high_faces import EffectCard
from rules.dice.faces import TrialDice, faces_of
from rules.words import MAX_NUMBER

Choice = tuple[int, int, str, bool]
"""What the choice of an attack rests on: the attacker, the foe, the attacker's state, and whether the foe has acted."""


class _PlannedRoll:
    """It remembers the faces on which the rules changed nothing, as on a plain miss. Half of all rolls are such."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._idle_faces: set[int] = set()

    def apply(self, play: Play) -> None:
        face = play.dice.roll(20)
        if face not in self._idle_faces:
            before = play.table
            resolving.resolve(play, self._plan, face, ())
            # A condition that is left always makes a new table, even if it is there already.
            if play.table is before:
                self._idle_faces.add(face)


class CypherTactics(Tactics):
    """The rules plan each roll once; the plan is used again for as long as nothing that it rests on has changed."""

    unit = "pool points"
    switches = {"range": "advise"}

    def __init__(self) -> None:
        self._attacks: dict[Choice, Attack] = {}
        self._plans: dict[Hashable, _PlannedRoll | Action] = {}
        self._worth: dict[Hashable, int] = {}

    def attack(self, play: Play, character: Combatant, foe: Foe) -> None:
        assert play.table.fight
        if not isinstance(character, Character):
            Attack(who=character.id, foe=foe.id).apply(play)
            return
        choice = (character.id, foe.id, character.state, foe.id in play.table.fight.begun)
        key: Hashable = choice
        if character.conditions or foe.conditions or character.helped_by:
            key = (choice, _circumstances(character, foe))
        if key not in self._plans:
            attack = self._chosen_attack(play, choice)
            whole = _uses_something_up(character)
            self._plans[key] = attack if whole else _PlannedRoll(attack.trial(play.game, play.table))
        self._plans[key].apply(play)

    def _chosen_attack(self, play: Play, choice: Choice) -> Attack:
        if choice not in self._attacks:
            who, foe, _, _ = choice
            self._attacks[choice] = self._best_attack(_without_conditions_or_help(play), who, foe)
        return self._attacks[choice]

    def foe_turn(self, play: Play, foe: Foe, victim: Combatant) -> None:
        """Any of its attacks, each as often. An area takes in the whole party and its allies."""
        assert isinstance(foe, CypherFoe)
        place = play.dice.roll(len(foe.attacks) + 1) - 1 if foe.attacks else 0
        if not place:
            self._defend(play, victim, foe, "")
            return
        attack, table = foe.attacks[place - 1], play.table
        for one in [*table.present(Character), *table.standing_allies()] if attack.area else [victim]:
            self._defend(play, one, foe, attack.name)

    def _defend(self, play: Play, victim: Combatant, foe: Foe, attack: str) -> None:
        if not isinstance(victim, Character):
            Defend(who=victim.id, foe=foe.id, attack=attack).apply(play)
            return
        key: Hashable = (attack, victim.id, foe.id, victim.state)
        if victim.conditions or foe.conditions or victim.helped_by:
            key = (key, _circumstances(victim, foe))
        if key not in self._plans:
            defense = Defend(who=victim.id, foe=foe.id, attack=attack)
            self._plans[key] = defense if _uses_something_up(victim) else _PlannedRoll(defense.plan(play))
        self._plans[key].apply(play)

    def roll_card(self, play: Play, card: Card) -> bool:
        if not isinstance(card, InitiativeCard):
            return False
        character = play.table.get(card.who, Character)
        if _uses_something_up(character):
            return False
        key = ("initiative", character.id, character.state, _timeless(character.conditions))
        if key not in self._plans:
            # A roll that is watched leaves its plan on the character.
            card.answer(trial := Play(play.game, play.table, TrialDice(None)), None, {})
            attempt = trial.table.get(card.who, Character).attempt
            assert attempt
            self._plans[key] = _PlannedRoll(attempt.plan)
        self._plans[key].apply(play)
        return True

    def _best_attack(self, play: Play, who: int, foe: int) -> Attack:
        options = []
        for weapon in weapons.weapons(play.table.get(who, Character)):
            for pool in attack_pool(weapon, None) if not (weapon.broken or weapon.out_of_ammo) else ():
                action = Attack(who=who, foe=foe, weapon=weapon.name, pool=pool)
                options.append((action, action.plan(play, None, weapon)))
        return max(options, key=lambda option: self._damage_over_all_faces(play, option[1]))[0]

    def _damage_over_all_faces(self, play: Play, plan: Plan) -> int:
        key = (plan.who, plan.difficulty, plan.bonuses, plan.past_armor, plan.miss, plan.armor, plan.impaired)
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

    def points(self, character: Combatant) -> int:
        assert isinstance(character, Character)
        return character.might + character.speed + character.intellect


def _uses_something_up(character: Character) -> bool:
    """Help, a block or a condition that works once. Such a roll must go the whole way through the rules."""
    for condition in character.conditions:
        if condition.once or any(effect.kind == "block" for effect in condition.effects):
            return True
    return character.helped_by is not None


def _circumstances(character: Character, foe: Foe) -> Hashable:
    return _timeless(character.conditions), _timeless(foe.conditions), character.helped_by


def _timeless(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """As they bear on a roll, which is whatever time they have left."""
    return tuple([replace(one, rounds=None, place=None, counted=0) for one in conditions])


def _without_conditions_or_help(play: Play) -> Play:
    bare = UnwatchedPlay(play.game, play.table, play.dice)
    for combatant in play.table.combatants.values():
        if isinstance(combatant, Character):
            bare.put(combatant, conditions=(), helped_by=None)
        elif combatant.conditions:
            bare.put(combatant, conditions=())
    return bare
