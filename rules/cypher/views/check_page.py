"""The tray's page for a check."""

from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.cypher.catalogue import POOLS
from rules.cypher.difficulty import ask_difficulty
from rules.cypher.records import Character
from rules.cypher.rolls.calls import Attempt
from rules.cypher.rolls.checks import Check
from rules.cypher.views.roll_fields import ask_aids, ask_pool_effort, ask_skill


def ask(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    pool = form.word("pool", "Pool", POOLS)
    difficulty = ask_difficulty(form, gm_only=True)
    if form.for_players and form.toggle("wait", "Ask the GM how hard"):
        return Attempt(who=character.id, pool=pool, skill=ask_skill(form, character))
    form.new_row()
    spent = ask_pool_effort(form, scene, character, pool)
    skill = ask_skill(form, character)
    form.new_row()
    aids = ask_aids(form, scene, character, "check")
    return Check(
        who=character.id,
        pool=pool,
        difficulty=None if form.for_players else difficulty,
        effort=spent,
        skill=skill,
        **aids,
    )
