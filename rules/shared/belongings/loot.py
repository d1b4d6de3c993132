"""The loot on offer after a fight: a secret until it is taken (T24)."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from rules.core.form import Choice, Form
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Character, Item, Loot, Option, Table
from rules.refusal import Refusal
from rules.shared.belongings import holders, items, money
from rules.shared.belongings.holders import LOOT, STASH
from rules.shared.cards import CardKind, Reply
from rules.words import counted, first_few, pick

MOST_NAMED = 8


def together(*parts: Loot) -> Loot:
    things: tuple[Item, ...] = ()
    supplies: Counter[str] = Counter()
    for part in parts:
        if len(things) + len(part.items) > items.MAX_ITEMS:
            raise Refusal(f"The loot can hold at most {items.MAX_ITEMS:,} items: take some, or remove some foes.")
        for item in part.items:
            things += (items.among_loot(things, item),)
        supplies.update(part.supplies)
    return Loot(money=sum(part.money for part in parts), items=things, supplies=dict(supplies))


def _things(loot: Loot, *, for_players: bool) -> list[str]:
    names = [item.told if for_players else item.name for item in loot.items]
    return names + [counted(count, supply) for supply, count in loot.supplies.items()]


def in_words(table: Table, loot: Loot, *, for_players: bool = False) -> str:
    parts = [money.in_words(table, loot.money)] if loot.money else []
    return first_few(parts + _things(loot, for_players=for_players), MOST_NAMED)


def report(loot: Loot) -> dict[str, Any]:
    """For `show --json`."""
    return {"money": loot.money, "items": [item.name for item in loot.items], "supplies": loot.supplies}


def put_on_offer(play: Play, *found: Loot) -> None:
    if any(found):
        play.change(loot=together(play.table.loot, *found))
        play.confide(f"There is loot: {in_words(play.table, together(*found))}.")


def release_encounter_loot(play: Play) -> None:
    found = play.table.encounter_loot
    play.change(encounter_loot=Loot())
    put_on_offer(play, found)


def take_all(play: Play, who: int) -> None:
    loot = play.table.loot
    if not loot:
        raise Refusal("There is no loot to take.")
    giver, taker = items.held(play, LOOT), items.held(play, who)
    play.change(loot=Loot())
    money.add(play, who, loot.money)
    for item in loot.items:
        items.receive(play, who, item)
    for supply, count in loot.supplies.items():
        items.add_supply(play, who, supply, count)
    what = in_words(play.table, loot, for_players=True)
    holders.tell_of_handing_over(play, giver, taker, what, money=loot.money, things=_things(loot, for_players=True))


class LootCard(CardKind, frozen=True, kw_only=True, tag="loot"):
    keys = ("to",)

    def open_options(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        take = Option("take", "Take it all")
        if 0 < len(table.present(Character)) <= table.loot.money:
            return take, Option("share", "Take and share")
        return (take,)

    def ask(self, form: Form, scene: Scene) -> Reply:
        party = [Choice(character.name, character.name) for character in scene.table.present(Character)]
        return {"to": form.choose("to", "For", [Choice("", "The stash"), *party], menu=True)}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        takers = [(character.name, character.id) for character in play.table.every(Character)]
        takers.append((holders.NAMES[STASH], STASH))
        who = pick(reply["to"], takers, "holder called") if reply.get("to") else STASH
        if option.id == "share":
            money.share_out(play, LOOT, play.table.loot.money)
        if play.table.loot:
            take_all(play, who)


def _card(table: Table) -> LootCard | None:
    return next((card for card in table.cards if isinstance(card, LootCard)), None)


def update_card(play: Play) -> None:
    """One card stands for all the loot, which is given up with it."""
    table = play.table
    card, prompt = _card(table), f"Loot: {in_words(table, table.loot)}."
    if not table.loot:
        if card:
            play.withdraw(card.id)
    elif card:
        play.change(cards=tuple(replace(card, prompt=prompt) if one is card else one for one in table.cards))
    elif _card(play.before):
        play.change(loot=Loot())
    else:
        play.leave(LootCard(who=None, prompt=prompt))
