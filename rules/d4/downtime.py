"""Proposing a rest, and what players are led to (T31)."""

from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Mode, Scene
from rules.core.summary import Shortcut
from rules.core.table import Table
from rules.d4.camp import ProposeRest
from rules.d4.checks import can_act
from rules.d4.records import Character


def _propose_rest(form: Form, scene: Scene) -> Action:
    form.say("Everyone who is hurt then rolls to heal. A bandage, under Item, adds a die.")
    return ProposeRest(who=scene.actor_as(Character).id)


PAGES = (Mode("rest", "Rest", _propose_rest, button="Propose a rest"),)


def shortcuts(table: Table, character: Character) -> list[Shortcut]:
    if not (can_act(character) and character.potions):
        return []
    return [
        Shortcut(f"{one.name} is out of health: use a potion", "use", {"item": "potion", "on": str(one.public_id)})
        for one in table.present(Character)
        if not one.hp
    ]
