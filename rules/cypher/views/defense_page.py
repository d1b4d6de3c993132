"""The tray's page for a defense."""

from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.cypher.catalogue import POOLS
from rules.cypher.foe_attacks import foe_attack
from rules.cypher.records import Character, Foe
from rules.cypher.rolls.calls import Call, in_area
from rules.cypher.rolls.defense import Defend, stand_in
from rules.cypher.views.roll_fields import ask_aids, ask_ally_bonus, ask_foes_attack, ask_pool_effort
from rules.words import folded


def ask(form: Form, scene: Scene) -> Action:
    if scene.ally:
        ally, foe = scene.actor_as(Foe), scene.target_as(Foe)
        return Defend(
            who=ally.id, foe=foe.id, attack=ask_foes_attack(form, "attack", foe, ally.armor), **ask_ally_bonus(form)
        )
    character, foe = scene.actor_as(Character), scene.target_as(Foe)
    name = ask_foes_attack(form, "attack", foe, character.armor)
    blow = foe_attack(foe, name)
    struck = () if form.for_players else in_area(scene.table, foe.id, name, character)
    if len(struck) > 1 and form.toggle("area", f"All {len(struck)} in the area", True):
        return Call(pool=blow.defense, against=foe.id, attack=name, who=struck)
    instead = stand_in(scene.table, character, foe) if blow.defense == "speed" else None
    pool = form.word("pool", "Defense", POOLS, instead[0] if instead else blow.defense)
    form.new_row()
    spent = ask_pool_effort(form, scene, character, pool)
    into = form.word("into", "Hurts", POOLS, blow.into, menu=True, gm_only=True)
    ranged = form.toggle("ranged", "Ranged", blow.ranged, gm_only=True) if _reach_matters(character) else None
    form.new_row()
    aids = ask_aids(form, scene, character, "defense")
    return Defend(who=character.id, foe=foe.id, attack=name, pool=pool, into=into, ranged=ranged, effort=spent, **aids)


def _reach_matters(character: Character) -> bool:
    return bool(character.having("block")) or any(folded(one.label) == "prone" for one in character.conditions)
