"""The d4 party between fights."""

from functools import partial

from gmdesk.games import belongings, party
from gmdesk.model.sections import Button, Columns, FormButton, Section, roll_button
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.d4.camp import REST_HOURS, Rest, Use, Watch
from rules.d4.records import Character
from rules.words import counted, dotted


def _rest(form: Form, scene: Scene) -> Action:
    hours = form.number("hours", "Hours", REST_HOURS, REST_HOURS, 999)
    form.say(scene.game.switches["rest_dice"].values[scene.switches["rest_dice"]] + " A bandage adds a die.")
    able = [one for one in scene.table.present(Character) if one.bandages and one.hp < one.max_hp]
    return Rest(hours=hours, bandage=tuple(one.id for one in able if form.toggle(one.name, f"Bandage {one.name}")))


def _potion(form: Form, scene: Scene, who: int) -> Action:
    return Use(who=who, item="potion", on=form.someone("on", "For", scene.table.every(Character), who).id)


def _gear(form: Form, scene: Scene, who: int) -> Action:
    return Use(who=who, item="gear", for_=form.text("for", "To produce", hint="a rope, a lantern…"))


def _buttons(character: Character) -> list[Button]:
    who = character.id
    buttons: list[Button] = [roll_button("Keep watch", Watch(who=who))]
    if character.potions:
        buttons.append(FormButton("Potion", partial(_potion, who=who), "Roll"))
    if character.gear:
        buttons.append(FormButton("Gear", partial(_gear, who=who), "Use"))
    return [*buttons, belongings.editing("Supplies", who, "gear", "potions", "bandages")]


def _supplies(one: Character) -> str:
    return dotted(f"gear {one.gear}", counted(one.potions, "potion"), counted(one.bandages, "bandage"))


def sections(scene: Scene) -> Columns:
    present = scene.table.present(Character)
    members = tuple(party.member(scene, one, _supplies(one), *_buttons(one)) for one in present)
    waking = [(one.wakes_at, f"{one.name} wakes") for one in present if one.wakes_at is not None]
    return (
        (Section("The party", members, (FormButton("Rest", _rest, "Rest"),), "Nobody is here yet."),),
        (party.clock_section(scene, *waking), party.goals_section(scene, "Resolving a goal levels everyone up.")),
    )
