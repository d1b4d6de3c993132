"""The tray's page for an attack. It offers only what this character has."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.core.table import Item
from rules.cypher.catalogue import POOLS, SIZES, Ability
from rules.cypher.character import effort, weapons
from rules.cypher.records import DEFENSE_LEVELS, Character, Foe
from rules.cypher.rolls.attack import Attack, attack_pool, resisted_with
from rules.cypher.views.roll_fields import ask_aids, ask_ally_bonus, ask_foes_attack
from rules.refusal import Refusal
from rules.shared.belongings import ability_uses
from rules.words import dotted


def ask(form: Form, scene: Scene) -> Action:
    if scene.ally:
        ally, target = scene.actor_as(Foe), scene.target_as(Foe)
        return Attack(
            who=ally.id,
            foe=target.id,
            weapon=ask_foes_attack(form, "weapon", ally, target.armor),
            **ask_ally_bonus(form),
        )
    character, foe = scene.actor_as(Character), scene.target_as(Foe)
    arts = {ability.name: ability for ability in character.abilities if ability.attack}
    ability = arts.get(form.picks.get("ability", ""))
    strike = ability.attack if ability else None
    weapon = None if strike and strike.damage is not None else _weapon(form, character, ability)
    if arts:
        choices = [
            Choice(
                name, dotted(name, ability_uses.briefly(art)), dotted(effort.ability_price(character, art), art.text)
            )
            for name, art in arts.items()
        ]
        form.choose("ability", "Ability", [Choice("", "None"), *choices], menu=len(arts) > 1)
    keys = _as_typed(character, weapon) if weapon else {}
    if strike and strike.piercing is not None:
        keys["pierce"] = form.toggle("pierce", f"{strike.piercing} past armor")
    if any(getattr(foe, key) for key in DEFENSE_LEVELS):
        usual = resisted_with(strike, keys.get("pierce", False))
        keys["against"] = form.word("against", "Its defense", POOLS, usual, menu=True, gm_only=True)
    if strike and strike.area:
        others = [other for other in scene.table.standing_foes() if other is not foe]
        others = [other for other in others if not other.hidden or other.id in scene.selection]
        keys["also"] = tuple(
            other.id
            for other in others
            if form.toggle(f"also {form.key_of(other)}", f"+ {other.name}", other.id in scene.selection)
        )
    if weapon and weapon.size == "light" and character.having("two_weapons"):
        keys |= _second_weapon(form, scene, character, weapon, foe)
    form.new_row()
    keys |= _exertion(form, scene, character, weapon, ability)
    form.new_row()
    pools = attack_pool(weapon, strike)
    if len(pools) > 1:
        form.word("pool", "Pool", pools, menu=True)
    aids = ask_aids(form, scene, character, "attack")
    action = Attack(who=character.id, foe=foe.id, ability=ability.name if ability else "", **keys, **aids)
    form.mark_rare("pool", "power_pool", "extra")
    if form.for_players:
        form.mark_rare("power", "second_effort")
        # An ability with damage of its own is the character's weapon, so it stays in view.
        if all(art.attack and art.attack.damage is None for art in arts.values()):
            form.mark_rare("ability")
    form.relabel("weapon", partial(_with_damage, scene, action))
    return action


def _held(character: Character) -> list[Item]:
    held = weapons.weapons(character)
    if not any(item.kind == "weapon" for item in character.items):
        held += [weapons.any_of_size(size, ranged) for ranged in (False, True) for size in SIZES]
    return held


def _weapon(form: Form, character: Character, ability: Ability | None) -> Item:
    held = _held(character)
    if ability and ability.attack and ability.attack.reach == "melee":
        held = [weapon for weapon in held if not weapon.ranged]
    known = {weapon.name: weapon for weapon in held}
    choices = [
        Choice(name, dotted(name, "broken" if one.broken else ""), dotted(one.size, one.reach))
        for name, one in known.items()
    ]
    working = [name for name, weapon in known.items() if not weapon.broken]
    usual = character.last_weapon if character.last_weapon in working else working[0]
    return known[form.choose("weapon", "Weapon", choices, usual, menu=len(choices) > 4)]


def _as_typed(character: Character, weapon: Item) -> dict[str, Any]:
    if weapon in weapons.weapons(character):
        return {"weapon": weapon.name}
    return {"weapon": weapon.size, "ranged": weapon.ranged}


def _with_damage(scene: Scene, action: Attack, choice: Choice) -> str:
    """A weapon's button, with the damage that the preview will show for it."""
    character = scene.table.get(action.who, Character)
    weapon = next(one for one in _held(character) if one.name == choice.value)
    trial = replace(action, ranged=None, pool=None, power_pool=None, effort=0)
    try:
        plan = replace(trial, **_as_typed(character, weapon)).trial(scene.game, scene.table)
    except Refusal:
        return choice.label
    return dotted(choice.label, str(max(plan.past_armor, 0)))


def _second_weapon(form: Form, scene: Scene, character: Character, weapon: Item, foe: Foe) -> dict[str, Any]:
    light = [other for other in weapons.weapons(character) if other.size == "light" and other != weapon]
    if not light or not form.toggle("two", "Two weapons", light[0] in character.items):
        return {}
    foes = [other for other in scene.table.standing_foes() if other.id == foe.id or not other.hidden]
    keys = {"second": light[0].name, "second_foe": form.someone("second_foe", "Second on", foes, foe.id).id}
    if character.tier > 1:
        keys["second_effort"] = form.number(
            "second_effort", "Its effort", 0, 0, effort.most_on_roll(character, scene.switches)
        )
    return keys


def _exertion(
    form: Form, scene: Scene, character: Character, weapon: Item | None, ability: Ability | None
) -> dict[str, Any]:
    """Effort comes first on screen, but its free amount and cap depend on the pool and power picked after it."""
    pools = attack_pool(weapon, ability.attack if ability else None)
    pool = next((pool for pool in pools if pool == form.picks.get("pool")), pools[0])
    later = Form(form.picks, for_players=form.for_players)
    cap = effort.cap(character, scene.switches)
    units = [Choice(str(unit), str(unit)) for unit in range(min(cap, 30) + 1)]
    power = int(later.choose("power", "Power", units, menu=len(units) > 7))
    now = {"attack", weapon.reach if weapon else ""}
    sources = [
        one for _, effect in character.having("power_from") if effect.holds(now) for one in POOLS if one in effect.of
    ]
    power_pool = later.word("power_pool", "from", dict.fromkeys([pool, *sources]), menu=True) if sources else None
    extra = later.number("extra", "Extra points", 0, 0, 30) if ability and ability.scales else 0
    spending = effort.Spending(
        character=character,
        switches=scene.switches,
        pool=pool,
        power=power,
        power_pool=power_pool,
        ability=ability,
        extra=extra,
    )
    spent = effort.ask(form, spending)
    form.fields += later.fields
    return {"pool": pool, "effort": spent, "power": power, "power_pool": power_pool, "extra": extra}
