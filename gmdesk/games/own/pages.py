"""The builder, the sheet, the camp and the bestiary of a game from a file."""

from functools import partial
from random import Random

from msgspec.structs import replace

from gmdesk.games import belongings, default_pages
from gmdesk.games.builder_form import BuilderForm
from gmdesk.games.party import free_name
from gmdesk.model.foe_listing import FoeListing
from gmdesk.model.sections import Camp, Entry, Figure, FormButton, Section, Sheet
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.own import forms, wording
from rules.own.definition import Definition, RollRule
from rules.own.records import Character, Foe, definition_of, stats_of
from rules.own.sheet import AddCharacter, Use

MOST_CHIPS = 9
MOST_RESTS = 3


def _new_character(form: Form, scene: Scene) -> Action:
    name, player = form.text("name", "Name"), form.text("player", "Player")
    stats = {}
    for key, stat in definition_of(scene.game).stats.items():
        form.new_row()
        if stat.most - stat.least < MOST_CHIPS:
            values = [Choice(str(value), str(value)) for value in range(stat.least, stat.most + 1)]
            stats[key] = form.choose(key, stat.name, values, str(stat.start))
        else:
            stats[key] = str(form.number(key, stat.name, stat.start, stat.least, stat.most))
    return AddCharacter(name=name, player=player, extras=stats)


def _surprise(scene: Scene, random: Random) -> dict[str, str]:
    """One stat a step higher and another a step lower, so that nobody is better than the usual character."""
    stats = definition_of(scene.game).stats
    pairs = [
        {up: str(stats[up].start + 1), down: str(stats[down].start - 1)}
        for up in stats
        for down in stats
        if up != down and stats[up].start < stats[up].most and stats[down].start > stats[down].least
    ]
    return {"name": free_name(scene, random), **random.choice(pairs or [{}])}


BUILDER = BuilderForm(_new_character, _surprise)


def _roll_form(form: Form, scene: Scene, rule: RollRule, who: int | None = None) -> Action:
    party = scene.table.present(Character)
    roller = scene.table.get(who, Character) if who else form.someone("who", "Who", party, scene.actor)
    form.new_row()
    return forms.attempt(form, scene, rule, roller, None)


def rolls(definition: Definition, character: Character) -> Section:
    entries = []
    for rule in definition.rolls:
        if rule.is_made_by(foe=False):
            rolling = FormButton("Roll", partial(_roll_form, rule=rule, who=character.id), "Roll")
            entries.append(
                Entry(
                    rule.name,
                    wording.chance_of_success(definition, rule, character),
                    wording.whole_rule(definition, rule, for_players=False),
                    (rolling,) if forms.page_of(rule) == "roll" else (),
                )
            )
    return Section("Rolls", tuple(entries))


def sheet(scene: Scene, character: Character) -> Sheet:
    definition = definition_of(scene.game)
    meters = tuple(
        Figure(
            meter.name,
            f"{character.meters[key]}/{character.maxima[key]}",
            "down" if character.out and key == definition.health else f"at most {meter.most.in_words()}",
            (key,),
        )
        for key, meter in definition.meters.items()
    )
    stats = tuple(
        Figure(stat.name, str(character.stats[key]), f"from {stat.least} to {stat.most}", (key,))
        for key, stat in definition.stats.items()
    )
    carried = belongings.carried(
        scene, character, default_pages.item_figure, lambda item: Use(who=character.id, item=item.name)
    )
    return Sheet(
        subtitle=definition.name,
        figures=(meters, stats) if stats else (meters,),
        columns=((rolls(definition, character),), (replace(carried, in_builder=False), belongings.notes(character))),
    )


def camp(scene: Scene) -> Camp:
    rests = definition_of(scene.game).with_role("rest")[:MOST_RESTS]
    buttons = tuple(FormButton(rule.name, partial(_roll_form, rule=rule), "Roll") for rule in rests)
    return replace(default_pages.camp(scene), buttons=buttons)


def foe_listing(definition: Definition) -> FoeListing[Foe]:
    def stats(foe: Foe) -> tuple[Entry, ...]:
        values = stats_of(definition, foe)
        return tuple(Entry(stat.name, str(values[key])) for key, stat in definition.foe_stats.items())

    return FoeListing(threats=stats, threats_are_stats=True)
