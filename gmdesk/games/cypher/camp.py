"""The Cypher party between fights."""

from functools import partial

from msgspec.structs import replace

from gmdesk.games import party
from gmdesk.games.cypher import changes
from gmdesk.model.sections import Columns, Entry, FormButton, Section, roll_button
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.cypher.records import Character
from rules.cypher.rolls import recovery
from rules.cypher.views import quick_forms
from rules.words import dotted


def _rest(form: Form, scene: Scene) -> Action:
    lengths = {"next": "One recovery each", "night": "All that are left of the day"}
    night = form.word("length", "Take", lengths, labels=lengths) == "night"
    present = scene.table.present(Character)
    gaining = [one.id for one in present if not recovery.gains_nothing(one, night)]
    if not gaining:
        form.say("Nobody would gain anything from a recovery now.")
    return recovery.Rest(night=night, who=form.several(present, gaining))


def _intrude(form: Form, scene: Scene, who: int) -> Action:
    return quick_forms.intrude(form, replace(scene, actor=who))


def _member(scene: Scene, character: Character) -> Entry:
    slots = recovery.slots(character)
    marked = (f"{'●' if place < character.recoveries_used else '○'} {slot.name}" for place, slot in enumerate(slots))
    buttons = [roll_button("Recover", recovery.Recover(who=character.id))]
    if character.having("daily_skill") and not character.daily_skill:
        buttons.append(FormButton("Today's skill", partial(changes.daily, who=character.id)))
    return party.member(scene, character, "   ".join(marked), *buttons)


def _growth(scene: Scene, character: Character) -> Entry:
    left = ", ".join(changes.STEP_NAMES[step].lower() for step in changes.steps_left(scene, character))
    buttons = (
        FormButton("Advance", partial(changes.advance, who=character.id), "Advance"),
        FormButton("Intrude", partial(_intrude, who=character.id), "Intrude"),
    )
    return Entry(
        character.name, dotted(f"{character.xp} XP", f"tier {character.tier}"), left and f"Steps left: {left}", buttons
    )


def sections(scene: Scene) -> Columns:
    present, nobody = scene.table.present(Character), "Nobody is here yet."
    resting = Section(
        "The party", tuple(_member(scene, one) for one in present), (FormButton("Rest", _rest, "Rest"),), nobody
    )
    growing = Section(
        "Experience",
        tuple(_growth(scene, one) for one in present),
        (FormButton("Award XP", changes.award, "Award"),),
        nobody,
    )
    return (resting, growing), (
        party.clock_section(scene),
        party.goals_section(scene, "The player screen shows the current goal."),
    )
