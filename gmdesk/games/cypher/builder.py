"""Making a Cypher character on one screen."""

from contextlib import suppress
from random import Random

from gmdesk.games.builder_form import BuilderForm
from gmdesk.games.cypher.choices import LATER, OWN, Picker
from gmdesk.games.party import free_name
from gmdesk.model.trial_character import drafted
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.cypher.catalogue import POOLS, SIZES, Ability, CharacterType, Focus, Trait
from rules.cypher.character import tiers, traits
from rules.cypher.character.creation import POINTS, AddCharacter, catalogue_of, everything
from rules.cypher.character.weapons import DAMAGE
from rules.cypher.library import library_of
from rules.cypher.records import Character
from rules.refusal import Refusal
from rules.words import counted

WEAPONS = {
    "light:melee": "Knife",
    "medium:melee": "Sword",
    "heavy:melee": "Maul",
    "light:ranged": "Sling",
    "medium:bow": "Bow",
    "medium:ranged": "Crossbow",
    "heavy:ranged": "Arbalest",
    "light:bow": "Short bow",
    "heavy:bow": "War bow",
}
WEAPON_SLOTS = 3
FIELDS = ("history", "geography", "medicine", "astronomy", "machines", "law", "old languages")
PROSE_ANSWERS = ("A debt to a ferryman", "The tower that burned", "A sister who went north", "A key that fits no door")


def ask(form: Form, scene: Scene) -> Action:
    catalogue, picker = everything(scene.game), Picker(form)
    name, player = form.text("name", "Name"), form.text("player", "Player")
    form.say("The sentence", "caption")
    descriptor = picker.entry("descriptor", "Descriptor", catalogue.descriptors, Trait)
    picker.explain(descriptor)
    kind = picker.entry("type", "Type", catalogue.types, CharacterType)
    assert kind
    picker.explain(kind)
    focus = picker.entry("focus", "Focus", catalogue.foci, Focus)
    picker.explain(focus)
    for granted in focus.grants if focus else ():
        picker.questions(traits.ability_named(catalogue, granted))
    form.say("Points and edge", "caption")
    points = tuple(form.number(pool, pool.capitalize(), POINTS // len(POOLS), 0, POINTS) for pool in POOLS)
    edge = form.word("edge", "Edge", kind.edges) if kind.edges else None
    if spare := POINTS - sum(points):
        form.say(f"{counted(abs(spare), 'point')} {'left to share' if spare > 0 else 'too many'}, of {POINTS}.")

    def so_far(abilities: list[str], **more: object) -> AddCharacter:
        return AddCharacter(
            name=name,
            player=player,
            type=kind.name,
            descriptor=descriptor.name if descriptor else "",
            focus=focus.name if focus else "",
            edge=edge,
            abilities=tuple(abilities),
            own=picker.own,
            extras={key: answer for key, answer in picker.answers.items() if answer},
            **more,  # type: ignore[arg-type]
        )

    form.say("Abilities", "caption")
    abilities: list[str] = []
    allowed = tiers.allowed(catalogue_of(scene.game), library_of(scene.game), kind.name, focus.name if focus else "", 1)
    for place in range(1, int(scene.switches["starting_abilities"]) + 1):
        taken = (*abilities, *(focus.grants if focus else ()))
        offered = [one for one in allowed if one.name not in taken]
        ability, character = picker.entry(f"ability {place}", f"Ability {place}", offered, Ability), None
        if ability and ability.asks:
            with suppress(Refusal):
                draft = drafted(scene, so_far(abilities))
                character = draft.actor_as(Character)
        picker.explain(ability, character)
        abilities += [ability.name] if ability else []
    form.say("Kit", "caption")
    weapons = _weapons(form)
    armors = [Choice(str(armor), name.capitalize()) for armor, name in enumerate(("none", *SIZES))]
    armor = int(form.choose("armor", "Armor", armors))
    return so_far(abilities, points=points, weapons=weapons, armor=armor, shield=form.toggle("shield", "Shield"))


def _weapons(form: Form) -> tuple[str, ...]:
    kinds = [
        Choice(kind, f"{kind.replace(':', ' ').capitalize()} · {DAMAGE[kind.split(':')[0]]} damage") for kind in WEAPONS
    ]
    weapons: list[str] = []
    while len(weapons) < WEAPON_SLOTS:
        key = f"weapon {len(weapons) + 1}"
        kind = form.choose(key, key.capitalize(), [Choice("", "None"), *kinds], menu=True)
        if not kind:
            break
        name = form.text(f"{key} name", "called", hint=WEAPONS[kind]).replace(":", " ")
        weapons.append(f"{name.strip() or WEAPONS[kind]}:{kind}")
        form.new_row()
    form.new_row()
    return tuple(weapons)


def surprise(scene: Scene, random: Random) -> dict[str, str]:
    """Picks for `ask` that make a legal, finished character."""
    shares = [random.choice(POOLS) for _ in range(POINTS)]
    picks = {"name": free_name(scene, random), **{str(pool): str(shares.count(pool)) for pool in POOLS}}
    picks |= {"armor": str(random.randrange(3)), "shield": random.choice(("yes", "no", "no"))}
    picks |= {"weapon 1": "light:melee", "weapon 2": random.choice(("light:melee", "medium:melee", "medium:bow"))}
    picks["weapon 3"] = ""
    # Each pick may bring further questions, so the form is asked until none is open.
    while True:
        ask(form := Form(picks), scene)
        waiting = (field for field in form.fields if field.key not in picks)
        field = next((field for field in waiting if field.choices or field.key.startswith("answer")), None)
        if not field:
            break
        values = [choice.value for choice in field.choices if choice.value not in (LATER, OWN)]
        asked = (ask for trait in _everything(scene) for ask in trait.asks if f"answer {ask.key}" == field.key)
        if question := next(asked, None):
            words = random.sample(FIELDS, min(question.count, len(FIELDS)))
            values = [random.choice(PROSE_ANSWERS) if question.prose else ", ".join(words)]
        picks[field.key] = random.choice(values or [LATER])
    focus = next((one for one in catalogue_of(scene.game).foci if one.name == picks["focus"]), None)
    needs = {"two_weapons": "light:melee", "power_from": "medium:bow"}
    picks["weapon 2"] = next(
        (needs[one.kind] for one in (focus.effects if focus else ()) if one.kind in needs), picks["weapon 2"]
    )
    return picks


def _everything(scene: Scene) -> tuple[Trait, ...]:
    catalogue = catalogue_of(scene.game)
    return (*catalogue.types, *catalogue.descriptors, *catalogue.foci, *catalogue.abilities)


FORM = BuilderForm(ask, surprise)
