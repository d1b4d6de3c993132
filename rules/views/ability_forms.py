"""Forms for standing effects, and for keeping an ability active."""

from rules.core.action import Action
from rules.core.effects import Standing
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.core.table import Character, Combatant, Item
from rules.game import Game
from rules.refusal import Refusal
from rules.shared.belongings import ability_uses, active, standing
from rules.shared.belongings.active import Source
from rules.shared.belongings.standing import SetStanding
from rules.words import spaced

SOMETHING_ELSE = "something else"


def standing_verb(scene: Scene) -> type[SetStanding] | None:
    """None in a game whose rules count no standing effects."""
    assert isinstance(scene.game, Game)
    return next((verb for verb in scene.game.verbs if issubclass(verb, SetStanding)), None)


def standing_effect(
    form: Form, scene: Scene, who: int, old: Standing | None = None, ability: str = "", item: str = ""
) -> Action:
    """Of an `ability`, an `item`, or else of the character."""
    verb, now, name = standing_verb(scene), old or Standing(), ""
    assert verb
    if not (ability or item):
        name = now.name or form.text("name", "From", hint="Tough, a blessing, an old wound…")
        form.new_row()
    armor, recovery, damage = (
        form.number(key, key.capitalize(), getattr(now, key), -standing.MOST, standing.MOST)
        for key in ("armor", "recovery", "damage")
    )
    form.new_row()
    bonus = form.number("bonus", verb.bonus_unit, now.bonus, -standing.MOST, standing.MOST)
    rolls = dict.fromkeys(filter(None, (*verb.rolls, now.on)))
    choices = [Choice("", "Every roll"), *(Choice(roll, spaced(roll).capitalize()) for roll in rolls)]
    if verb.takes_any_roll:
        choices.append(Choice(SOMETHING_ELSE, "A skill or a circumstance…"))
    on = form.choose("on", "on", choices, now.on, menu=True)
    if on == SOMETHING_ELSE:
        on = form.text("skill", "", hint="climbing, underwater…")
    form.new_row()
    while_active = bool(ability or item) and form.toggle("while_active", "Only while it is active", now.while_active)
    if old:
        form.say("With every figure at 0, the effect is removed.")
    return verb(
        who=who,
        name=name,
        ability=ability,
        item=item,
        armor=armor,
        recovery=recovery,
        damage=damage,
        bonus=bonus,
        on=on,
        while_active=while_active,
    )


def _sources(character: Character) -> dict[str, Source]:
    abilities = {f"ability {one.name}": one for one in ability_uses.abilities_of(character)}
    return abilities | {f"item {one.name}": one for one in character.items}


def _is_plain_arms(source: Source) -> bool:
    is_arms = isinstance(source, Item) and source.kind in ("weapon", "armor", "shield")
    return is_arms and not (source.text or source.standing)


def any_standing_effect(form: Form, scene: Scene, who: int) -> Action:
    """It first asks whose."""
    character = scene.table.get(who, Character)
    sources, own = _sources(character), {f"own {one.name}": one for one in character.standing}
    choices = [Choice("", character.name), *(Choice(key, one.name) for key, one in own.items())]
    choices += [Choice(key, one.name) for key, one in sources.items()]
    key = form.choose("of", "Of", choices, menu=True)
    form.new_row()
    if key not in sources:
        return standing_effect(form, scene, who, own.get(key))
    return standing_effect_of(form, scene, who, sources[key])


def standing_effect_of(form: Form, scene: Scene, who: int, source: Source) -> Action:
    if isinstance(source, Item):
        return standing_effect(form, scene, who, source.standing, item=source.name)
    return standing_effect(form, scene, who, source.standing, ability=source.name)


def keep_active(form: Form, scene: Scene, who: int, source: Source | None = None) -> Action:
    """With no `source`, it first asks which."""
    if source is None:
        character = scene.table.get(who, Character)
        sources = {key: one for key, one in _sources(character).items() if not _is_plain_arms(one)}
        if not sources:
            raise Refusal(f"{character.name} has no abilities or items to keep active.")
        source = sources[
            form.choose("which", "Keep", (Choice(key, one.name) for key, one in sources.items()), menu=True)
        ]
    if source.text:
        form.say(source.text)
    lasts = active.ask_span(form, source, optional=False)
    others = [one for one in scene.table.order() if not one.out and one.id != who]
    bearer: Combatant = form.someone("on", "on", [scene.table.get(who, Character), *others], who)
    kept = active.condition_of(source)
    counts = (kept.effects or kept.standing) and isinstance(bearer, Character)
    effect = "Its effect is counted while it lasts." if counts else "It is only a reminder, and changes no figure."
    form.say(f"{effect} This pays no cost and spends no use.")
    return active.Activate(who=who, ability=source.name, lasts=lasts, on=bearer.id)
