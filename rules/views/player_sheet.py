"""A character's sheet as its player reads it."""

from rules.core.effects import Standing
from rules.core.play import unidentified_count
from rules.core.summary import SheetEntry, SheetSection
from rules.core.table import Character, Item, Table
from rules.game import Game
from rules.shared import conditions
from rules.shared.belongings import active, money, standing
from rules.shared.belongings.holders import STASH
from rules.words import counted, dotted


def item_entry(game: Game, item: Item) -> SheetEntry:
    uses = "" if item.uses is None else counted(item.uses, "use")
    states = {"broken": item.broken, "empty": item.out_of_ammo, "stowed": item.stowed}
    figure = dotted(
        game.item_figure(item),
        standing.in_words(item.standing),
        uses,
        *(word for word, holds in states.items() if holds),
    )
    return SheetEntry(item.name, figure, item.text)


def _standing(one: Standing) -> SheetEntry:
    return SheetEntry(one.name[:1].upper() + one.name[1:], standing.in_words(one))


def _unidentified(table: Table, holder: int) -> list[SheetEntry]:
    return [SheetEntry("Something unidentified")] * unidentified_count(table, holder)


def _stash(game: Game, table: Table) -> tuple[SheetEntry, ...]:
    stash = table.stash
    entries = [item_entry(game, item) for item in stash.items] + _unidentified(table, STASH)
    entries += [SheetEntry(supply.capitalize(), f"{count:,}") for supply, count in stash.supplies.items()]
    if stash.money:
        entries.append(SheetEntry("Money", money.in_words(table, stash.money)))
    return tuple(entries)


def sections(game: Game, table: Table, character: Character) -> tuple[SheetSection, ...]:
    """Of a character on the players' table, who carries nothing unidentified. Empty sections are left out."""
    purse = SheetEntry("Money", money.in_words(table, character.money))
    carried = [item_entry(game, item) for item in character.items] + _unidentified(table, character.id)
    labels = (
        SheetEntry(conditions.described(one, table.clock), text=game.what_it_does(table, character, one))
        for one in character.conditions
        if not one.ability
    )
    found = (
        SheetSection("Conditions", tuple(labels)),
        SheetSection("Active now", active.at_hand(table, character)),
        *game.sheet(table, character),
        SheetSection("Standing effects", tuple(map(_standing, character.standing))),
        SheetSection("Items and money", (*carried, purse)),
        SheetSection("The party's stash", _stash(game, table)),
    )
    return tuple(section for section in found if section.entries)
