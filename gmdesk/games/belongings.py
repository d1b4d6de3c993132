"""The parts of a sheet that every game has: money, items, the uses of abilities, and notes."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace

from gmdesk.model.sections import Button, Entry, FormButton, Section, roll_button
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.summary import Tag
from rules.core.table import Character, Item
from rules.shared.belongings import ability_uses, items, money
from rules.shared.belongings.ability_uses import Ability, Per
from rules.views import loot_forms, table_forms
from rules.words import counted, dotted

MOST_USES = 99


def editing(label: str, who: int, *keys: str) -> FormButton:
    return FormButton(label, partial(table_forms.edit, who=who, keys=keys))


def notes(character: Character) -> Section:
    entries = (
        Entry("Public", "", character.notes or "None yet.", (editing("Edit", character.id, "notes"),)),
        Entry("For the GM alone", "", character.note or "None yet.", (editing("Edit", character.id, "note"),)),
    )
    return Section("Notes", entries, in_builder=False)


def earning(who: int) -> FormButton:
    return FormButton("+ Money", partial(loot_forms.earn, who=who), "Add")


def paying(who: int) -> FormButton:
    return FormButton("Pay", partial(loot_forms.pay, who=who), "Pay")


def purse(scene: Scene, character: Character) -> Section:
    who = character.id
    spending = (paying(who),) if character.money else ()
    entry = Entry(money.in_words(scene.table, character.money), buttons=(*spending, editing("Set", who, "money")))
    return Section("Money", (entry,), (earning(who),), in_builder=False)


def item_entry(
    who: int, item: Item, figure: Callable[[Item], str], use: Callable[[Item], Action] | None = None
) -> Entry:
    """For the GM, who reads all of an unidentified item."""
    facts = dotted(figure(replace(item, unidentified=False)), "" if item.uses is None else counted(item.uses, "use"))
    return Entry(item.name, facts, item.text, _buttons(who, item, use), _tags(item))


def carried(
    character: Character, figure: Callable[[Item], str], use: Callable[[Item], Action] | None = None
) -> Section:
    entries = tuple(item_entry(character.id, item, figure, use) for item in character.items)
    adding = FormButton("+ Item", partial(loot_forms.item, who=character.id), "Add")
    return Section("Items", entries, (adding,), "Nothing yet.")


def _tags(item: Item) -> tuple[Tag, ...]:
    trouble = {"broken": item.broken, "out of ammunition": item.out_of_ammo}
    facts = {text.lower(): getattr(item, key) for key, text in loot_forms.ITEM_TOGGLES.items()}
    return tuple(Tag(text, "bad" if text in trouble else "plain") for text, on in (trouble | facts).items() if on)


def _buttons(who: int, item: Item, use: Callable[[Item], Action] | None) -> tuple[Button, ...]:
    buttons: list[Button] = []
    if item.unidentified:
        buttons.append(Offer("Identify", items.identify(who, item)))
    if item.broken or item.out_of_ammo:
        buttons.append(Offer("Repair" if item.broken else "Restock", items.Repair(who=who, item=item.name)))
    elif use and items.can_be_used(item):
        buttons.append(roll_button("Use", use(item)) if item.depletion else Offer("Use", use(item)))
    buttons += [
        FormButton("Edit", partial(loot_forms.item, who=who, old=item)),
        FormButton("Give", partial(loot_forms.give, who=who, item=item.name), "Give"),
    ]
    if not (item.broken or item.unbreakable):
        buttons.append(Offer("Break", items.Break(who=who, item=item.name)))
    return (*buttons, Offer("Drop", items.Drop(who=who, item=item.name)))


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
