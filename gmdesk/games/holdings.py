"""What nobody carries, in any game: the stash, the loot on offer, and what is still to be won."""

from functools import partial

from gmdesk.games import belongings
from gmdesk.model.sections import Button, Entry, FormButton, Section
from rules.campaign.placing_loot import PlaceLoot
from rules.core.action import Offer
from rules.core.scene import Scene
from rules.core.table import Foe
from rules.game import Game
from rules.shared.belongings import holders, items, loot
from rules.shared.belongings.holders import LOOT, STASH
from rules.views import loot_forms
from rules.words import counted


def _held(scene: Scene, who: int, title: str, empty: str, *more: Button) -> Section:
    assert isinstance(scene.game, Game)
    holder = holders.holding(scene.game, scene.table, who)
    entries = [belongings.purse(scene, who)] if holder.money else []
    entries += [belongings.item_entry(scene, who, item, scene.game.item_figure) for item in holder.items]
    for supply, count in holder.supplies.items():
        dropping = Offer("Drop one", items.Drop(who=who, item=supply))
        handovers = belongings.supply_handovers(scene, who, supply)
        entries.append(Entry(counted(count, supply), more=(dropping,), handovers=handovers))
    supplies = (Offer(f"+ {supply.capitalize()}", items.Equip(who=who, item=supply)) for supply in scene.game.supplies)
    adding = belongings.adding(scene, who)
    return Section(title, tuple(entries), adding[:1], empty, more=(*adding[1:], *supplies, *more))


def stash(scene: Scene) -> Section:
    empty = "What belongs to the whole party. Drag things here, or from here to a character."
    return _held(scene, STASH, "Stash", empty, FormButton("Currency", loot_forms.currency))


def on_offer(scene: Scene) -> Section:
    return _held(scene, LOOT, "Loot", "What defeated foes carried comes here, and is a secret until it is taken.")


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
