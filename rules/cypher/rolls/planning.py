"""Gathering all that bears on a d20 roll before it is made (C1, C2, C4, C9)."""

from collections.abc import Iterable

from msgspec import Struct

from rules.core.action import Action, Pc
from rules.core.effects import Effect
from rules.core.play import Play
from rules.core.table import Table
from rules.cypher.catalogue import Ability, Pool
from rules.cypher.character import effort, health, skills, traits
from rules.cypher.character.skills import STEP
from rules.cypher.records import Character, Foe, Terms
from rules.refusal import Refusal
from rules.shared import conditions
from rules.words import folded, pick, slug


class Rolled(Action, frozen=True, kw_only=True):
    """What any d20 roll may be given."""

    who: Pc
    effort: int | None = None
    skill: str = ""
    ability: str = ""
    bonus: int = 0
    help: str = ""
    """A character's name, or 'yes' or 'trained' for someone else."""
    knack: bool = False
    when: tuple[str, ...] = ()
    """Circumstances that only the GM can judge, for homebrew effects."""


class Gathered(Struct, frozen=True):
    bonuses: Terms
    damage: Terms
    cost: dict[Pool, int]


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
) -> Gathered:
    """The bonuses and the bill. Whatever works only once is used up here."""
    character = play.table.get(roll.who, Character)
    switches = play.game.in_force(play.table)
    effects = list(character.effects())
    if foe:
        effects += [(condition.source, effect) for condition in foe.conditions for effect in condition.effects]
    used = skills.with_groups([skills.resolve(character, roll.skill), *(ability.skills if ability else ()), *kinds])
    now = skills.circumstances(character, switches, pool, *used, *map(slug, roll.when))
    if roll.ability and not ability:
        ability = traits.ability_of(character, roll.ability)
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
        (spent * effort.worth(switches), "effort"),
        *skills.training(character, holding, now, _spend_knack(play, character) if roll.knack else ""),
        *((effect.amount, source) for source, effect in holding if effect.kind == "bonus"),
        *(_help(play.table, character, roll.help, now) if roll.help else ()),
        (roll.bonus, "bonus"),
    )
    damage = [(effect.amount, source) for source, effect in holding if effect.kind == "damage"]
    for condition in character.conditions:
        if condition.once and any(effect.kind != "block" and effect.holds(now) for effect in condition.effects):
            conditions.lift(play, character.id, condition)
    return Gathered(_some(bonuses), _some([(power * effort.worth(switches), "power"), *damage]), cost)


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


def _help(table: Table, character: Character, named: str, now: set[str]) -> Terms:
    if folded(named) == "no":
        return ()
    trained, gifts, label = folded(named) == "trained", [], "help"
    if folded(named) not in ("yes", "trained"):
        party = ((other.name, other.id) for other in table.present(Character) if other.id != character.id)
        helper = health.able(table, pick(named, [*party], "helper called"))
        theirs = now - {"armored", "unarmored"} | skills.circumstances(helper, {})
        trained = any(amount > 0 for amount, _ in skills.training(helper, helper.effects(), theirs))
        gifts = [(effect.amount, source) for source, effect in helper.having("helper")]
        label = f"help from {helper.name}"
    if trained and character.having("loner"):
        return ()
    return ((2 * STEP, f"trained {label}") if trained else (STEP, label), *gifts)
