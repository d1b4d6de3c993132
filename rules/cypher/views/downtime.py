"""The forms for advancing and resting, and what players are led to (C23, T31)."""

from typing import get_args

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Mode, Scene
from rules.core.summary import Shortcut
from rules.core.table import Table
from rules.cypher.catalogue import POOLS
from rules.cypher.character import skills
from rules.cypher.records import Character
from rules.cypher.rolls.advancement import POOL_POINTS, STEP_COST, STEPS, Advance, OtherGain, Step
from rules.cypher.rolls.recovery import ProposeRest, for_those_who_gain
from rules.refusal import Refusal
from rules.words import counted, spaced

STEP_NAMES = {
    "pools": "4 pool points",
    "edge": "+1 edge",
    "effort": "More effort",
    "training": "A training",
    "other": "Something else",
}
_OTHER_GAINS = {"armor": "Armor costs less", "recovery": "Better recoveries", "ability": "One more ability"}


def steps_left(scene: Scene, character: Character) -> list[Step]:
    """By the book, one of a tier's four steps may be something else."""
    steps: list[Step] = [*STEPS]
    if scene.switches["advancement"] == "book":
        steps.append("other")
    return [step for step in steps if step not in character.steps] if len(character.steps) < len(STEPS) else []


def advance(form: Form, scene: Scene, who: int) -> Action:
    character = scene.table.get(who, Character)
    if not (left := steps_left(scene, character)):
        raise Refusal(f"{character.name} has taken every step of the last tier.")
    needed = len(STEPS) - len(character.steps)
    to_go = f"{character.name} has {character.xp} XP, and is {counted(needed, 'step')} from the next tier"
    form.say(f"{to_go}. A step costs {STEP_COST} XP.")
    step = form.word("step", "Step", left, labels=STEP_NAMES)
    form.new_row()
    if step == "pools":
        usual = dict(zip(POOLS, (POOL_POINTS - 2, 1, 1), strict=True))
        return Advance(
            who=who, step=step, points=tuple(form.number(p, p.capitalize(), usual[p], 0, POOL_POINTS) for p in POOLS)
        )
    if step == "other":
        return Advance(who=who, step=step, gain=form.word("gain", "Gain", get_args(OtherGain), labels=_OTHER_GAINS))
    if step == "edge":
        return Advance(who=who, step=step, pool=form.word("pool", "Edge", POOLS))
    return Advance(who=who, step=step, skill=_skill_to_train(form, character) if step == "training" else "")


def _skill_to_train(form: Form, character: Character) -> str:
    """The shared screen has no keyboard, so players get a list too."""
    if not form.for_players:
        return form.text("skill", "Skill")
    known = sorted({*skills.named_in(character), *skills.COMMON})
    listed = form.choose("listed", "Skill", [Choice(one, spaced(one).capitalize()) for one in known], menu=True)
    return form.text("skill", "Or", hint="Another skill") or listed


def _propose_rest(form: Form, scene: Scene) -> Action:
    lengths = {"next": "One recovery each", "night": "All that are left of the day"}
    night = form.word("length", "Take", lengths, labels=lengths) == "night"
    form.say(for_those_who_gain(scene.table, night).length_in_words(scene.table))
    return ProposeRest(who=scene.actor_as(Character).id, night=night)


PAGES = (
    Mode("advance", "Advance", lambda form, scene: advance(form, scene, scene.actor_as(Character).id)),
    Mode("rest", "Rest", _propose_rest, button="Propose a rest"),
)


def shortcuts(table: Table, character: Character) -> list[Shortcut]:
    if character.state == "dead":
        return []
    if character.state == "debilitated":
        return [Shortcut(f"{character.name} is debilitated: recover", "recover")]
    found = []
    if healing := next((one for one in character.abilities if one.task and one.task.heals), None):
        for friend in table.present(Character):
            if friend.state == "debilitated":
                pool = min(POOLS, key=friend.points)
                picks = {"ability": healing.name, "on": str(friend.public_id), "pool": str(pool)}
                found.append(Shortcut(f"{friend.name} is debilitated: use {healing.name}", "use", picks))
    if character.xp >= STEP_COST and len(character.steps) < len(STEPS) and not table.fight:
        found.append(Shortcut(f"{character.xp} XP to spend: advance", "advance"))
    return found
