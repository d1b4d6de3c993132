"""The Cypher game's tray pages. Each offers only what this character has."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Mode, Scene, Sentence
from rules.core.table import Combatant, Item
from rules.cypher.catalogue import POOLS, SIZES, Ability, Pool
from rules.cypher.character import effort, skills, weapons
from rules.cypher.difficulty import ask_difficulty
from rules.cypher.foe_attacks import foe_attack, in_words
from rules.cypher.records import DEFENSE_LEVELS, Character, Foe
from rules.cypher.rolls import helping, recovery
from rules.cypher.rolls.abilities import Use, can_be_used
from rules.cypher.rolls.attack import Attack, attack_pool, resisted_with
from rules.cypher.rolls.calls import Attempt, Call, in_area
from rules.cypher.rolls.checks import Check, ask_effort
from rules.cypher.rolls.defense import Defend, stand_in
from rules.cypher.rolls.planning import MOST_ASSETS
from rules.refusal import Refusal
from rules.shared.belongings import ability_uses, active, items
from rules.words import dotted, folded, signed, spaced

# The rules work these out themselves. Any other circumstance that an effect names becomes a toggle.
_KNOWN = {
    *("attack", "defense", "check", "melee", "ranged", "bow", "finesse", "unready", "effort", "armored", "unarmored"),
    *("immediate", "short", "long", *POOLS, *SIZES, *skills.COMMON, *skills.AUTOMATIC),
}


def _toggles(character: Character, kind: str) -> list[str]:
    other_kinds = {"attack", "defense", "check", "initiative"} - {kind}
    relevant = [effect for _, effect in character.effects() if other_kinds.isdisjoint(effect.when)]
    named = (word for effect in relevant for need in effect.when for word in need.split("|"))
    known = _KNOWN | set(skills.named_in(character))
    return list(dict.fromkeys(word for word in named if word not in known and "=" not in word))


def _aids(form: Form, scene: Scene, character: Character, kind: str) -> dict[str, Any]:
    """The fields that every roll shares, as keys of its action."""
    when = tuple(word for word in _toggles(character, kind) if form.toggle(word, spaced(word).capitalize()))
    has_knack = character.having("knack") and not character.knack_used
    knack = bool(has_knack) and form.toggle("knack", "As if trained", hint="Once between recoveries")
    promised = helping.promised(scene.table, character)
    friends = [one for one in helping.able_helpers(scene.table, character) if one is not promised]
    helpers = [Choice("", promised.name if promised else "No help"), *(Choice(one.name, one.name) for one in friends)]
    if not form.for_players:
        helpers += [Choice("yes", "Someone"), Choice("trained", "An expert")]
    helper = form.choose_someone("help", "Help", helpers)
    aids = {
        "when": when,
        "knack": knack,
        "help": helper,
        "assets": form.number("assets", "Assets", 0, 0, MOST_ASSETS, gm_only=True),
        "bonus": form.number("bonus", "Bonus", 0, -30, 30, gm_only=True),
    }
    form.mark_rare(*_toggles(character, kind), "knack", "help", "assets", "bonus")
    return aids


def _skill(form: Form, character: Character) -> str:
    def label(skill: str) -> str:
        total = sum(amount for amount, _ in skills.standing(character, skill))
        name = spaced(skill).capitalize()
        return f"{name} {signed(total)}" if total else name

    own = [skill for skill in skills.named_in(character) if skill != "initiative"]
    choices = [Choice(skill, label(skill)) for skill in dict.fromkeys([*sorted(own), *sorted(skills.COMMON)])]
    return form.choose("skill", "Skill", [Choice("", "None"), *choices], menu=True)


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


def _ally_roll(form: Form) -> dict[str, Any]:
    form.new_row()
    return {"bonus": form.number("bonus", "Bonus", 0, -30, 30, gm_only=True)}


def _foes_attack(form: Form, key: str, foe: Foe, armor: int) -> str:
    """Each button has the damage that the preview will show for it."""
    if not foe.attacks:
        return ""
    choices = []
    for one in (foe_attack(foe, ""), *foe.attacks):
        armored = not one.pierce and (one.into == "might" or key == "weapon")
        damage = max(one.damage - armor, 0) if armored else one.damage
        choices.append(Choice(one.name, f"{one.name or 'Plain'} · {damage}", in_words(one)))
    return form.choose(key, "Attack", choices, menu=True, gm_only=True)


def attack(form: Form, scene: Scene) -> Action:
    if scene.ally:
        ally, target = scene.actor_as(Foe), scene.target_as(Foe)
        return Attack(
            who=ally.id, foe=target.id, weapon=_foes_attack(form, "weapon", ally, target.armor), **_ally_roll(form)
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
    aids = _aids(form, scene, character, "attack")
    action = Attack(who=character.id, foe=foe.id, ability=ability.name if ability else "", **keys, **aids)
    form.mark_rare("pool", "power_pool", "extra")
    if form.for_players:
        form.mark_rare("power", "second_effort")
        # An ability with damage of its own is the character's weapon, so it stays in view.
        if all(art.attack and art.attack.damage is None for art in arts.values()):
            form.mark_rare("ability")
    form.relabel("weapon", partial(_with_damage, scene, action))
    return action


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
    spent = ask_effort(form, spending)
    form.fields += later.fields
    return {"pool": pool, "effort": spent, "power": power, "power_pool": power_pool, "extra": extra}


def _effort(form: Form, scene: Scene, character: Character, pool: Pool, ability: Ability | None = None) -> int:
    return ask_effort(form, effort.Spending(character=character, switches=scene.switches, pool=pool, ability=ability))


def _reach_matters(character: Character) -> bool:
    return bool(character.having("block")) or any(folded(one.label) == "prone" for one in character.conditions)


def defend(form: Form, scene: Scene) -> Action:
    if scene.ally:
        ally, foe = scene.actor_as(Foe), scene.target_as(Foe)
        return Defend(who=ally.id, foe=foe.id, attack=_foes_attack(form, "attack", foe, ally.armor), **_ally_roll(form))
    character, foe = scene.actor_as(Character), scene.target_as(Foe)
    name = _foes_attack(form, "attack", foe, character.armor)
    blow = foe_attack(foe, name)
    struck = () if form.for_players else in_area(scene.table, foe.id, name, character)
    if len(struck) > 1 and form.toggle("area", f"All {len(struck)} in the area", True):
        return Call(pool=blow.defense, against=foe.id, attack=name, who=struck)
    instead = stand_in(scene.table, character, foe) if blow.defense == "speed" else None
    pool = form.word("pool", "Defense", POOLS, instead[0] if instead else blow.defense)
    form.new_row()
    spent = _effort(form, scene, character, pool)
    into = form.word("into", "Hurts", POOLS, blow.into, menu=True, gm_only=True)
    ranged = form.toggle("ranged", "Ranged", blow.ranged, gm_only=True) if _reach_matters(character) else None
    form.new_row()
    aids = _aids(form, scene, character, "defense")
    return Defend(who=character.id, foe=foe.id, attack=name, pool=pool, into=into, ranged=ranged, effort=spent, **aids)


def check(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    pool = form.word("pool", "Pool", POOLS)
    difficulty = ask_difficulty(form, gm_only=True)
    if form.for_players and form.toggle("wait", "Ask the GM how hard"):
        return Attempt(who=character.id, pool=pool, skill=_skill(form, character))
    form.new_row()
    spent = _effort(form, scene, character, pool)
    skill = _skill(form, character)
    form.new_row()
    aids = _aids(form, scene, character, "check")
    return Check(
        who=character.id,
        pool=pool,
        difficulty=None if form.for_players else difficulty,
        effort=spent,
        skill=skill,
        **aids,
    )


def use(form: Form, scene: Scene, name: str = "") -> Action:
    """With a `name`, it does not ask which ability."""
    character = scene.actor_as(Character)
    usable = {ability.name: ability for ability in character.abilities if can_be_used(ability) and not ability.attack}
    choices = [
        Choice(
            name, dotted(name, effort.ability_price(character, ability), ability_uses.briefly(ability)), ability.text
        )
        for name, ability in usable.items()
    ]
    kit = [item for item in character.items if items.can_be_used(item)]
    choices += [Choice(item.name, item.name, "" if item.unidentified else item.text) for item in kit]
    endings = active.endings(character)
    choices += endings.offered
    if not choices:
        raise Refusal(f"{character.name} has nothing to use here: attack abilities are under Attack.")
    name = name or form.choose("ability", "Use", choices, menu=len(choices) > 3)
    if name in endings.actions:
        return endings.actions[name]
    action, ability = Use(who=character.id, ability=name), usable.get(name)
    form.new_row()
    if not ability:
        item = next(item for item in kit if item.name == name)
        return replace(action, lasts=active.ask_span(form, item, optional=True))
    if not (ability.task or ability.lasting):
        action = replace(action, lasts=active.ask_span(form, ability, optional=True))
    action = replace(action, on=_subject(form, scene, character, ability))
    if ability.wants:
        options = ability.wants.options
        picked = form.word("choice", ability.wants.label, options, menu=True) if options else _skill(form, character)
        action = replace(action, choice=picked)
    if ability.scales:
        action = replace(action, extra=form.number("extra", "Extra points", 0, 0, 30))
    if ability.max_level and effort.by_levels(scene.switches):
        action = replace(
            action, effort=form.number("effort", "Effort", 0, 0, effort.most_on_roll(character, scene.switches))
        )
    if ability.task:
        if ability.task.heals:
            missing = scene.table.get(action.on, Character).missing()
            action = replace(action, pool=form.word("pool", "Heals", POOLS, next(iter(missing), "might")))
        form.new_row()
        spent = _effort(form, scene, character, ability.task.pool, ability)
        action = replace(action, effort=spent, **_aids(form, scene, character, "check"))
    return action


def _subject(form: Form, scene: Scene, character: Character, ability: Ability) -> int | None:
    lasting = ability.lasting
    party: list[Combatant] = [*scene.table.present(Character)] or [character]
    if (ability.task and ability.task.heals) or (lasting and lasting.on == "one" and lasting.effects):
        return form.someone("on", "On", party, character.id).id
    if ability.task or (lasting and lasting.on != "one"):
        return None
    foes = [foe for foe in scene.table.every(Foe) if not (foe.out or foe.hidden)]
    subject = form.someone_or_nobody(
        "on", "On", [*foes, *party], scene.target if lasting or ability.scans or ability.pushes else None
    )
    return subject.id if subject else None


def recover(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    back_up = bool(character.track) and form.toggle("track", "A step back up the damage track, in place of points")
    return recovery.Recover(who=character.id, track=back_up)


_SENTENCE = Sentence(
    words={"weapon": "", "ability": "", "attack": "against", "pool": "", "difficulty": "against", "skill": ""},
    chips=("effort",),
    rare=("into", "ranged", "against"),
)
MODES = (
    Mode("attack", "Attack", attack, against_foe=True, for_allies=True, sentence=_SENTENCE),
    Mode(
        "defend",
        "Defend",
        defend,
        against_foe=True,
        on_foes_turn=True,
        for_allies=True,
        keeps=("area",),
        sentence=_SENTENCE,
    ),
    Mode("check", "Check", check, keeps=("pool", "difficulty", "skill"), sentence=_SENTENCE),
    Mode("use", "Ability", use, button="Use it", sentence=_SENTENCE),
    Mode("recover", "Recover", recover),
    Mode("help", "Help", helping.Help.ask, players_only=True, button="Help"),
)
