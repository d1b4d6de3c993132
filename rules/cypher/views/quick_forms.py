"""The one-row forms that add foes, and harm or heal a selection."""

from rules.core.action import Action
from rules.core.form import Form
from rules.core.table import Combatant
from rules.cypher.catalogue import POOLS
from rules.cypher.character.health import Damage, Heal
from rules.cypher.character.skills import STEP
from rules.cypher.foes import MAX_LEVEL, AddFoe
from rules.cypher.records import Character
from rules.shared.foes import MAX_AT_ONCE
from rules.words import MAX_NUMBER


def add_foe(form: Form) -> Action:
    name = form.text("name", "", hint="Foe's name")
    level = form.number("level", "Level", 2, 1, MAX_LEVEL)
    health = form.number("health", "Health", STEP * level, 1, MAX_NUMBER)
    count = form.number("count", "Count", 1, 1, MAX_AT_ONCE)
    return AddFoe(name=name, level=level, health=health, count=count, hidden=form.toggle("hidden", "Hidden"))


def harm(form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
    who = tuple(target.id for target in targets)
    amount = form.number("amount", "", 1, 1, MAX_NUMBER)
    party = any(isinstance(target, Character) for target in targets)
    pool = form.word("pool", "", POOLS, menu=True) if party else "might"
    pierce = form.toggle("pierce", "Past armor")
    return Damage(who=who, amount=amount, pool=pool, pierce=pierce), Heal(who=who, amount=amount, pool=pool)
