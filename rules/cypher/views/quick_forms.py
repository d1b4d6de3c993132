"""The small forms that add foes, harm or heal a selection, move someone, and intrude."""

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.core.table import Combatant
from rules.cypher.catalogue import POOLS
from rules.cypher.character.health import Damage, Heal
from rules.cypher.character.skills import STEP
from rules.cypher.foes import MAX_LEVEL, AddFoe
from rules.cypher.records import Character
from rules.cypher.rolls.intrusions import Intrude
from rules.cypher.zones import DISTANCES, Go
from rules.refusal import Refusal
from rules.shared.foes import MAX_AT_ONCE
from rules.words import MAX_NUMBER


def add_foe(form: Form) -> Action:
    name = form.text("name", "", hint="Foe's name")
    level = form.number("level", "Level", 2, 1, MAX_LEVEL)
    health = form.number("health", "Health", STEP * level, 1, MAX_NUMBER)
    count = form.number("count", "Count", 1, 1, MAX_AT_ONCE)
    hidden, ally = form.toggle("hidden", "Hidden"), form.toggle("ally", "Ally")
    distance = None if ally else form.word("distance", "", DISTANCES, menu=True)
    return AddFoe(name=name, level=level, health=health, count=count, hidden=hidden, ally=ally, distance=distance)


def harm(form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
    who = tuple(target.id for target in targets)
    amount = form.number("amount", "", 1, 1, MAX_NUMBER)
    party = any(isinstance(target, Character) for target in targets)
    pool = form.word("pool", "", POOLS, menu=True) if party else "might"
    pierce = form.toggle("pierce", "Past armor")
    return Damage(who=who, amount=amount, pool=pool, pierce=pierce), Heal(who=who, amount=amount, pool=pool)


def move(form: Form, scene: Scene) -> Action:
    mover = scene.actor_as(Combatant)
    others = [one for one in scene.table.order() if one is not mover and not one.out]
    across = (one.id for one in others if (one.side == "foe") != (mover.side == "foe"))
    places = [
        Choice(str(one.number), one.name) for one in scene.table.zone_names if one.name and one.number != mover.zone
    ]
    way = form.word(
        "way", "Move", ("toward", "away", "to") if places else ("toward", "away"), labels={"away": "Away from"}
    )
    if way == "to":
        return Go(who=mover.id, zone=int(form.choose("place", "", places, menu=True)))
    away = way == "away"
    usual = scene.target if scene.target and scene.target != mover.id else next(across, None)
    other = form.someone("other", "", others, usual)
    return Go(who=mover.id, away=other.id) if away else Go(who=mover.id, toward=other.id)


def intrude(form: Form, scene: Scene) -> Action:
    party = scene.table.present(Character)
    if not party:
        raise Refusal("Add a character to the party first.")
    text = form.text("text", "What happens", hint="The players read this")
    form.new_row()
    return Intrude(who=form.someone("who", "On", party, scene.actor).id, text=text)
