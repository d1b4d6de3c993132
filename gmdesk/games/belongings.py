"""The parts of a sheet that every game has: items and notes."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from gmdesk.model.sections import Button, Entry, FormButton, Section
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.summary import Tag
from rules.core.table import Character, Item, Range, Reach, Size
from rules.refusal import Refusal
from rules.shared import items
from rules.views import table_forms
from rules.words import counted, dotted

MOST = 999
_TOGGLES = {"stowed": "Not worn", "unidentified": "Unidentified", "unbreakable": "Unbreakable"}


def editing(label: str, who: int, *keys: str) -> FormButton:
    return FormButton(label, partial(table_forms.edit, who=who, keys=keys))


def notes(character: Character) -> Section:
    entries = (
        Entry("Public", "", character.notes or "None yet.", (editing("Edit", character.id, "notes"),)),
        Entry("For the GM alone", "", character.note or "None yet.", (editing("Edit", character.id, "note"),)),
    )
    return Section("Notes", entries, in_builder=False)


def carried(
    character: Character, figure: Callable[[Item], str], use: Callable[[Item], Action] | None = None
) -> Section:
    entries = (
        Entry(
            item.name,
            dotted(figure(item), "" if item.uses is None else counted(item.uses, "use")),
            "" if item.unidentified else item.text,
            _buttons(character.id, item, use),
            _tags(item),
        )
        for item in character.items
    )
    return Section(
        "Items", tuple(entries), (FormButton("+ Item", partial(_item, who=character.id), "Add"),), "Nothing yet."
    )


def _tags(item: Item) -> tuple[Tag, ...]:
    trouble = {"broken": item.broken, "out of ammunition": item.out_of_ammo}
    facts = {text.lower(): getattr(item, key) for key, text in _TOGGLES.items()}
    return tuple(Tag(text, "bad" if text in trouble else "plain") for text, on in (trouble | facts).items() if on)


def _buttons(who: int, item: Item, use: Callable[[Item], Action] | None) -> tuple[Button, ...]:
    buttons: list[Button] = []
    if item.unidentified:
        buttons.append(Offer("Identify", items.identify(who, item)))
    if item.broken or item.out_of_ammo:
        buttons.append(Offer("Repair" if item.broken else "Restock", items.Repair(who=who, item=item.name)))
    elif use and (item.kind == "cypher" or item.uses):
        buttons.append(Offer("Use", use(item)))
    buttons += [
        FormButton("Edit", partial(_item, who=who, old=item)),
        FormButton("Give", partial(_give, who=who, item=item), "Give"),
    ]
    if not (item.broken or item.unbreakable):
        buttons.append(Offer("Break", items.Break(who=who, item=item.name)))
    return (*buttons, Offer("Drop", items.Drop(who=who, item=item.name)))


def _give(form: Form, scene: Scene, who: int, item: Item) -> Action:
    others = [other for other in scene.table.every(Character) if other.id != who]
    if not others:
        raise Refusal("There is nobody to give it to.")
    return items.Give(who=who, item=item.name, to=form.someone("to", "To", others).id)


def _item(form: Form, scene: Scene, who: int, old: Item | None = None) -> Action:
    now = old or Item(name="")
    given: dict[str, Any] = {"name": form.text("name", "Name", now.name)}
    form.new_row()
    given["kind"] = form.word("kind", "Kind", scene.game.item_keys, now.kind)
    keys = scene.game.item_keys[given["kind"]]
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
    form.new_row()
    given |= {
        key: form.toggle(key, label, getattr(now, key))
        for key, label in _TOGGLES.items()
        if key in (*keys, "unidentified", "unbreakable")
    }
    form.new_row()
    given["text"] = form.text("text", "Text", now.text, prose=True)
    return items.Equip(who=who, item=old.name if old else given["name"], edit=bool(old), **given)
