"""The tray's page for an ability or an item that is no attack."""

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.core.table import Combatant, Item
from rules.cypher.catalogue import POOLS, Ability
from rules.cypher.character import effort
from rules.cypher.records import Character, Foe
from rules.cypher.rolls.abilities import Use, can_be_used
from rules.cypher.views.player_sheet import item_figure
from rules.cypher.views.roll_fields import ask_aids, ask_pool_effort, ask_skill
from rules.refusal import Refusal
from rules.shared.belongings import ability_uses, active, items
from rules.words import dotted


def ask(form: Form, scene: Scene, name: str = "") -> Action:
    """With a `name`, it does not ask which ability."""
    character = scene.actor_as(Character)
    usable = {ability.name: ability for ability in character.abilities if can_be_used(ability) and not ability.attack}
    choices = [
        Choice(
            name, dotted(name, effort.ability_price(character, ability), ability_uses.briefly(ability)), ability.text
        )
        for name, ability in usable.items()
    ]
    kit = [item for item in character.items if items.can_be_used(item)]
    choices += [_item_choice(form, item) for item in kit]
    endings = active.endings(character)
    choices += endings.offered
    if not choices:
        raise Refusal(f"{character.name} has nothing to use here: attack abilities are under Attack.")
    name = name or form.choose("ability", "Use", choices, menu=len(choices) > 3)
    if name in endings.actions:
        return endings.actions[name]
    action, ability = Use(who=character.id, ability=name), usable.get(name)
    form.new_row()
    if not ability:
        item = next(item for item in kit if item.name == name)
        if form.for_players:
            # Players have no tooltips, and may be about to use it up.
            form.say(dotted(item_figure(item), item.text))
            form.new_row()
        return replace(action, lasts=active.ask_span(form, item, optional=True))
    if not (ability.task or ability.lasting):
        action = replace(action, lasts=active.ask_span(form, ability, optional=True))
    action = replace(action, on=_subject(form, scene, character, ability))
    if ability.wants:
        options = ability.wants.options
        picked = form.word("choice", ability.wants.label, options, menu=True) if options else ask_skill(form, character)
        action = replace(action, choice=picked)
    if ability.scales:
        action = replace(action, extra=form.number("extra", "Extra points", 0, 0, 30))
    if ability.max_level and effort.by_levels(scene.switches):
        action = replace(
            action, effort=form.number("effort", "Effort", 0, 0, effort.most_on_roll(character, scene.switches))
        )
    if ability.task:
        if ability.task.heals:
            missing = scene.table.get(action.on, Character).missing()
            action = replace(action, pool=form.word("pool", "Heals", POOLS, next(iter(missing), "might")))
        form.new_row()
        spent = ask_pool_effort(form, scene, character, ability.task.pool, ability)
        action = replace(action, effort=spent, **ask_aids(form, scene, character, "check"))
    return action


def _item_choice(form: Form, item: Item) -> Choice:
    if item.unidentified:
        return Choice(item.name, dotted(item.name, "unidentified"))
    return Choice(item.name, item.name, "" if form.for_players else dotted(item_figure(item), item.text))


def _subject(form: Form, scene: Scene, character: Character, ability: Ability) -> int | None:
    lasting = ability.lasting
    party: list[Combatant] = [*scene.table.present(Character)] or [character]
    if (ability.task and ability.task.heals) or (lasting and lasting.on == "one" and lasting.effects):
        return form.someone("on", "On", party, character.id).id
    if ability.task or (lasting and lasting.on != "one"):
        return None
    foes = [foe for foe in scene.table.every(Foe) if not (foe.out or foe.hidden)]
    subject = form.someone_or_nobody(
        "on", "On", [*foes, *party], scene.target if lasting or ability.scans or ability.pushes else None
    )
    return subject.id if subject else None
