"""What characters and other holders carry: adding, giving, using up, breaking and repairing (D8)."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Character, Item, ItemKind, Range, Reach, Size, Table
from rules.refusal import Refusal, within
from rules.shared import names
from rules.shared.belongings import holders
from rules.shared.belongings.holders import Holder, Holding
from rules.text import secrets
from rules.words import MAX_NUMBER, counted, dotted, find, folded, listed, mark, pick

MAX_ITEMS = 1000


def held(play: Play, who: int) -> Holding:
    return holders.holding(play.game, play.table, who)


def carried(holder: Character | Holding, name: str) -> Item:
    where = f"in the {holders.NAMES[holder.id]}" if holder.id in holders.NAMES else f"on {holder.name}"
    return pick(name, ((item.name, item) for item in holder.items), f"item {where} called")


def ready(character: Character, kind: str) -> Item | None:
    """The first item of a kind that is neither broken nor stowed."""
    for item in character.items:
        if item.kind == kind and item.in_use:
            return item
    return None


def swap(play: Play, who: int, old: Item | None, new: Item | None) -> None:
    """Add, replace or remove one item."""
    items = list(held(play, who).items)
    place = items.index(old) if old else len(items)
    items[place : place + 1] = [new] if new else []
    holders.store(play, who, items=tuple(items))


def named_apart(items: tuple[Item, ...], item: Item) -> Item:
    """Items are chosen by name, so a second dagger is 'dagger 2'."""
    taken = {folded(other.name) for other in items}
    name = wanted = names.tidy(item.name)
    number = 1
    while folded(name) in taken:
        number += 1
        name = names.tidy(names.fitted(f"{wanted} {number}"))
    return replace(item, name=name)


def among_loot(items: tuple[Item, ...], item: Item) -> Item:
    """Named apart, but only for as long as it is loot."""
    wanted = names.tidy(item.true_name or item.name)
    item = named_apart(items, replace(item, name=wanted))
    return replace(item, true_name="" if item.name == wanted else wanted)


def _stack_for(items: tuple[Item, ...], item: Item) -> Item | None:
    """Gear with counted uses, such as arrows, joins what is alike in all else."""
    if item.kind != "gear" or item.uses is None or item.unidentified:
        return None
    named = (other for other in items if other.uses is not None and folded(other.name) == folded(item.name.strip()))
    return next((other for other in named if replace(other, name=item.name, uses=item.uses) == item), None)


def receive(play: Play, who: int, item: Item, replacing: Item | None = None) -> Item:
    """An unidentified item gives up its name to a known one, whose number would otherwise betray it (T16)."""
    holder = held(play, who)
    others = tuple(other for other in holder.items if other is not replacing)
    if not holder.is_character and len(others) >= MAX_ITEMS and not replacing:
        raise Refusal(f"{holder.name} can hold at most {MAX_ITEMS:,} items.")
    item = replace(item, name=item.true_name or item.name, true_name="")
    if not (holder.secret or replacing) and (stack := _stack_for(others, item)):
        replacing, item = stack, replace(stack, uses=(stack.uses or 0) + (item.uses or 0))
        within(item.uses or 0, 0, MAX_NUMBER, f"The uses of {item.name}")
    elif holder.secret:
        item = among_loot(others, item)
    elif item.unidentified:
        item = named_apart(others, item)
    else:
        item = named_apart(tuple(other for other in others if not other.unidentified), item)
        for other in others:
            if folded(other.name) == folded(item.name):
                swap(play, who, other, named_apart(others, other))
    swap(play, who, replacing, item)
    return item


def add_supply(play: Play, who: int, supply: str, count: int) -> None:
    holder = held(play, who)
    total = holder.supplies.get(supply, 0) + count
    if total < 0:
        raise Refusal(f"{holder.name} has no {supply}.")
    if count > 0 and total > MAX_NUMBER:
        raise Refusal(f"{holder.name} can hold at most {MAX_NUMBER:,} of a supply.")
    supplies = holder.supplies | {supply: total}
    holders.store(play, who, supplies={name: number for name, number in supplies.items() if number})


def with_level_rolled(play: Play, item: Item) -> Item:
    """A level that is dice, such as 1d6+2, becomes a number. Any other stays as it is."""
    from rules.dice import notation, rolling
    from rules.dice.expression import pools

    try:
        expression = notation.parse(item.level)
    except Refusal:
        return item
    if not list(pools(expression)):
        return item
    return replace(item, level=str(rolling.roll(expression, play.dice)[0]))


def require_kind(kinds: Collection[str], item: Item) -> None:
    if item.kind not in kinds:
        raise Refusal(f"This game's items are {listed(kinds, 'or')}, not {item.kind}.")


def require_working(character: Character, item: Item) -> None:
    if item.broken:
        raise Refusal(f"{character.name} cannot use {item.name}: it is broken until repaired.")
    if item.out_of_ammo:
        raise Refusal(f"{character.name} cannot use {item.name}: it is out of ammunition until restocked.")


def can_be_used(item: Item) -> bool:
    """Whether the rules have something to count when it is used."""
    return item.kind in ("cypher", "artifact") or bool(item.uses)


def spend(play: Play, character: Character, item: Item) -> None:
    """Use an item that has no rule of its own. A cypher, or the last of some uses, is then gone."""
    require_working(character, item)
    uses = 1 if item.kind == "cypher" and item.uses is None else item.uses
    if uses == 0:
        raise Refusal(f"{character.name} has no uses of {item.name} left.")
    if uses is None:
        left = ""
    elif uses > 1:
        swap(play, character.id, item, replace(item, uses=uses - 1))
        left = f"{uses - 1} left"
    else:
        swap(play, character.id, item, None)
        left = "used up"
    # A cypher is off the sheet by the time that the GM applies it.
    does = item.text if item.kind == "cypher" else ""
    text, figures = f"{character.mention} uses {item.name}.", dotted(item.level and f"level {item.level}", left)
    told = "" if item.unidentified else dotted(figures, secrets.for_players(does))
    play.announce(text, dotted(figures, does), public=Wording(f"{character.mention} uses {item.told}.", told))


def smash(play: Play, who: int, item: Item) -> None:
    if item.unbreakable:
        raise Refusal(f"{item.name} is unbreakable.")
    if item.broken:
        raise Refusal(f"{item.name} is already broken.")
    swap(play, who, item, replace(item, broken=True))


def tell(play: Play, holder: Holding, deed: str, item: Item) -> None:
    """A line about one holder's item, in which `deed` comes between their names."""
    subject = holder.mention if holder.is_character else holder.name
    if holder.secret:
        play.confide(f"{subject} {deed} {item.name}.")
    else:
        play.announce(f"{subject} {deed} {item.name}.", public=Wording(f"{subject} {deed} {item.told}."))


class _OnItem(Action, frozen=True, kw_only=True):
    words = ("who", "item")
    prose = True

    who: Holder
    item: str

    def apply(self, play: Play) -> None:
        holder = held(play, self.who)
        self.act(play, holder, carried(holder, self.item))

    def act(self, play: Play, holder: Holding, item: Item) -> None:
        raise NotImplementedError

    def named_supply(self, play: Play) -> str | None:
        """The supply that is meant, unless an item is called so."""
        if find(self.item, ((item.name, item) for item in held(play, self.who).items)):
            return None
        return find(self.item, ((name, supply) for supply in play.game.supplies for name in (supply, f"{supply}s")))


class Break(_OnItem, frozen=True):
    """Break an item."""

    verb = "break"

    def act(self, play: Play, holder: Holding, item: Item) -> None:
        smash(play, self.who, item)
        tell(play, holder, f"has a {mark('broken', 'bad')} item:", item)


class Repair(_OnItem, frozen=True):
    """Repair an item, or restock its ammunition."""

    verb = "repair"

    def act(self, play: Play, holder: Holding, item: Item) -> None:
        if not (item.broken or item.out_of_ammo):
            raise Refusal(f"{item.name} is neither broken nor out of ammunition.")
        swap(play, self.who, item, replace(item, broken=False, out_of_ammo=False))
        if holder.is_character:
            tell(play, holder, "repairs" if item.broken else "restocks", item)
        else:
            tell(play, holder, "has an item in working order again:", item)


class Drop(_OnItem, frozen=True):
    """Take an item off a sheet, or out of the stash."""

    verb = "drop"

    def apply(self, play: Play) -> None:
        holder = held(play, self.who)
        if not holder.is_character and (supply := self.named_supply(play)):
            add_supply(play, self.who, supply, -1)
            tell(play, holder, "loses a", Item(name=supply))
        else:
            super().apply(play)

    def act(self, play: Play, holder: Holding, item: Item) -> None:
        swap(play, self.who, item, None)
        tell(play, holder, "parts with" if holder.is_character else "loses", item)


class Give(_OnItem, frozen=True, kw_only=True):
    """Hand an item, or one of a supply such as potions, to a character or the stash."""

    verb = "give"

    to: Holder

    def apply(self, play: Play) -> None:
        if supply := self.named_supply(play):
            GiveSupply(who=self.who, supply=supply, to=self.to).apply(play)
        else:
            super().apply(play)

    def act(self, play: Play, holder: Holding, item: Item) -> None:
        if self.to == self.who:
            raise Refusal(f"{holder.name} already has {item.name}.")
        swap(play, self.who, item, None)
        receive(play, self.to, item)
        holders.tell_of_handing_over(play, holder, held(play, self.to), item.told, things=[item.told])

    def caption(self, table: Table) -> str:
        return holders.handing_over(table, self.who, self.to, self.item)


class GiveSupply(Action, frozen=True, kw_only=True):
    """Hand over one of the game's supplies."""

    verb = "give"

    who: Holder
    supply: str
    to: Holder

    def apply(self, play: Play) -> None:
        giver, taker = held(play, self.who), held(play, self.to)
        add_supply(play, self.who, self.supply, -1)
        if self.who == self.to:
            raise Refusal(f"{giver.name} already has the {self.supply}.")
        add_supply(play, self.to, self.supply, 1)
        holders.tell_of_handing_over(play, giver, taker, f"a {self.supply}", things=[counted(1, self.supply)])

    def caption(self, table: Table) -> str:
        return holders.handing_over(table, self.who, self.to, f"a {self.supply}")


class ItemFields(Action, frozen=True, kw_only=True):
    """What a line can say of an item. None leaves a field as it is."""

    edit: bool = False
    name: str | None = None
    kind: ItemKind | None = None
    text: str | None = None
    reach: Reach | None = None
    range: Range | None = None
    size: Size | None = None
    damage: int | None = None
    bonus: int | None = None
    pierces: int | None = None
    armor: int | None = None
    level: str | None = None
    uses: int | None = None
    depletion: str | None = None
    stowed: bool | None = None
    unidentified: bool | None = None
    unbreakable: bool | None = None

    def given(self) -> dict[str, Any]:
        keys = (key for key in ItemFields.__struct_fields__ if key != "edit")
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}


class Equip(ItemFields, frozen=True, kw_only=True):
    """Add an item to a sheet or the stash, or (edit=yes) change one that is there."""

    verb = "item"
    words = ("who", "item")
    prose = True

    who: Holder
    item: str

    def apply(self, play: Play) -> None:
        holder, supply = held(play, self.who), folded(self.item.strip())
        if supply in play.game.supplies and not (holder.is_character or self.edit or self.given()):
            add_supply(play, self.who, supply, 1)
            tell(play, holder, "gains a", Item(name=supply))
            return
        old = carried(holder, self.item) if self.edit else None
        new = self._changed(play, old or Item(name=self.item))
        if holder.secret and not old and new.kind == "cypher":
            # It is there to be found (C30).
            new = replace(with_level_rolled(play, new), unidentified=self.unidentified is not False)
        elif holder.secret and not old and new.kind == "artifact":
            new = with_level_rolled(play, new)
        new = receive(play, self.who, new, replacing=old)
        if not old:
            deed = "gains"
        elif old.unidentified and not new.unidentified:
            deed = "identifies" if holder.is_character else "has a newly identified item:"
        else:
            deed = "changes" if holder.is_character else "has a changed item:"
        tell(play, holder, deed, new)

    def _changed(self, play: Play, item: Item) -> Item:
        given, kinds = self.given(), play.game.items.keys
        new = replace(item, **given)
        require_kind(kinds, new)
        for key in given:
            if key not in ("name", "kind", "text", "unidentified", "unbreakable", *kinds[new.kind]):
                raise Refusal(f"An item of the kind {new.kind} has no {key} in this game.")
        for key in given.keys() & {"damage", "pierces", "armor", "uses"}:
            within(given[key], 0, MAX_NUMBER, key.capitalize())
        true_name = item.true_name if new.name == item.name else ""
        return play.game.items.checked(replace(new, true_name=true_name))


def identify(who: int, item: Item) -> Action:
    return Equip(who=who, item=item.name, edit=True, unidentified=False)
