"""A d4 character's sheet."""

from fractions import Fraction
from functools import partial
from typing import get_args

from msgspec.structs import replace

from gmdesk.games import belongings
from gmdesk.model.sections import Button, Entry, Figure, FormButton, Section, Sheet
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.summary import Tag
from rules.core.table import Item, Table
from rules.d4.camp import Use
from rules.d4.checks import Check
from rules.d4.combat import Attack, weapon_stat, weapons
from rules.d4.creation import Forget, Learn
from rules.d4.records import STATS, Ability, Character, Foe, RollKind, Stat
from rules.shared.belongings import active, standing
from rules.views.preview import Preview, percent, preview
from rules.words import dotted, signed, spaced

_DUMMY = Foe(id=-1, name="a foe", health=99, max_health=99)


def foreseen(scene: Scene, character: Character, action: Action) -> Preview:
    """A roll of the character at their usual best: standing, with no passing modifier and nothing broken."""
    items = tuple(replace(item, broken=False, out_of_ammo=False) for item in character.items)
    known = tuple(replace(ability, used=0, readied=False) for ability in character.abilities)
    fresh = replace(character, state="standing", absent=False, next_roll=0, items=items, abilities=known)
    table = Table(combatants={fresh.id: fresh, -1: _DUMMY}, roster=(fresh.id, -1), switches=scene.table.switches)
    return preview(scene.game, table, action)


def check_odds(scene: Scene, character: Character, stat: Stat) -> Preview:
    return foreseen(scene, character, Check(who=character.id, stat=stat))


def _attack(scene: Scene, character: Character, name: str, weapon: Item, ability: str = "") -> Entry:
    seen = foreseen(scene, character, Attack(who=character.id, foe=_DUMMY.id, with_=weapon.name, ability=ability))
    more = sum(amount for amount, _ in standing.adding_to(character, "damage"))
    figure = dotted(f"{len(seen.dice)}d4", f"hits {percent(seen.chance or Fraction())}")
    return Entry(
        name,
        figure,
        dotted(seen.stakes, "" if ability else weapon.reach, f"{max(1 + more, 0)} or {max(2 + more, 0)} damage"),
    )


def _ability(form: Form, scene: Scene, who: int, old: Ability | None = None) -> Action:
    now = old or Ability(name="")
    name = old.name if old else form.text("name", "Name")
    form.new_row()
    text = form.text("text", "Text", now.text, prose=True)
    form.say("Attacks may roll these stats together")
    stats = tuple(stat for stat in STATS if form.toggle(stat, stat.capitalize(), stat in now.attack_with))
    form.new_row()
    dice = form.number("extra_dice", "Extra dice", now.extra_dice, -10, 10)
    on = form.word("on", "on", get_args(RollKind), now.on, labels={"any": "Every roll"}, menu=True)
    return Learn(
        who=who, ability=name, text=text, attack_with=stats, extra_dice=dice, on=on, uses=now.uses, per=now.per
    )


def _use(form: Form, scene: Scene, who: int, ability: Ability) -> Action:
    return Use(who=who, item=ability.name, ability=True, lasts=active.ask_span(form, ability, optional=True))


def _ability_entry(scene: Scene, who: int, ability: Ability) -> Entry:
    unit = "die" if abs(ability.extra_dice) == 1 else "dice"
    dice = f"{signed(ability.extra_dice)} {unit} on {spaced(ability.on)} rolls"
    stats = f"attacks with {' + '.join(stat.capitalize() for stat in ability.attack_with)}"
    using: tuple[Button, ...] = ()
    if active.suggested_span(ability):
        using = (FormButton("Use", partial(_use, who=who, ability=ability), "Use"),)
    elif ability.uses:
        using = (Offer("Use", Use(who=who, item=ability.name, ability=True)),)
    more = (
        FormButton("Edit", partial(_ability, who=who, old=ability)),
        *belongings.lasting(scene, who, ability),
        belongings.limiting(who, ability),
        Offer("Forget", Forget(who=who, ability=ability.name)),
    )
    return Entry(
        ability.name,
        dotted(
            stats if ability.attack_with else "",
            dice if ability.extra_dice else "",
            standing.in_words(ability.standing),
        ),
        ability.text,
        using,
        (*belongings.uses_tags(ability), Tag("in use", "good")) if ability.readied else belongings.uses_tags(ability),
        more,
    )


def item_figure(item: Item) -> str:
    if item.kind == "weapon":
        return dotted(item.reach if item.reach != item.name else "", weapon_stat(item).capitalize())
    return item.kind if item.kind not in ("gear", item.name) else ""


def attacks(scene: Scene, character: Character) -> Section:
    held = weapons(character)
    entries = [_attack(scene, character, weapon.name, weapon) for weapon in held]
    entries += [
        _attack(scene, character, one.name, held[0], one.name) for one in character.abilities if one.attack_with
    ]
    return Section("Attacks", tuple(entries))


def abilities(scene: Scene, character: Character) -> Section:
    return Section(
        "Abilities",
        tuple(_ability_entry(scene, character.id, ability) for ability in character.abilities),
        (FormButton("+ Ability", partial(_ability, who=character.id), "Add"),),
        "Each resolved goal brings one.",
        in_builder=False,
    )


def subtitle(character: Character) -> str:
    return dotted(f"Level {character.level}", character.concept)


def _potion(form: Form, scene: Scene, who: int) -> Action:
    return Use(who=who, item="potion", on=form.someone("on", "For", scene.table.every(Character), who).id)


def _gear(form: Form, scene: Scene, who: int) -> Action:
    return Use(who=who, item="gear", for_=form.text("for", "To produce", hint="a rope, a lantern…"))


def _supplies(scene: Scene, character: Character) -> tuple[Entry, ...]:
    who = character.id

    def supply(name: str, key: str, buttons: tuple[Button, ...], given_as: str) -> Entry:
        count, setting = getattr(character, key), (belongings.editing("Set", who, key),)
        if not count:
            return Entry(name, "none", more=setting)
        handovers = belongings.supply_handovers(scene, who, given_as)
        return Entry(name, str(count), buttons=buttons, more=setting, handovers=handovers)

    return (
        supply("Adventuring Gear", "gear", (FormButton("Use", partial(_gear, who=who), "Use"),), "gear use"),
        supply("Potions", "potions", (FormButton("Use", partial(_potion, who=who), "Roll"),), "potion"),
        supply("Bandages", "bandages", (), "bandage"),
    )


def sheet(scene: Scene, character: Character) -> Sheet:
    who = character.id
    health = Figure("Health", f"{character.hp}/{character.max_hp}", spaced(character.state), ("hp", "max_hp", "state"))
    stats = []
    for stat in STATS:
        seen = check_odds(scene, character, stat)
        why = dotted(f"{len(seen.dice)}d4", f"succeeds {percent(seen.chance or Fraction())}")
        stats.append(Figure(stat.capitalize(), str(character.stat(stat)), why, (stat, "next_roll")))
    items = belongings.carried(
        scene, character, item_figure, lambda item: Use(who=who, item=item.name), _supplies(scene, character)
    )
    return Sheet(
        subtitle=subtitle(character),
        figures=((health, *stats),),
        columns=(
            (belongings.effects(scene, character), abilities(scene, character), attacks(scene, character)),
            (items, belongings.notes(character)),
        ),
        more=(belongings.editing("Concept and level", who, "concept", "level"),),
    )
