"""Forms for money, items and loot, whoever holds them (T24)."""

from typing import Any, get_args

from msgspec.structs import replace

from rules.campaign.placing_loot import PlaceLoot
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.core.table import Character, Foe, Item, Loot, Range, Reach, Size
from rules.refusal import Refusal
from rules.shared.belongings import holders, items, loot, money
from rules.shared.belongings.holders import LOOT, STASH, Holding
from rules.words import MAX_NUMBER

MOST = 999
ITEM_TOGGLES = {"stowed": "Not worn", "unidentified": "Unidentified", "unbreakable": "Unbreakable"}


def takers(scene: Scene, giver: int) -> list[Holding]:
    """Everyone else to whom a holder can hand something: the party, and then the stash."""
    ids = [*(character.id for character in scene.table.every(Character)), STASH]
    return [holders.holding(scene.game, scene.table, who) for who in ids if who != giver]


def _choices(among: list[Holding]) -> list[Choice]:
    return [Choice(str(holder.id), holder.name) for holder in among]


def earn(form: Form, scene: Scene, who: int) -> Action:
    return money.Earn(who=who, amount=form.number("amount", scene.table.currency.capitalize(), 10, 1, MAX_NUMBER))


def pay(form: Form, scene: Scene, who: int, to: int | None = None) -> Action:
    """With a taker named already, it suggests all that the payer has."""
    payer = holders.holding(scene.game, scene.table, who)
    if not payer.money:
        raise Refusal(f"{payer.name} has no {scene.table.currency}.")
    amount = form.number("amount", scene.table.currency.capitalize(), payer.money if to else 1, 1, MAX_NUMBER)
    if to is None:
        chosen = form.choose_someone("to", "To", [Choice("", "Someone else"), *_choices(takers(scene, who))])
        to = int(chosen) if chosen else None
    return money.Pay(who=who, amount=amount, to=to)


def share(form: Form, scene: Scene) -> Action:
    table = scene.table
    amount = form.number("amount", table.currency.capitalize(), table.stash.money, 1, max(table.stash.money, 1))
    if party := len(table.present(Character)):
        each = amount // party
        form.say(f"{each:,} each for {party}, and {table.stash.money - each * party:,} left in the stash.", beside=True)
    return money.Share(amount=amount)


def currency(form: Form, scene: Scene) -> Action:
    return money.SetStash(currency=form.text("currency", "Money is counted in", scene.table.currency))


def _item_fields(form: Form, scene: Scene, now: Item, to_be_found: bool) -> dict[str, Any]:
    given: dict[str, Any] = {"name": form.text("name", "Name", now.name)}
    form.new_row()
    given["kind"] = form.word("kind", "Kind", scene.game.items.keys, now.kind)
    keys = scene.game.items.keys[given["kind"]]
    for key, options in (("size", get_args(Size)), ("reach", get_args(Reach))):
        if key in keys:
            form.new_row()
            given[key] = form.word(key, key.capitalize(), options, getattr(now, key))
    if "range" in keys and given["reach"] in ("ranged", "bow"):
        form.new_row()
        given["range"] = form.word("range", "Range", get_args(Range), now.range)
    form.new_row()
    for key, label, low in (("armor", "Armor", 0), ("bonus", "To hit", -MOST), ("pierces", "Armor ignored", 0)):
        if key in keys:
            given[key] = form.number(key, label, getattr(now, key), low, MOST)
    for key, label in (("damage", "Its own damage"), ("uses", "Counted uses")):
        if key in keys and (getattr(now, key) is not None or form.toggle(f"has {key}", label)):
            value = getattr(now, key)
            given[key] = form.number(key, key.capitalize(), 1 if value is None else value, 0, max(MOST, value or 0))
    if "level" in keys:
        given["level"] = form.text("level", "Level", now.level)
    if "depletion" in keys:
        given["depletion"] = form.text("depletion", "Depletion", now.depletion, hint="1 in d20")
    form.new_row()
    if to_be_found and given["kind"] == "cypher":
        now = replace(now, unidentified=True)
    for key, label in ITEM_TOGGLES.items():
        if key in (*keys, "unidentified", "unbreakable"):
            given[key] = form.toggle(key, label, getattr(now, key))
    form.new_row()
    given["text"] = form.text("text", "Text", now.text, prose=True)
    return given


def item(form: Form, scene: Scene, who: int, old: Item | None = None) -> Action:
    given = _item_fields(form, scene, old or Item(name=""), to_be_found=who == LOOT and not old)
    return items.Equip(who=who, item=old.name if old else given["name"], edit=bool(old), **given)


def foes_loot(form: Form, scene: Scene, who: int) -> Action:
    return place_loot(form, scene, PlaceLoot(foe=who), scene.table.get(who, Foe).loot)


def place_loot(form: Form, scene: Scene, carrier: PlaceLoot, carried: Loot) -> Action:
    """`carrier` names a foe, an entry or an encounter, and says no more."""
    form.say(f"Loot now: {loot.in_words(scene.table, carried) or 'none'}.")
    amount = form.number("money", scene.table.currency.capitalize(), carried.money, 0, MAX_NUMBER)
    changes = [Choice("", "As they are"), Choice("new", "Add an item")]
    if findable := scene.game.items.findable:
        changes.append(Choice(findable.kind, f"Add a {findable.kind} from the list"))
    changes += [Choice(f"add {supply}", f"Add a {supply}") for supply in scene.game.supplies]
    things = {one.name: one for one in carried.items}
    changes += [Choice(f"edit {name}", f"Edit {name}") for name in things]
    changes += [Choice(f"remove {name}", f"Take off {name}") for name in (*things, *carried.supplies)]
    change, _, name = form.choose("change", "Items", changes, menu=True).partition(" ")
    action = replace(carrier, money=amount if amount != carried.money or not change else None)
    form.new_row()
    if change == "new":
        given = _item_fields(form, scene, Item(name=""), to_be_found=True)
        return replace(action, item=given["name"], **given)
    if change == "edit":
        return replace(action, item=name, edit=True, **_item_fields(form, scene, things[name], to_be_found=False))
    if findable and change == findable.kind:
        known = {one.name: one for one in findable.listed(scene.game)}
        found = known[form.choose(change, change.capitalize(), (Choice(name, name) for name in known), menu=True)]
        form.say(found.text)
        return replace(action, item=found.name, kind=found.kind, level=found.level, text=found.text)
    return replace(action, item=name, remove=change == "remove")
