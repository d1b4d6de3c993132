"""Whoever holds money and items: a character, the stash, the loot on offer, a foe or an encounter (T24)."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.facts import Fact, people
from rules.core.play import GameRules, Play
from rules.core.switch import Switch
from rules.core.table import Character, Encounter, Foe, Item, Loot, Table
from rules.words import mark

STASH = -1
LOOT = -2
"""What has been found and not yet taken."""
NAMES = {STASH: "stash", LOOT: "loot"}

STASH_SWITCH = Switch(
    "The stash",
    {"open": "Players take from it and give to it themselves.", "gm": "Only the GM moves things in and out of it."},
)

Holder = Annotated[int, Character, "or the stash, or the loot on offer"]


class Holding(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    """As it begins a sentence."""
    mention: str
    """For the middle of a log line."""
    money: int
    items: tuple[Item, ...]
    supplies: dict[str, int]
    secret: bool
    """Whether it is loot, of which players know nothing until it is taken."""

    @property
    def is_character(self) -> bool:
        return self.id != STASH and not self.secret


def _of_loot(who: int, name: str, mention: str, loot: Loot) -> Holding:
    secret = who != STASH
    return Holding(
        id=who, name=name, mention=mention, money=loot.money, items=loot.items, supplies=loot.supplies, secret=secret
    )


def holding(game: GameRules, table: Table, who: int) -> Holding:
    if who == STASH:
        return _of_loot(who, "The stash", "the stash", table.stash)
    if who == LOOT:
        return _of_loot(who, "The loot", "the loot", table.loot)
    carrier = table.combatants.get(who) or table.bestiary.get(who) or table.encounters.get(who)
    if isinstance(carrier, Foe | Encounter):
        return _of_loot(who, carrier.name, mark(carrier.name, "name"), carrier.loot)
    character = table.get(who, Character)
    return Holding(
        id=who,
        name=character.name,
        mention=character.mention,
        money=character.money,
        items=character.items,
        supplies={supply: count for supply, key in game.supplies.items() if (count := getattr(character, key))},
        secret=False,
    )


def store(play: Play, who: int, **fields: Any) -> None:
    """Change a holder's `money`, `items` or `supplies`."""
    table = play.table
    if who == STASH:
        play.change(stash=replace(table.stash, **fields))
    elif who == LOOT:
        play.change(loot=replace(table.loot, **fields))
    elif encounter := table.encounters.get(who):
        play.change(encounters=table.encounters | {who: replace(encounter, loot=replace(encounter.loot, **fields))})
    elif entry := table.bestiary.get(who):
        play.change(bestiary=table.bestiary | {who: replace(entry, loot=replace(entry.loot, **fields))})
    elif isinstance(foe := table.combatants[who], Foe):
        play.put(foe, loot=replace(foe.loot, **fields))
    else:
        if "supplies" in fields:
            supplies = fields.pop("supplies")
            fields |= {key: supplies.get(supply, 0) for supply, key in play.game.supplies.items()}
        play.put(table.combatants[who], **fields)
        play.game.recount(play, who)


def handing_over(table: Table, giver: int, taker: int, what: str) -> str:
    """What a button that hands something over says (T29)."""
    if giver == STASH:
        return f"Take {what} from the stash"
    if taker == STASH:
        return f"Put {what} in the stash"
    return f"Give {what} to {table.combatants[taker].name}" if taker in table.combatants else ""


def found(table: Table, who: int, money: int = 0, things: Iterable[str] = ()) -> Fact:
    """That a character or the stash has come by these, which are in words that players may read."""
    finder = () if who == STASH else people(table.combatants[who])
    return Fact("found", finder, money, tuple(things))


def tell_of_handing_over(
    play: Play,
    giver: Holding,
    taker: Holding,
    what: str,
    detail: str = "",
    *,
    money: int = 0,
    things: Iterable[str] = (),
) -> None:
    """`what` is the `money` and `things` in words that players may read."""
    if giver.is_character and taker.is_character:
        text = f"{giver.mention} gives {what} to {taker.mention}."
    elif taker.is_character:
        text = f"{taker.mention} takes {what} from {giver.mention}."
    elif giver.is_character and taker.id == STASH:
        text = f"{giver.mention} puts {what} in the stash."
    elif taker.id == STASH:
        text = f"The party takes {what} for the stash."
    else:
        text = f"{giver.mention if giver.is_character else 'The party'} leaves {what} behind."
    play.announce(text, detail, kind="story" if giver.secret else "event")
    if giver.secret and not taker.secret:
        play.add_fact(found(play.table, taker.id, money, things))
