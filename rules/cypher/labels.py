"""The conditions that work by their label alone (C26)."""

from rules.core.effects import Effect
from rules.core.play import GameRules
from rules.core.summary import UsualCondition
from rules.core.table import Combatant, Condition, Table
from rules.cypher.records import Character
from rules.shared.conditions import counting, spelled_out
from rules.words import folded


def _bonus(amount: int, *when: str) -> Effect:
    return Effect(kind="bonus", amount=amount, when=when)


ON_A_CHARACTER = {
    "dazed": (_bonus(-3),),
    "hindered": (_bonus(-3),),
    "distracted": (_bonus(-3, "attack"),),
    "frightened": (_bonus(-3, "attack"),),
    "prone": (_bonus(-3, "speed-defense", "melee"), _bonus(3, "speed-defense", "ranged")),
}
ON_A_FOE = {
    "dazed": (_bonus(3),),
    "hindered": (_bonus(3),),
    "distracted": (_bonus(3, "defense"),),
    "frightened": (_bonus(3, "defense"),),
    "prone": (_bonus(3, "attack", "melee"), _bonus(-3, "attack", "ranged")),
}
"""For whoever rolls against it."""

_MEANINGS = {
    "dazed": ("−3 on every roll.", "+3 to attack it, and to defend against it."),
    "hindered": ("−3 on every roll.", "+3 to attack it, and to defend against it."),
    "distracted": ("−3 on attacks.", "+3 to defend against it."),
    "frightened": ("−3 on attacks.", "+3 to defend against it."),
    "prone": ("Speed defense −3 against melee, and +3 against ranged.", "Melee attacks on it +3, and ranged −3."),
    "stunned": ("Loses their turns, and can still defend.", "Loses its turns."),
    "pinned": ("Cannot change zone.", "Cannot change zone."),
}


def _working_label(game: GameRules, table: Table, condition: Condition) -> str:
    return folded(condition.label) if condition.by_label and game.switch(table, "conditions") == "rules" else ""


def costs_every_turn(game: GameRules, table: Table, condition: Condition) -> bool:
    return _working_label(game, table, condition) == "stunned" if condition.skips is None else condition.skips


def is_pinned(game: GameRules, table: Table, combatant: Combatant) -> bool:
    return any(one.pins or _working_label(game, table, one) == "pinned" for one in combatant.conditions)


def effects_on_rolls(game: GameRules, table: Table, bearer: Combatant) -> list[tuple[Condition, Effect]]:
    """On the rolls of a character or an ally, or on those against a foe. What is spelled out replaces the label."""
    is_foe = bearer.side == "foe"
    found = []
    for condition in counting(bearer):
        if condition.effects:
            effects = condition.effects
        elif condition.rolls is not None:
            effects = (_bonus(-condition.rolls if is_foe else condition.rolls),)
        else:
            effects = (ON_A_FOE if is_foe else ON_A_CHARACTER).get(_working_label(game, table, condition), ())
        found += [(condition, effect) for effect in effects]
    return found


def what_it_does(game: GameRules, table: Table, bearer: Combatant, condition: Condition) -> str:
    """For a character: what the GM spelled out, or else the ability that left it, or else its label."""
    if spelled := spelled_out(condition):
        return spelled
    if condition.effects:
        abilities = (ability for one in table.every(Character) for ability in one.abilities if ability.lasting)
        left_by = (one for one in abilities if one.lasting and condition.label in (one.lasting.label, one.name))
        return next((ability.text for ability in left_by), "")
    return _MEANINGS.get(_working_label(game, table, condition), ("", ""))[0]


def usual(game: GameRules, table: Table, bearer: Combatant) -> list[UsualCondition]:
    listed = []
    for label, (on_a_character, on_a_foe) in _MEANINGS.items():
        meaning = on_a_foe if bearer.side == "foe" else on_a_character
        if game.switch(table, "conditions") == "labels":
            meaning = "Only a reminder, by your house rule."
        listed.append(UsualCondition(label, meaning))
    return [*listed, UsualCondition("burning", "Takes 2 past armor as each of their turns begins.", damage=2)]
