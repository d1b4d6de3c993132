"""The d4 game's tray pages and quick forms."""

import re

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.play import UnwatchedPlay
from rules.core.scene import Mode, Scene, Sentence
from rules.core.table import Combatant, Item
from rules.d4.camp import Use, Watch
from rules.d4.checks import Check
from rules.d4.combat import Attack, weapon_stat, weapons
from rules.d4.foes import HEALTH_PRESETS, AddFoe
from rules.d4.health import Damage, Heal
from rules.d4.moves import FoeActs, Help
from rules.d4.records import MAX_STAT, STATS, Ability, Character, Foe, Stat
from rules.dice.faces import TrialDice
from rules.refusal import Refusal
from rules.shared.belongings import ability_uses, active
from rules.shared.foes import MAX_AT_ONCE
from rules.words import MAX_NUMBER, counted, dotted

_HARMS = (
    r"(?i)\b(attack|bite|blast|breathe|burn|burst|charge|claw|club|crush|cudgel|cut|damage|drag|drink|fist|gore|hit|hurl|"
    r"kick|lash|maul|punch|shoot|slam|slash|smash|stab|sting|strike|sweep|swing|throw|toss|trample|volley)(e?s)?\b"
)
"""A move is only words, so one without any of these starts out as only described."""


def _bonus(form: Form) -> int:
    return form.number("bonus", "Bonus dice", 0, -9, 9, gm_only=True)


def _weapon_choice(weapon: Item) -> Choice:
    label = weapon.name
    if weapon.broken or weapon.out_of_ammo:
        label = dotted(label, "broken" if weapon.broken else "empty")
    return Choice(weapon.name, label, f"Rolls {weapon_stat(weapon).capitalize()}")


def _ability_choice(ability: Ability, value: str) -> Choice:
    return Choice(value, dotted(ability.name, ability_uses.briefly(ability)), ability.text)


def _with_dice(scene: Scene, name: str, action: Action) -> str:
    """A button's label, with the dice that the preview will show for it."""
    dice = TrialDice(None)
    play, character = UnwatchedPlay(scene.game, scene.table, dice), scene.actor_as(Character)
    # As if standing, so that the buttons keep their words and places when their character falls.
    play.put(character, state="standing")
    try:
        action.apply(play)
    except Refusal:
        return name
    return dotted(name, "lowest of 2d4" if dice.keeps_lowest else f"{len(dice.drawn)}d4")


def attack(form: Form, scene: Scene) -> Action:
    if scene.ally:
        return Attack(who=scene.ally.id, foe=scene.target_as(Foe).id, bonus=_bonus(form))
    character, foe = scene.actor_as(Character), scene.target_as(Foe)
    held = weapons(character)
    working = [weapon.name for weapon in held if not (weapon.broken or weapon.out_of_ammo)]
    usual = character.last_weapon if character.last_weapon in working else working[0]
    weapon = form.choose("with", "Weapon", [_weapon_choice(weapon) for weapon in held], usual)
    form.new_row()
    ability = ""
    if arts := [_ability_choice(known, known.name) for known in character.abilities if known.attack_with]:
        ability = form.choose("ability", "Ability", [Choice("", "None"), *arts])
    pools: dict[str, tuple[Stat, ...]] = {"": ()}
    pools |= {stat.capitalize(): (stat,) for stat in STATS}
    pairs = [(one, other) for place, one in enumerate(STATS) for other in STATS[place + 1 :]]
    pools |= {f"{one.capitalize()} + {other.capitalize()}": (one, other) for one, other in pairs}
    choices = [Choice(name, name or "As usual") for name in pools]
    stat = pools[form.choose("stat", "Stat", choices, menu=True, gm_only=True)]
    action = Attack(who=character.id, foe=foe.id, with_=weapon, stat=stat, ability=ability, bonus=_bonus(form))
    form.relabel("with", lambda choice: _with_dice(scene, choice.label, replace(action, with_=choice.value)))
    return action


def _stat(form: Form, scene: Scene, *more: Choice) -> tuple[Stat | None, int]:
    """A stat, or None for one of the further choices, and the bonus dice."""
    who, stats = scene.actor_as(Character).id, {str(stat): stat for stat in STATS}
    chosen = form.choose("stat", "Stat", [*(Choice(stat, stat.capitalize()) for stat in STATS), *more])
    form.new_row()
    bonus = _bonus(form)

    def label(choice: Choice) -> str:
        stat = stats.get(choice.value)
        return _with_dice(scene, choice.label, Check(who=who, stat=stat, bonus=bonus)) if stat else choice.label

    form.relabel("stat", label)
    return stats.get(chosen), bonus


def check(form: Form, scene: Scene) -> Action:
    who = scene.actor_as(Character).id
    stat, bonus = _stat(form, scene, Choice("watch", "Keep watch", "Insightful, for the whole camp"))
    return Check(who=who, stat=stat, bonus=bonus) if stat else Watch(who=who, bonus=bonus)


def foe_move(form: Form, scene: Scene) -> Action:
    """With no foe at the table, it is a trap or the weather that moves."""
    victim = scene.actor_as(Combatant)
    foe = scene.target_as(Foe) if scene.target else None
    move = ""
    if foe and foe.moves:
        moves = [*(Choice(one, one) for one in foe.moves), Choice("", "Something else")]
        move = form.choose("which", "Move", moves, foe.moves[0], menu=True)
        form.new_row()
    results = [Choice("damage", "Deals damage")]
    if not scene.ally:
        results.append(Choice("check", "Forces a check"))
    if foe:
        results.append(Choice("story", "Is only described"))
    result = form.choose("move", "It", results, "story" if move and not re.search(_HARMS, move) else "damage")
    form.new_row()
    if result == "damage":
        amount = int(form.choose("amount", "Damage", [Choice(str(amount), str(amount)) for amount in range(1, 5)]))
        if not foe:
            return Damage(who=(victim.id,), amount=amount)
        return FoeActs(foe=foe.id, move=move, on=victim.id, damage=amount)
    if not foe:
        return check(form, scene)
    if result == "story":
        return FoeActs(foe=foe.id, move=move)
    stat, bonus = _stat(form, scene)
    return FoeActs(foe=foe.id, move=move, on=victim.id, stat=stat, bonus=bonus)


def _is_used_ahead(ability: Ability) -> bool:
    """One that only changes an attack's stat is spent by that attack, so it is under Attack."""
    if active.suggested_span(ability) or not (ability.extra_dice or ability.attack_with):
        return True
    return ability.uses is not None and bool(ability.extra_dice)


def use(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    choices = [
        Choice("potion", f"Potion · {character.potions}"),
        Choice("bandage", f"Bandage · {character.bandages}", "It adds a die to the healing of a rest."),
        Choice("gear", f"Gear · {counted(character.gear, 'use')}"),
        *(Choice(item.name, item.name, item.text) for item in character.items if item.kind == "gear"),
    ]
    usable = {f"ability {known.name}": known for known in character.abilities if _is_used_ahead(known)}
    choices += [_ability_choice(known, value) for value, known in usable.items()]
    endings = active.endings(character)
    choices += endings.offered
    item = form.choose("item", "Use" if usable else "Item", choices, "potion" if character.potions else "gear")
    form.new_row()
    if item in endings.actions:
        return endings.actions[item]
    if item in usable:
        lasts = active.ask_span(form, usable[item], optional=True)
        return Use(who=character.id, item=usable[item].name, ability=True, lasts=lasts)
    if item in ("potion", "bandage"):
        party = scene.table.present(Character) or [character]
        hurt = sorted((one for one in party if one.hp < one.max_hp), key=lambda one: one.hp)
        # Whoever is out of health, or else the user, or else the worst hurt.
        usual = hurt[0] if hurt and (not hurt[0].hp or character not in hurt) else character
        patient = form.someone("on", "For", party, usual.id)
        return Use(who=character.id, item=item, on=patient.id)
    if item == "gear":
        what = form.text("for", "To produce", hint="a rope, a lantern…", gm_only=True)
        return Use(who=character.id, item=item, for_=what)
    thing = next(one for one in character.items if one.name == item)
    lasts = active.ask_span(form, thing, optional=True) if active.suggested_span(thing) else ""
    return Use(who=character.id, item=item, lasts=lasts)


MODES = (
    Mode(
        "attack",
        "Attack",
        attack,
        against_foe=True,
        for_allies=True,
        sentence=Sentence(words={"with": "with", "ability": ""}, chips=("with",), rare=("stat", "bonus")),
    ),
    Mode(
        "move",
        "Foe's move",
        foe_move,
        against_foe=True,
        on_foes_turn=True,
        for_allies=True,
        gm_only=True,
        keeps=("move", "stat"),
        sentence=Sentence(words={"which": "", "move": "", "stat": "of"}, chips=("amount",), rare=("bonus",)),
    ),
    Mode(
        "check",
        "Check",
        check,
        keeps=("stat",),
        sentence=Sentence(words={"stat": ""}, chips=("stat",), rare=("bonus",)),
    ),
    Mode("use", "Item", use, button="Use it", sentence=Sentence(words={"item": "", "on": "for"})),
    Mode("help", "Help", Help.ask, button="Help"),
)


def add_foe(form: Form) -> Action:
    name = form.text("name", "", hint="Foe's name")
    health = form.number("hp", "Health", 2, 1, MAX_NUMBER, steps=HEALTH_PRESETS)
    count = form.number("count", "Count", 1, 1, MAX_AT_ONCE)
    hidden, ally = form.toggle("hidden", "Hidden"), form.toggle("ally", "Ally")
    pool = form.number("pool", "Dice", 1, 1, MAX_STAT) if ally else None
    return AddFoe(name=name, hp=health, count=count, hidden=hidden, ally=ally, pool=pool)


def harm(form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
    who = tuple(target.id for target in targets)
    amount = form.number("amount", "", 1, 1, MAX_NUMBER)
    return Damage(who=who, amount=amount), Heal(who=who, amount=amount)
