"""The d4 party between fights."""

from gmdesk.games import party
from gmdesk.model.sections import Camp, FormButton
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.d4.camp import REST_HOURS, Rest, Watch, bandage_on
from rules.d4.records import Character


def _rest(form: Form, scene: Scene) -> Action:
    hours = form.number("hours", "Hours", REST_HOURS, REST_HOURS, 999)
    form.say(scene.game.switches["rest_dice"].values[scene.switches["rest_dice"]] + " A bandage adds a die.")
    party = scene.table.present(Character)
    stocked = [one for one in party if one.bandages]
    givers = {}
    for patient in (one for one in party if one.hp < one.max_hp):
        form.new_row()
        if bandage_on(patient):
            form.say(f"{patient.name} is bandaged already.")
        elif stocked and form.toggle(f"bandage {patient.id}", f"Bandage {patient.name}"):
            givers[patient.id] = form.someone(f"from {patient.id}", "from", stocked, patient.id).id
    return Rest(hours=hours, bandage=tuple(givers), from_=tuple(givers.values()))


def _watch(form: Form, scene: Scene) -> Action:
    return Watch(who=form.someone("who", "Who", scene.table.present(Character), scene.actor).id)


def camp(scene: Scene) -> Camp:
    waking = [(one.wakes_at, f"{one.name} wakes") for one in scene.table.present(Character) if one.wakes_at is not None]
    return Camp(
        sections=(
            party.time_section(scene, *waking),
            party.goals_section(scene, "Resolving a goal levels everyone up."),
        ),
        buttons=(FormButton("Rest", _rest, "Rest"), FormButton("Keep watch", _watch, "Roll")),
        remarks={one.id: f"level {one.level}" for one in scene.table.every(Character)},
    )
