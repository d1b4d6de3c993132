"""The parts of a sheet that every game has: money, items, the uses of abilities, and notes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import get_args

from msgspec.structs import replace

from gmdesk.model.sections import Button, Entry, FormButton, Section, roll_button
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.summary import Tag
from rules.core.table import Character, Item
from rules.shared import conditions
from rules.shared.belongings import ability_uses, active, holders, items, money, standing
from rules.shared.belongings.ability_uses import Ability, Per
from rules.views import ability_forms, loot_forms, table_forms
from rules.words import counted, dotted

MOST_USES = 99


def editing(label: str, who: int, *keys: str) -> FormButton:
    return FormButton(label, partial(table_forms.edit, who=who, keys=keys))


def notes(character: Character) -> Section:
    written = (("For everyone", character.notes), ("For the GM alone", character.note))
    entries = tuple(Entry(readers, text=text) for readers, text in written if text)
    return Section("Notes", entries, (editing("Edit", character.id, "notes", "note"),), "None yet.", in_builder=False)


def adding(scene: Scene, who: int) -> tuple[Button, ...]:
    """The ways to give a holder something new, the usual one first."""
    buttons = [
        FormButton("+ Item", partial(loot_forms.item, who=who), "Add"),
        FormButton("+ Money", partial(loot_forms.earn, who=who), "Add"),
    ]
    if findable := scene.game.items.findable:
        buttons.append(FormButton(f"Find a {findable.kind}", partial(findable.form, who=who), "Find"))
    return tuple(buttons)


def _takers(scene: Scene, giver: int) -> dict[int, str]:
    return {
        one.id: f"To {one.name}" if one.is_character else "Into the stash" for one in loot_forms.takers(scene, giver)
    }


def supply_handovers(scene: Scene, who: int, supply: str) -> dict[int, Button]:
    takers = _takers(scene, who).items()
    return {to: Offer(label, items.GiveSupply(who=who, supply=supply, to=to)) for to, label in takers}


def purse(scene: Scene, who: int) -> Entry:
    holder = holders.holding(scene.game, scene.table, who)
    name, setting = money.in_words(scene.table, holder.money), (editing("Set", who, "money"),)
    if not holder.money:
        return Entry(name, more=setting)
    more: tuple[Button, ...] = (FormButton("Pay", partial(loot_forms.pay, who=who), "Pay"),)
    if holder.is_character:
        more += setting
    handovers: dict[int, Button] = {
        to: FormButton(label, partial(loot_forms.pay, who=who, to=to), "Hand over")
        for to, label in _takers(scene, who).items()
    }
    sharing = (FormButton("Share out", loot_forms.share, "Share"),) if who == holders.STASH else ()
    return Entry(name, buttons=sharing, more=more, handovers=handovers)


def item_entry(
    scene: Scene, who: int, item: Item, figure: Callable[[Item], str], use: Callable[[Item], Action] | None = None
) -> Entry:
    """For the GM, who reads all of an unidentified item."""
    facts = dotted(
        figure(replace(item, unidentified=False)),
        "" if item.uses is None else counted(item.uses, "use"),
        standing.in_words(item.standing),
    )
    usual, rare = _usual_buttons(who, item, use), _rare_buttons(scene, who, item)
    # The stash and the loot have a narrow column.
    in_view = 1 if who in scene.table.combatants else 0
    handovers: dict[int, Button] = {
        to: Offer(label, items.Give(who=who, item=item.name, to=to)) for to, label in _takers(scene, who).items()
    }
    return Entry(item.name, facts, item.text, usual[:in_view], _tags(item), (*usual[in_view:], *rare), handovers)


def carried(
    scene: Scene,
    character: Character,
    figure: Callable[[Item], str],
    use: Callable[[Item], Action] | None = None,
    supplies: Iterable[Entry] = (),
) -> Section:
    who, buttons = character.id, adding(scene, character.id)
    things = (item_entry(scene, who, item, figure, use) for item in character.items)
    return Section("Carried", (*things, *supplies, purse(scene, who)), buttons[:1], more=buttons[1:])


def _tags(item: Item) -> tuple[Tag, ...]:
    trouble = {"broken": item.broken, "out of ammunition": item.out_of_ammo}
    facts = {text.lower(): getattr(item, key) for key, text in loot_forms.ITEM_TOGGLES.items()}
    return tuple(Tag(text, "bad" if text in trouble else "plain") for text, on in (trouble | facts).items() if on)


def _usual_buttons(who: int, item: Item, use: Callable[[Item], Action] | None) -> tuple[Button, ...]:
    buttons: list[Button] = []
    if item.unidentified:
        buttons.append(Offer("Identify", items.identify(who, item)))
    if item.broken or item.out_of_ammo:
        buttons.append(Offer("Repair" if item.broken else "Restock", items.Repair(who=who, item=item.name)))
    elif use and items.can_be_used(item):
        buttons.append(roll_button("Use", use(item)) if item.depletion else Offer("Use", use(item)))
    return tuple(buttons)


def _rare_buttons(scene: Scene, who: int, item: Item) -> tuple[Button, ...]:
    buttons: list[Button] = [
        FormButton("Edit", partial(loot_forms.item, who=who, old=item)),
        *lasting(scene, who, item),
    ]
    if not (item.broken or item.unbreakable):
        buttons.append(Offer("Break", items.Break(who=who, item=item.name)))
    return (*buttons, Offer("Drop", items.Drop(who=who, item=item.name)))


def lasting(scene: Scene, who: int, source: active.Source) -> tuple[Button, ...]:
    """For an ability or an item: keeping it active, and its standing effect."""
    if not ability_forms.standing_verb(scene):
        return ()
    effect = FormButton("Standing effect", partial(ability_forms.standing_effect_of, who=who, source=source), "Save")
    if who not in scene.table.combatants:
        return (effect,)
    return FormButton("Keep active", partial(ability_forms.keep_active, who=who, source=source), "Keep active"), effect


def effects(scene: Scene, character: Character) -> Section:
    """What is active on the character, and the standing effects that come from no ability or item."""
    who, entries = character.id, []
    on_sheet = {one.name for one in (*ability_uses.abilities_of(character), *character.items)}
    for condition, told in zip(active.on(character), active.at_hand(scene.table, character), strict=True):
        ending = Offer("End", conditions.Clear(who=who, condition=condition.label))
        tag = Tag("active, in secret" if condition.hidden else "active", "accent")
        entries.append(Entry(told.name, told.figure, "" if told.name in on_sheet else told.text, (ending,), (tag,)))
    verb = ability_forms.standing_verb(scene)
    for one in character.standing if verb else ():
        assert verb
        edit = FormButton("Edit", partial(ability_forms.standing_effect, who=who, old=one), "Save")
        removal = Offer("Remove", verb(who=who, name=one.name, remove=True))
        entries.append(Entry(one.name[:1].upper() + one.name[1:], standing.in_words(one), more=(edit, removal)))
    adding = FormButton("+ Standing effect", partial(ability_forms.standing_effect, who=who), "Add")
    return Section("Effects", tuple(entries), (adding,), in_builder=False)


def uses_tags(ability: Ability) -> tuple[Tag, ...]:
    if not ability.uses:
        return ()
    return (Tag(ability_uses.in_words(ability), "accent" if ability_uses.left(ability) else "bad"),)


def limiting(who: int, ability: Ability) -> FormButton:
    return FormButton("Uses", partial(_uses, who=who, ability=ability))


def _uses(form: Form, scene: Scene, who: int, ability: Ability) -> Action:
    most = form.number("of", "Uses", ability.uses or 1, 0, MOST_USES, zero="No limit")
    if not most:
        return ability_uses.SetUses(who=who, ability=ability.name, of=0)
    spans: tuple[Per, ...] = get_args(Per)
    per = form.word("per", "for each", spans, ability.per or "rest")
    form.new_row()
    left = form.number("left", "Left now", max(most - ability.used, 0), 0, most)
    return ability_uses.SetUses(who=who, ability=ability.name, of=most, per=per, left=left)
