"""What the loot page shows of each holder, in any game, as plain values."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.games import belongings
from gmdesk.model.sections import Button, Entry, FormButton, Section
from rules.campaign.placing_loot import PlaceLoot
from rules.core.action import Offer
from rules.core.scene import Scene
from rules.core.table import Foe
from rules.game import Game
from rules.shared.belongings import holders, items, loot, money
from rules.shared.belongings.holders import LOOT, STASH, Holding
from rules.views import loot_forms
from rules.words import counted


class Thing(Struct, frozen=True):
    """An item, a supply or a purse."""

    entry: Entry
    handovers: dict[int, Button]
    """By the holder who would take it."""


class Holdings(Struct, frozen=True, kw_only=True):
    name: str
    aside: str
    things: tuple[Thing, ...]
    buttons: tuple[Button, ...]
    empty: str


def _things(scene: Scene, holder: Holding) -> Iterator[Thing]:
    who = holder.id
    assert isinstance(scene.game, Game)
    takers = {}
    for taker in loot_forms.takers(scene, who):
        takers[taker.id] = f"To {taker.name}" if taker.is_character else "Into the stash"
    if holder.money:
        purse = Entry(money.in_words(scene.table, holder.money), buttons=(belongings.paying(who),))
        payments: dict[int, Button] = {
            to: FormButton(label, partial(loot_forms.pay, who=who, to=to), "Hand over") for to, label in takers.items()
        }
        yield Thing(purse, payments)
    for item in holder.items:
        entry = belongings.item_entry(who, item, scene.game.item_figure)
        entry = replace(entry, buttons=tuple(one for one in entry.buttons if one.label != "Give"))
        yield Thing(
            entry, {to: Offer(label, items.Give(who=who, item=item.name, to=to)) for to, label in takers.items()}
        )
    for supply, count in holder.supplies.items():
        dropping = () if holder.is_character else (Offer("Drop one", items.Drop(who=who, item=supply)),)
        yield Thing(
            Entry(counted(count, supply), buttons=dropping),
            {to: Offer(label, items.GiveSupply(who=who, supply=supply, to=to)) for to, label in takers.items()},
        )


def _buttons(scene: Scene, holder: Holding) -> Iterator[Button]:
    who = holder.id
    if who == STASH and holder.money:
        yield Offer("Share out", money.Share())
    yield belongings.earning(who)
    yield FormButton("+ Item", partial(loot_forms.item, who=who), "Add")
    if not holder.is_character:
        for supply in scene.game.supplies:
            yield Offer(f"+ {supply.capitalize()}", items.Equip(who=who, item=supply))
    if scene.game.find_form:
        yield FormButton("Find a cypher", partial(scene.game.find_form, who=who), "Find")
    if who == STASH:
        yield FormButton("Currency", loot_forms.currency)


def of(scene: Scene, who: int) -> Holdings:
    holder = holders.holding(scene.game, scene.table, who)
    if who == LOOT:
        aside, empty = "secret until taken", "What defeated foes carried is offered here when the fight ends."
    elif who == STASH:
        aside, empty = "the party's", "Drag things here, or from here to a character."
    else:
        character = scene.table.combatants[who]
        aside, empty = "absent" if character.absent else "", "Nothing yet."
        if character.state == "dead":
            aside = "dead"
    return Holdings(
        name=holder.name,
        aside=aside,
        things=tuple(_things(scene, holder)),
        buttons=tuple(_buttons(scene, holder)),
        empty=empty,
    )


def still_to_be_won(scene: Scene) -> Section:
    table, entries = scene.table, []
    if table.encounter_loot:
        offer = Offer("Offer now", PlaceLoot(offer=True))
        entries.append(Entry("The encounter", text=loot.in_words(table, table.encounter_loot), buttons=(offer,)))
    for foe in table.every(Foe):
        if foe.loot:
            edit = FormButton("Edit", partial(loot_forms.foes_loot, who=foe.id), "Save")
            entries.append(Entry(foe.name, text=loot.in_words(table, foe.loot), buttons=(edit,)))
    return Section("Still to be won", tuple(entries))
