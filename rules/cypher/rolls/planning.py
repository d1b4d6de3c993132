"""Gathering all that bears on a d20 roll before it is made (C1, C2, C4, C9)."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from rules.core.action import Action, Pc
from rules.core.effects import Effect
from rules.core.form import Form
from rules.core.play import Play
from rules.core.table import Combatant, Condition, Item
from rules.cypher import labels
from rules.cypher.catalogue import Ability, Pool
from rules.cypher.character import effort, health, skills
from rules.cypher.character.skills import STEP
from rules.cypher.records import Character, Foe, Terms
from rules.cypher.rolls import helping
from rules.refusal import Refusal, within
from rules.shared import conditions, turns
from rules.shared.belongings import ability_uses
from rules.words import folded, pick, slug

ASSET_CAP = 6
MOST_ASSETS = 10


class Rolled(Action, frozen=True, kw_only=True):
    """What any d20 roll may be given."""

    who: Pc
    effort: int | None = None
    skill: str = ""
    ability: str = ""
    bonus: int = 0
    help: str = ""
    """A character's name, or 'yes' or 'trained' for someone else."""
    assets: int = 0
    knack: bool = False
    routine: bool = False
    """Succeed with no roll, where easing has taken the difficulty to 0."""
    when: tuple[str, ...] = ()
    """Circumstances that only the GM can judge, for homebrew effects."""


class Gathered(Struct, frozen=True):
    bonuses: Terms
    damage: Terms
    cost: dict[Pool, int]
    conditions: Terms


def boosts(ability: Ability) -> tuple[Effect, ...]:
    """The effects of an ability that is bought for one roll, such as Danger Sense."""
    lasting = ability.lasting
    return lasting.effects if lasting and lasting.once and lasting.on == "self" else ()


def gather(
    play: Play,
    roll: Rolled,
    pool: Pool,
    kinds: Iterable[str],
    *,
    ability: Ability | None = None,
    foe: Foe | None = None,
    power: int = 0,
    power_pool: Pool | None = None,
    extra: int = 0,
    shield: Item | None = None,
) -> Gathered:
    """The bonuses and the bill. Whatever works only once is used up here."""
    character = play.table.get(roll.who, Character)
    switches = play.game.in_force(play.table)
    effects = list(character.own_effects)
    from_conditions = condition_effects(play, character, foe)
    effects += [(condition.source, effect) for condition, effect in from_conditions]
    used = skills.with_groups([skills.resolve(character, roll.skill), *(ability.skills if ability else ()), *kinds])
    now = skills.circumstances(character, switches, pool, *used, *map(slug, roll.when))
    if roll.ability and not ability:
        ability = character.ability(roll.ability)
        if not any(effect.holds(now) for effect in boosts(ability)):
            raise Refusal(f"{ability.name} does nothing for this roll.")
        effects += [(ability.name, effect) for effect in boosts(ability)]
    if power_pool not in (None, pool) and not any(
        effect.kind == "power_from" and power_pool in effect.of and effect.holds(now) for _, effect in effects
    ):
        raise Refusal(f"{character.name} must pay for the power of this attack from {pool.capitalize()}.")
    spending = effort.Spending(
        character=character,
        switches=switches,
        pool=pool,
        power=power,
        power_pool=power_pool,
        ability=ability,
        extra=extra,
    )
    spent, cost = spending.checked(roll.effort)
    if spent:
        now.add("effort")
    holding = [(source, effect) for source, effect in effects if effect.holds(now)]
    bonuses = (
        (effort.on_roll(spent, switches), "effort"),
        *skills.training(character, holding, now, _spend_knack(play, character) if roll.knack else ""),
        *skills.bonuses(character, now),
        *((effect.amount, source) for source, effect in holding if effect.kind == "bonus"),
        *_aids(play, character, roll, now, shield),
        (roll.bonus, "bonus"),
    )
    damage = [(effect.amount, source) for source, effect in holding if effect.kind == "damage"]
    for condition in character.conditions:
        if condition.once and any(effect.kind != "block" and effect.holds(now) for effect in condition.effects):
            conditions.lift(play, character.id, condition)
    if ability and (left := ability_uses.spend(play, character.id, ability)):
        play.announce(f"{character.mention} spends a use of {ability.name}.", left, kind="turn")
    area = bool(ability and ability.attack and ability.attack.area)
    damage.insert(0, (effort.on_damage(power, switches, area), "power"))
    return Gathered(_some(bonuses), _some(damage), cost, named_conditions(from_conditions, now))


def condition_effects(play: Play, roller: Combatant, foe: Combatant | None) -> list[tuple[Condition, Effect]]:
    bearers = [bearer for bearer in (roller, foe) if bearer and bearer.conditions]
    return [pair for bearer in bearers for pair in labels.effects_on_rolls(play.game, play.table, bearer)]


def named_conditions(effects: list[tuple[Condition, Effect]], now: set[str]) -> Terms:
    """For the preview, which names each condition that counts (T19)."""
    counting = ((condition, effect) for condition, effect in effects if effect.kind == "bonus" and effect.holds(now))
    return _some((effect.amount, condition.label) for condition, effect in counting)


def assets(number: int) -> tuple[int, str]:
    return STEP * within(number, 0, MOST_ASSETS, "The number of assets"), "asset" if number == 1 else "assets"


def ask_assets_and_bonus(form: Form) -> dict[str, Any]:
    return {
        "assets": form.number("assets", "Assets", 0, 0, MOST_ASSETS, gm_only=True),
        "bonus": form.number("bonus", "Bonus", 0, -30, 30, gm_only=True),
    }


def _aids(play: Play, character: Character, roll: Rolled, now: set[str], shield: Item | None) -> Terms:
    """Help, assets and a shield, which the book caps together (C9, C24)."""
    helped, gifts = _help(play, character, roll.help, now)
    aids = [*helped, assets(roll.assets)]
    if shield:
        aids.append((STEP, shield.told))
    over = sum(amount for amount, _ in aids) - ASSET_CAP
    if over > 0 and play.switch("asset_cap") == "yes":
        aids.append((-over, "over the cap on assets"))
    return (*aids, *gifts)


def _some(terms: Iterable[tuple[int, str]]) -> Terms:
    return tuple([term for term in terms if term[0]])


def _spend_knack(play: Play, character: Character) -> str:
    sources = character.having("knack")
    if not sources:
        raise Refusal(f"{character.name} has no knack for rolling as if trained.")
    if character.knack_used:
        raise Refusal(f"{character.name} cannot roll as if trained again until after a recovery.")
    play.put(character, knack_used=True)
    return sources[0][0]


def _helper(play: Play, character: Character, named: str, now: set[str]) -> Character | None:
    """The character who is named, or else the one whose help was given ahead, which this roll uses up."""
    if folded(named) in ("no", "yes", "trained"):
        return None
    if named:
        party = [(other.name, other.id) for other in play.table.present(Character) if other.id != character.id]
        helper = health.able(play.table, pick(named, party, "helper called"))
        turns.mark_acted(play, helper.id)
        if helper.id != character.helped_by:
            return helper
    elif character.helped_by is None or "initiative" in now:
        return None
    play.put(play.table.get(character.id, Character), helped_by=None)
    return helping.promised(play.table, character)


def _help(play: Play, character: Character, named: str, now: set[str]) -> tuple[Terms, Terms]:
    """What the help adds, and what the helper's own traits add on top. It is the helper's action."""
    helper = _helper(play, character, named, now)
    trained, label = folded(named) == "trained", "help"
    if not (helper or trained or folded(named) == "yes"):
        return (), ()
    gifts: Terms = ()
    if helper:
        theirs = now - {"armored", "unarmored"} | skills.circumstances(helper, {})
        skill = sum(amount for amount, _ in skills.training(helper, helper.effects(), theirs))
        if skill < 0:
            return (), ()
        trained, label = skill > 0, f"help from {helper.name}"
        gifts = tuple((effect.amount, source) for source, effect in helper.having("helper"))
    if trained and character.having("loner"):
        return (), ()
    return ((2 * STEP, f"trained {label}") if trained else (STEP, label),), gifts
