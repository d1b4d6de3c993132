"""The parts of the camp that every game has, and names for a surprise character."""

from random import Random

from gmdesk.model.sections import Entry, FormButton, Section
from rules.campaign import goals
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.summary import Tag
from rules.core.table import Combatant
from rules.shared import clock
from rules.views import table_forms
from rules.words import folded

_STARTS = ("Al", "Bre", "Cor", "Da", "Em", "Fen", "Gal", "Hes", "Is", "Jor", "Ke", "Lu", "Mar", "Ni", "Or", "Ru", "Tam")
_ENDS = ("a", "ba", "dric", "en", "ith", "ka", "low", "mund", "na", "o", "ra", "sel", "ta", "vin", "wen")


def free_name(scene: Scene, random: Random) -> str:
    taken = {folded(combatant.name) for combatant in scene.table.combatants.values()}
    return random.choice(
        [start + end for start in _STARTS for end in _ENDS if folded(start + end) not in taken] or [""]
    )


def time_section(scene: Scene, *due: tuple[int, str]) -> Section:
    """The time of day, and all that is due. `due` adds the game's own events."""
    table = scene.table
    ending = [
        (condition.ends_at, f"{condition.label} ends for {combatant.name}")
        for combatant in table.every(Combatant)
        for condition in combatant.conditions
        if condition.ends_at is not None
    ]
    coming = (
        Entry(
            event,
            f"in {clock.duration(at - table.clock)}",
            more=(Offer(f"Wait until {clock.time_of_day(at)}", clock.Wait(minutes=max(at - table.clock, 1))),),
        )
        for at, event in sorted([*due, *ending])
    )
    buttons = (
        FormButton("Wait", lambda form, _: table_forms.wait(form), "Wait"),
        FormButton("Set", table_forms.set_clock),
    )
    return Section("Time", (Entry(clock.time_of_day(table.clock)), *coming), buttons)


def _goal(form: Form, scene: Scene) -> Action:
    return goals.AddGoal(goal=form.text("goal", "Goal"))


def goals_section(scene: Scene, empty: str) -> Section:
    entries = [
        Entry(goal.text, tags=(Tag("resolved", "good"),))
        if goal.resolved
        else Entry(
            goal.text,
            buttons=(Offer("Resolve", goals.Resolve(goal=goal.text)),),
            more=(Offer("Abandon", goals.Abandon(goal=goal.text)),),
        )
        for goal in sorted(scene.table.goals, key=lambda goal: goal.resolved)
    ]
    return Section("Goals", tuple(entries), (FormButton("+ Goal", _goal, "Add"),), empty)
