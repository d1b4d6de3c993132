"""The Cypher party between fights."""

from gmdesk.games import party
from gmdesk.games.cypher import changes
from gmdesk.model.sections import Camp, FormButton
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.cypher.records import Character
from rules.cypher.rolls import recovery


def _rest(form: Form, scene: Scene) -> Action:
    lengths = {"next": "One recovery each", "night": "All that are left of the day"}
    night = form.word("length", "Take", lengths, labels=lengths) == "night"
    present = scene.table.present(Character)
    gaining = [one.id for one in present if not recovery.gains_nothing(one, night)]
    if not gaining:
        form.say("Nobody would gain anything from a recovery now.")
    rest = recovery.Rest(night=night, who=form.several(present, gaining))
    form.say(rest.length_in_words(scene.table))
    return rest


def camp(scene: Scene) -> Camp:
    goals = party.goals_section(scene, "The player screen shows the current goal.")
    return Camp(
        sections=(party.time_section(scene), goals),
        buttons=(FormButton("Rest", _rest, "Rest"), FormButton("Award XP", changes.award, "Award")),
        remarks={one.id: f"tier {one.tier} · {one.xp} XP" for one in scene.table.every(Character)},
    )
