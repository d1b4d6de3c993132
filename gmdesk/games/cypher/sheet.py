"""A Cypher character's sheet."""

from functools import partial

from msgspec.structs import replace

from gmdesk.games import belongings
from gmdesk.games.cypher import changes, figures
from gmdesk.model.sections import Entry, Figure, FormButton, Section, Sheet, roll_button
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.summary import Tag
from rules.core.table import Item
from rules.cypher.catalogue import POOLS, Ability, Trait
from rules.cypher.character import effort, recoveries, traits, weapons
from rules.cypher.character.creation import Forget, Train
from rules.cypher.records import Character
from rules.cypher.rolls import recovery
from rules.cypher.rolls.abilities import Use, can_be_used
from rules.cypher.rolls.advancement import STEPS
from rules.cypher.views import ability_page, downtime, player_sheet, quick_forms
from rules.cypher.views.summary import carried_cyphers
from rules.shared.belongings import standing
from rules.words import dotted, listed, spaced


def _pools(character: Character) -> tuple[Figure, ...]:
    return tuple(
        Figure(
            pool.capitalize(),
            f"{character.points(pool)}/{character.most(pool)}",
            f"= {figures.summed(figures.pool_terms(character, pool))}",
            (pool, f"max_{pool}", f"{pool}_edge"),
            aside=f"edge {character.edge(pool)}",
        )
        for pool in POOLS
    )


def _armor_and_effort(scene: Scene, character: Character) -> tuple[Figure, ...]:
    cap = effort.cap(character, scene.switches)
    return (
        Figure("Armor", str(character.armor), figures.armor_sum(character)),
        Figure("Effort cap", f"{cap:,}", figures.effort_unit(scene, cap), ("effort_cap",)),
    )


def _recoveries_and_xp(character: Character) -> tuple[Figure, ...]:
    left = recoveries.slots_left(character)
    return (
        Figure(
            "Recoveries",
            f"{len(left)}/{len(recoveries.slots(character))}",
            f"next: {left[0].name}",
            ("recoveries_used",),
        ),
        Figure(
            "XP",
            str(character.xp),
            f"{len(character.steps)} of {len(STEPS)} steps",
            ("xp", "tier"),
            aside=f"tier {character.tier}",
        ),
    )


def _text(trait: Trait) -> str:
    answers = [
        f"{ask.label}: {', '.join(map(str if ask.prose else spaced, words))}."
        for ask in trait.asks
        if (words := trait.answers.get(ask.key))
    ]
    return " ".join([trait.text, *(answer.replace("..", ".") for answer in answers)]).strip()


def sentence(character: Character) -> Section:
    entries = [
        Entry(trait.name, "", _text(trait))
        for trait in (character.descriptor, character.type, character.focus)
        if trait
    ]
    if focus := character.focus:
        effects = (("Minor effect", "19", focus.minor), ("Major effect", "20", focus.major))
        entries += [Entry(name, f"on a {face}", f"{effect.label}.") for name, face, effect in effects if effect]
    return Section(
        "Sentence",
        tuple(entries),
        (FormButton("Change", partial(changes.sentence, who=character.id)),),
        in_builder=False,
    )


def _left_to_the_gm(ability: Ability) -> tuple[Tag, ...]:
    return (Tag("the GM applies its effect"),) if ability.gm_applies else ()


def _use(form: Form, scene: Scene, who: int, ability: str) -> Action:
    return ability_page.ask(form, replace(scene, actor=who), ability)


def _using(who: int, ability: Ability) -> tuple[FormButton, ...]:
    """An attack is made at the table."""
    if ability.attack or not can_be_used(ability):
        return ()
    return (FormButton("Use", partial(_use, who=who, ability=ability.name), "Use"),)


def abilities(scene: Scene, character: Character) -> Section:
    who = character.id
    entries = (
        Entry(
            ability.name,
            dotted(player_sheet.price(ability), standing.in_words(ability.standing)),
            _text(ability),
            buttons=_using(who, ability),
            tags=(*belongings.uses_tags(ability), *_left_to_the_gm(ability)),
            more=(
                FormButton("Edit", partial(changes.rework, who=who, ability=ability)),
                *belongings.lasting(scene, who, ability),
                belongings.limiting(who, ability),
                Offer("Forget", Forget(who=who, ability=ability.name)),
            ),
        )
        for ability in character.abilities
    )
    return Section(
        "Abilities",
        tuple(entries),
        (FormButton("+ Ability", partial(changes.learn, who=who), "Add"),),
        "None yet.",
        in_builder=False,
    )


def _skills(scene: Scene, character: Character) -> Section:
    who, own = character.id, {*character.skills, *character.skill_bonuses}
    entries = (
        Entry(
            spaced(skill).capitalize(),
            figures.explained(parts),
            more=(Offer("Drop", Train(who=who, skill=skill, level="none")),) if skill in own else (),
        )
        for skill, parts in figures.trainings(character)
    )
    buttons = [FormButton("+ Skill", partial(changes.train, who=who), "Add")]
    if character.having("daily_skill") and not character.daily_skill:
        buttons.insert(0, FormButton("Today's skill", partial(changes.daily, who=who)))
    return Section("Skills", tuple(entries), tuple(buttons), "Untrained in everything.")


def _defenses(scene: Scene, character: Character) -> Section:
    known = ((pool, figures.defense(scene, character, pool)) for pool in POOLS)
    entries = (Entry(pool.capitalize(), figures.explained(parts)) for pool, parts in known)
    return Section("Defenses", tuple(entries))


def item_figure(item: Item) -> str:
    return dotted(player_sheet.item_figure(item), weapons.piercing_in_words(item) if item.kind == "weapon" else "")


def _warnings(scene: Scene, character: Character) -> tuple[str, ...]:
    warnings = []
    if left := traits.unfinished(character, int(scene.switches["starting_abilities"])):
        warnings.append(f"Unfinished: {listed(left)}.")
    if (count := carried_cyphers(character)) > character.type.cyphers:
        warnings.append(f"Carries {count} cyphers, over the limit of {character.type.cyphers}.")
    return tuple(warnings)


def _intrude(form: Form, scene: Scene, who: int) -> Action:
    return quick_forms.intrude(form, replace(scene, actor=who))


def sheet(scene: Scene, character: Character) -> Sheet:
    who = character.id
    items = belongings.carried(scene, character, item_figure, lambda item: Use(who=who, ability=item.name))
    attacks = Section("Attacks", figures.attacks(scene, character))
    return Sheet(
        subtitle=character.sentence,
        figures=(_pools(character), (*_armor_and_effort(scene, character), *_recoveries_and_xp(character))),
        columns=(
            (belongings.effects(scene, character), abilities(scene, character), sentence(character)),
            (items, attacks, _defenses(scene, character), _skills(scene, character), belongings.notes(character)),
        ),
        warnings=_warnings(scene, character),
        buttons=(
            roll_button("Recover", recovery.Recover(who=who)),
            FormButton("Advance", partial(downtime.advance, who=who), "Advance"),
        ),
        more=(FormButton("Intrude", partial(_intrude, who=who), "Intrude"),),
    )
