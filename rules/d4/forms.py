"""The d4 game's tray pages and quick forms."""

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Mode, Scene
from rules.core.table import Combatant, Item
from rules.d4.camp import Use, Watch
from rules.d4.checks import Check
from rules.d4.combat import Attack, weapon_stat, weapons
from rules.d4.foes import HEALTH_PRESETS, AddFoe
from rules.d4.health import Damage, Heal
from rules.d4.records import STATS, Character, Foe, Stat
from rules.shared.foes import MAX_AT_ONCE
from rules.words import MAX_NUMBER, counted


def _bonus(form: Form) -> int:
    return form.number("bonus", "Bonus dice", 0, -9, 9, gm_only=True)


def _weapon_choice(character: Character, weapon: Item) -> Choice:
    stat = weapon_stat(weapon)
    if weapon.broken:
        figure = "broken"
    elif weapon.out_of_ammo:
        figure = "empty"
    else:
        figure = f"{character.stat(stat)}d4"
    return Choice(weapon.name, f"{weapon.name} · {figure}", f"Rolls {stat.capitalize()}")


def attack(form: Form, scene: Scene) -> Action:
    character, foe = scene.actor_as(Character), scene.target_as(Foe)
    held = weapons(character)
    working = [weapon.name for weapon in held if not (weapon.broken or weapon.out_of_ammo)]
    usual = character.last_weapon if character.last_weapon in working else working[0]
    weapon = form.choose("with", "Weapon", [_weapon_choice(character, weapon) for weapon in held], usual)
    form.new_row()
    ability = ""
    if arts := [Choice(known.name, known.name, known.text) for known in character.abilities if known.attack_with]:
        ability = form.choose("ability", "Ability", [Choice("", "None"), *arts])
    pools: dict[str, tuple[Stat, ...]] = {"": ()}
    pools |= {stat.capitalize(): (stat,) for stat in STATS}
    pairs = [(one, other) for place, one in enumerate(STATS) for other in STATS[place + 1 :]]
    pools |= {f"{one.capitalize()} + {other.capitalize()}": (one, other) for one, other in pairs}
    choices = [Choice(name, name or "As usual") for name in pools]
    stat = pools[form.choose("stat", "Stat", choices, menu=True, gm_only=True)]
    return Attack(who=character.id, foe=foe.id, with_=weapon, stat=stat, ability=ability, bonus=_bonus(form))


def check(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    stats = {str(stat): stat for stat in STATS}
    choices = [Choice(stat, f"{stat.capitalize()} · {character.stat(stat)}d4") for stat in STATS]
    chosen = form.choose("stat", "Stat", [*choices, Choice("watch", "Keep watch", "Insightful, for the whole camp")])
    form.new_row()
    if chosen in stats:
        return Check(who=character.id, stat=stats[chosen], bonus=_bonus(form))
    return Watch(who=character.id, bonus=_bonus(form))


def foe_move(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    if form.choose("move", "The foe", [Choice("damage", "Deals damage"), Choice("check", "Forces a check")]) == "check":
        form.new_row()
        return check(form, scene)
    form.new_row()
    amount = form.choose("amount", "Damage", [Choice(str(amount), str(amount)) for amount in range(1, 5)])
    return Damage(who=(character.id,), amount=int(amount))


def use(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    choices = [
        Choice("potion", f"Potion · {character.potions}"),
        Choice("gear", f"Gear · {counted(character.gear, 'use')}"),
        *(Choice(item.name, item.name, item.text) for item in character.items if item.kind == "gear"),
    ]
    item = form.choose("item", "Item", choices, "potion" if character.potions else "gear")
    form.new_row()
    if item == "potion":
        patient = form.someone("on", "For", scene.table.present(Character) or [character], character.id)
        return Use(who=character.id, item=item, on=patient.id)
    what = form.text("for", "To produce", hint="a rope, a lantern…", gm_only=True) if item == "gear" else ""
    return Use(who=character.id, item=item, for_=what)


MODES = (
    Mode("attack", "Attack", attack, against_foe=True),
    Mode("move", "Foe's move", foe_move, on_foes_turn=True, gm_only=True, keeps=("move", "stat")),
    Mode("check", "Check", check, keeps=("stat",)),
    Mode("use", "Item", use),
)


def add_foe(form: Form) -> Action:
    name = form.text("name", "", hint="Foe's name")
    health = form.number("hp", "Health", 2, 1, MAX_NUMBER, steps=HEALTH_PRESETS)
    count = form.number("count", "Count", 1, 1, MAX_AT_ONCE)
    return AddFoe(name=name, hp=health, count=count, hidden=form.toggle("hidden", "Hidden"))


def harm(form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
    who = tuple(target.id for target in targets)
    amount = form.number("amount", "", 1, 1, MAX_NUMBER)
    return Damage(who=who, amount=amount), Heal(who=who, amount=amount)
