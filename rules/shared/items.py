"""What characters carry: adding, giving, using up, breaking and repairing (D8)."""

from collections.abc import Collection

from msgspec.structs import asdict, replace

from rules.core.action import Action, Pc
from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Character, Item, ItemKind, Range, Reach, Size
from rules.refusal import Refusal, within
from rules.shared import names
from rules.words import MAX_NUMBER, dotted, find, folded, listed, mark, pick


def carried(character: Character, name: str) -> Item:
    return pick(name, ((item.name, item) for item in character.items), f"item on {character.name} called")


def ready(character: Character, kind: str) -> Item | None:
    """The first item of a kind that is neither broken nor stowed."""
    return next((item for item in character.items if item.kind == kind and item.in_use), None)


def swap(play: Play, who: int, old: Item | None, new: Item | None) -> None:
    """Add, replace or remove one item."""
    character = play.table.get(who, Character)
    items = list(character.items)
    place = items.index(old) if old else len(items)
    items[place : place + 1] = [new] if new else []
    play.put(character, items=tuple(items))
    play.game.recount(play, who)


def named_apart(items: tuple[Item, ...], item: Item) -> Item:
    """Items are chosen by name, so a second dagger is 'dagger 2'."""
    taken = {folded(other.name) for other in items}
    name = wanted = names.tidy(item.name)
    number = 1
    while folded(name) in taken:
        number += 1
        name = names.tidy(names.fitted(f"{wanted} {number}"))
    return replace(item, name=name)


def receive(play: Play, who: int, item: Item, replacing: Item | None = None) -> Item:
    """An unidentified item gives up its name to a known one, whose number would otherwise betray it (T16)."""
    others = tuple(other for other in play.table.get(who, Character).items if other is not replacing)
    if item.unidentified:
        item = named_apart(others, item)
    else:
        item = named_apart(tuple(other for other in others if not other.unidentified), item)
        for other in others:
            if folded(other.name) == folded(item.name):
                swap(play, who, other, named_apart(others, other))
    swap(play, who, replacing, item)
    return item


def require_kind(kinds: Collection[str], item: Item) -> None:
    if item.kind not in kinds:
        raise Refusal(f"This game's items are {listed(kinds, 'or')}, not {item.kind}.")


def require_working(character: Character, item: Item) -> None:
    if item.broken:
        raise Refusal(f"{character.name} cannot use {item.name}: it is broken until repaired.")
    if item.out_of_ammo:
        raise Refusal(f"{character.name} cannot use {item.name}: it is out of ammunition until restocked.")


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
    text, detail = f"{character.mention} uses {item.name}.", dotted(item.level and f"level {item.level}", left)
    public = Wording(f"{character.mention} uses {item.told}.") if item.unidentified else None
    play.announce(text, detail, public=public)


def smash(play: Play, who: int, item: Item) -> None:
    if item.unbreakable:
        raise Refusal(f"{item.name} is unbreakable.")
    if item.broken:
        raise Refusal(f"{item.name} is already broken.")
    swap(play, who, item, replace(item, broken=True))


class _OnItem(Action, frozen=True, kw_only=True):
    words = ("who", "item")
    prose = True

    who: Pc
    item: str

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        self.act(play, character, carried(character, self.item))

    def act(self, play: Play, character: Character, item: Item) -> None:
        raise NotImplementedError


class Break(_OnItem, frozen=True):
    """Break an item."""

    verb = "break"

    def act(self, play: Play, character: Character, item: Item) -> None:
        smash(play, self.who, item)
        play.announce(f"{character.mention} has a {mark('broken', 'bad')} item: {item.told}.")


class Repair(_OnItem, frozen=True):
    """Repair an item, or restock its ammunition."""

    verb = "repair"

    def act(self, play: Play, character: Character, item: Item) -> None:
        if not (item.broken or item.out_of_ammo):
            raise Refusal(f"{item.name} is neither broken nor out of ammunition.")
        swap(play, self.who, item, replace(item, broken=False, out_of_ammo=False))
        play.announce(f"{character.mention} {'repairs' if item.broken else 'restocks'} {item.told}.")


class Drop(_OnItem, frozen=True):
    """Take an item off a sheet."""

    verb = "drop"

    def act(self, play: Play, character: Character, item: Item) -> None:
        swap(play, self.who, item, None)
        play.announce(f"{character.mention} parts with {item.told}.")


class Give(_OnItem, frozen=True, kw_only=True):
    """Hand an item, or one of a supply such as potions, to another character."""

    verb = "give"

    to: Pc

    def apply(self, play: Play) -> None:
        item = find(self.item, ((item.name, item) for item in play.table.get(self.who, Character).items))
        if not item and (supply := find(self.item, ((supply, supply) for supply in play.game.supplies))):
            GiveSupply(who=self.who, supply=supply, to=self.to).apply(play)
        else:
            super().apply(play)

    def act(self, play: Play, character: Character, item: Item) -> None:
        if self.to == self.who:
            raise Refusal(f"{character.name} already has {item.name}.")
        taker = play.table.get(self.to, Character)
        swap(play, self.who, item, None)
        receive(play, self.to, item)
        play.announce(f"{character.mention} gives {item.told} to {taker.mention}.")


class GiveSupply(Action, frozen=True, kw_only=True):
    """Hand over one of the game's `supplies` (T24)."""

    verb = "give"

    who: Pc
    supply: str
    to: Pc

    def apply(self, play: Play) -> None:
        giver, taker = play.table.get(self.who, Character), play.table.get(self.to, Character)
        key = play.game.supplies[self.supply]
        if getattr(giver, key) <= 0:
            raise Refusal(f"{giver.name} has no {self.supply}.")
        if giver is taker:
            raise Refusal(f"{giver.name} already has the {self.supply}.")
        play.put(giver, **{key: getattr(giver, key) - 1})
        play.put(taker, **{key: getattr(taker, key) + 1})
        play.announce(f"{giver.mention} gives a {self.supply} to {taker.mention}.")


class Equip(Action, frozen=True, kw_only=True):
    """Add an item to a sheet, or (edit=yes) change one that is there."""

    verb = "item"
    words = ("who", "item")
    prose = True

    who: Pc
    item: str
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
    stowed: bool | None = None
    unidentified: bool | None = None
    unbreakable: bool | None = None

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        old = carried(character, self.item) if self.edit else None
        fields = asdict(self)
        given = {key: fields[key] for key in Item.__struct_fields__ if fields.get(key) is not None}
        new = replace(old or Item(name=self.item), **given)
        kinds = play.game.item_keys
        require_kind(kinds, new)
        for key in given:
            if key not in ("name", "kind", "text", "unidentified", "unbreakable", *kinds[new.kind]):
                raise Refusal(f"An item of the kind {new.kind} has no {key} in this game.")
        for key in given.keys() & {"damage", "pierces", "armor", "uses"}:
            within(given[key], 0, MAX_NUMBER, key.capitalize())
        new = receive(play, self.who, new, replacing=old)
        if not old:
            deed = "gains"
        elif old.unidentified and not new.unidentified:
            deed = "identifies"
        else:
            deed = "changes"
        play.announce(
            f"{character.mention} {deed} {new.name}.", public=Wording(f"{character.mention} {deed} {new.told}.")
        )


def identify(who: int, item: Item) -> Action:
    return Equip(who=who, item=item.name, edit=True, unidentified=False)
