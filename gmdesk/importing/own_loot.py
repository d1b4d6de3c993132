"""Items, loot and the stash in gmdesk's own JSON."""

from msgspec.structs import replace

from rules.core.play import GameRules
from rules.core.table import Item, Loot
from rules.refusal import Refusal, within
from rules.shared import names
from rules.shared.belongings import items
from rules.words import MAX_NUMBER


def checked_items(game: GameRules, given: tuple[Item, ...]) -> tuple[Item, ...]:
    carried: tuple[Item, ...] = ()
    for item in given:
        items.require_kind(game.items.keys, item)
        within(min(item.damage or 0, item.armor, item.uses or 0), 0, MAX_NUMBER, f"Each figure of {item.name}")
        # The first release could number an item past the limit on names.
        fitting = game.items.checked(replace(item, name=names.fitted(item.name), true_name=""))
        carried += (items.named_apart(carried, fitting),)
    return carried


def checked_loot(game: GameRules, loot: Loot) -> Loot:
    within(loot.money, 0, MAX_NUMBER, "Money")
    within(len(loot.items), 0, items.MAX_ITEMS, "The number of items")
    for supply, count in loot.supplies.items():
        if supply not in game.supplies:
            raise Refusal(f"This game has no supply called “{supply[:60]}”.")
        within(count, 1, MAX_NUMBER, f"The count of each {supply}")
    return replace(loot, items=checked_items(game, loot.items))
