"""Reading the rolls of a game's file, and the names and dice in them (G4 to G8)."""

import re
from collections.abc import Container, Mapping
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from rules.core.table import Condition
from rules.dice import rolling
from rules.dice.expression import pools
from rules.dice.faces import TrialDice, die_name, faces_of
from rules.own import formula as formulas
from rules.own.definition import FOES_HEALTH, Definition, Effects, Option, Outcome, Role, RollRule, Stat
from rules.own.formula import TARGET, Formula, key_of
from rules.own.parts import Part, nearest
from rules.refusal import Refusal
from rules.shared.conditions import MAX_ROUNDS, MOST_ON_ROLLS
from rules.words import MAX_NUMBER

_ROLL_KEYS = (
    "name",
    "text",
    "dice",
    "outcomes",
    "by",
    "target",
    "stats",
    "asks",
    "against",
    "no_dice",
    "costs",
    "role",
)
_EFFECT_KEYS = ("deal", "take", "heal", "gain", "leaves")
_LINES_KEYS = {"who", "roll", "on", "stat", "bonus", "dice"}
_NOTHING = formulas.read("0")
MAX_ASKS = 50


class _Scope(Struct, frozen=True):
    """What one roll may name."""

    names: dict[str, Stat]
    meters: dict[str, str]
    has_target: bool


def keyed(table: Part, most: int, reserved: Container[str], taken: Container[str] = ()) -> list[tuple[str, str, Part]]:
    """The key, name and value of each stat, meter or asked number."""
    found: dict[str, tuple[str, str, Part]] = {}
    for typed, part in table.named(most).items():
        name = Part(typed, part.place, part.faults).name()
        key = key_of(name)
        if re.search(r'^\d|[-−–+*/().,="]', name) or not key:
            part.fault("Its name must begin with a letter, and have no sign of arithmetic or punctuation in it.")
        elif key in reserved:
            part.fault(f"gmdesk has its own use for “{name}”, so this needs another name.")
        elif key in found or key in taken:
            part.fault(f"There is already something called {name}; names ignore case.")
        found.setdefault(key, (key, name, part))
    return list(found.values())


def formula(part: Part, names: Mapping[str, Stat], *, dice: bool = True) -> Formula:
    """It is tried with each name at its usual value."""
    text = str(part.whole()) if isinstance(part.value, int | float) else part.text(needed=True)
    try:
        read = formulas.read(text or "0")
        for name in read.names:
            if name.key not in names:
                raise Refusal(_unknown(name, names))
        for word in re.findall(r"[^\W\d]{3,}", " ".join(read.around)):
            if key_of(word) in names:
                raise Refusal(f"A name goes in braces: {{{word}}}.")
        _, rolled = rolling.roll(read.expression(_usual(names)), TrialDice(None))
        if rolled and not dice:
            raise Refusal("It is settled before the dice fall, so it cannot have dice in it.")
    except Refusal as refusal:
        part.fault(str(refusal))
        return _NOTHING
    return read


def _usual(names: Mapping[str, Stat]) -> dict[str, int]:
    return {key: stat.start for key, stat in names.items()}


def _unknown(name: formulas.Name, names: Mapping[str, Stat]) -> str:
    typed = name.spelled.replace("target’s ", TARGET)
    if name.key == "stat" and "bonus" in names:
        return "{stat} is the one chosen, so the roll needs `stats` to choose from."
    return f"“{typed}” is no number that it can use{nearest(typed, (stat.name for stat in names.values()))}"


def rolls(parts: list[Part], sheets: Definition) -> tuple[RollRule, ...]:
    found: list[RollRule] = []
    for part in parts:
        given = part.fields(*_ROLL_KEYS)
        rule = _roll(given, sheets)
        if rule.name and any(key_of(other.name) == key_of(rule.name) for other in found):
            given["name"].fault(f"There is already a roll called {rule.name}.")
        if rule.role == "initiative" and any(other.role == rule.role for other in found):
            given["role"].fault("A game has one initiative roll, which characters and foes both make.")
        found.append(rule)
    return tuple(found)


def _roll(given: dict[str, Part], sheets: Definition) -> RollRule:
    rule = RollRule(
        name=given["name"].name(),
        text=given["text"].text(),
        dice=_NOTHING,
        outcomes=(),
        by="foe" if given["by"].word(("character", "foe")) == "foe" else "character",
        target=given["target"].word(("enemy", "friend")),
        role=given["role"].word(get_args(Role)),
    )
    own = sheets.stats_of(rule.by == "foe")
    chosen = [
        part.word(stat.name for stat in own.values()) for part in given["stats"].listed(needed=bool(given["stats"]))
    ]
    asks = keyed(given["asks"], MAX_ASKS, _LINES_KEYS, taken=own)
    rule = replace(
        rule,
        stats=tuple(dict.fromkeys(key_of(name) for name in chosen if name)),
        asks={key: Stat(name, part.whole(), -MAX_NUMBER, MAX_NUMBER) for key, name, part in asks},
    )
    scope = _scope(rule, sheets, given)
    rule = replace(
        rule,
        dice=formula(given["dice"], scope.names),
        against=formula(given["against"], scope.names, dice=False) if given["against"] else None,
        no_dice=formula(given["no_dice"], scope.names) if given["no_dice"] else None,
        costs=_by_meter(given["costs"], scope, dice=False),
    )
    rule = replace(rule, outcomes=_outcomes(given["outcomes"], rule, scope))
    _check_role(rule, sheets, given)
    if rule.no_dice and rule.dice is not _NOTHING and not any(one.counts_dice for one in rule.dice.braces):
        given["no_dice"].fault("It would never be rolled, as `dice` has no count in braces, such as {stat}d6.")
    return rule


def _scope(rule: RollRule, sheets: Definition, given: dict[str, Part]) -> _Scope:
    by_foe = rule.by == "foe"
    names = sheets.stats_of(by_foe) | rule.asks | {"bonus": Stat("bonus", 0, 0, 0)}
    if given["stats"]:
        names["stat"] = replace(names[rule.stats[0] if rule.stats else "bonus"], name="stat")
    if rule.target:
        theirs = sheets.stats_of(by_foe == (rule.target == "friend"))
    else:
        # If `target` is misspelt, that is the one mistake to tell of.
        theirs = sheets.stats | sheets.foe_stats if given["target"] else {}
    names |= {TARGET + key: replace(stat, name=TARGET + stat.name) for key, stat in theirs.items()}
    meters = {FOES_HEALTH: "Health"} if by_foe else {key: meter.name for key, meter in sheets.meters.items()}
    return _Scope(names, meters, bool(given["target"]))


def _check_role(rule: RollRule, sheets: Definition, given: dict[str, Part]) -> None:
    if rule.by == "foe" and rule.role in ("defense", "rest"):
        given["role"].fault(f"Only a character makes a {rule.role} roll.")
    if rule.role in ("attack", "defense") and rule.target == "friend":
        given["target"].fault(f"A roll for {rule.role} is against an enemy.")
    if rule.role != "initiative":
        return
    for key in (*rule.stats, *sorted(rule.keys - {"stat", "bonus", *rule.asks})):
        if not (key in sheets.stats and key in sheets.foe_stats):
            name = (sheets.stats | sheets.foe_stats)[key].name if not key.startswith(TARGET) else key
            given["dice"].fault(f"Characters and foes both roll initiative, so both need the stat {name}.")
    if rule.target or rule.costs or any(one.effects != Effects() or one.choose for one in rule.outcomes):
        given["role"].fault("An initiative roll only gives the order: it has no target, costs or effects.")


def _by_meter(table: Part, scope: _Scope, *, dice: bool = True) -> dict[str, Formula]:
    amounts = {}
    for name, part in table.named().items():
        if key_of(name) not in scope.meters:
            part.fault(f"Whoever rolls has no such meter{nearest(name, scope.meters.values())}")
        elif key_of(name) in amounts:
            part.fault("It is given twice.")
        amounts[key_of(name)] = formula(part, scope.names, dice=dice)
    return amounts


def _outcomes(listed: Part, rule: RollRule, scope: _Scope) -> tuple[Outcome, ...]:
    found: list[Outcome] = []
    ladder: list[int | None] = []
    for part in listed.listed(needed=True):
        given = part.fields("name", "text", "from", "face", "success", "choose", *_EFFECT_KEYS)
        outcome = Outcome(
            name=given["name"].name(),
            text=given["text"].text(),
            least=given["from"].whole() if given["from"] else None,
            face=given["face"].whole() if given["face"] else None,
            success=given["success"].flag(),
            effects=_effects(given, scope),
            choose=_options(given["choose"], scope),
        )
        if outcome.face is None:
            _check_step(given["from"], outcome.least, ladder)
            ladder.append(outcome.least)
        elif given["from"]:
            given["face"].fault("An outcome has `from` or `face`, not both.")
        elif any(other.face == outcome.face for other in found):
            given["face"].fault(f"Another outcome already has the face {outcome.face}.")
        elif rule.dice is not _NOTHING:
            _check_face(given["face"], outcome.face, rule, scope)
        found.append(outcome)
    if found and not ladder:
        listed.fault("One outcome must have neither `from` nor `face`, for when no other counts.")
    return tuple(found)


def _check_step(part: Part, least: int | None, ladder: list[int | None]) -> None:
    if not ladder and least is not None:
        part.fault("The first outcome has none: it counts when no other is reached.")
    elif ladder and least is None:
        part.fault("It is missing: each outcome after the first needs `from` or `face`.")
    elif least is not None and (last := ladder[-1]) is not None and least <= last:
        part.fault(f"Outcomes stand in rising order, so it must be above {last}.")


def _check_face(part: Part, face: int, rule: RollRule, scope: _Scope) -> None:
    rolled = list(pools(rule.dice.expression(_usual(scope.names))))
    varies = any(one.counts_dice for one in rule.dice.braces)
    if not varies and sum(pool.kept(pool.count)[0] for pool in rolled) != 1:
        part.fault("It would never count, as the roll does not keep a single die.")
    elif not any(part.lower().endswith("d") for part in rule.dice.around) and face not in faces_of(rolled[0].sides):
        part.fault(f"A {die_name(rolled[0].sides)} has no face {face}.")


def _options(listed: Part, scope: _Scope) -> tuple[Option, ...]:
    found: dict[str, Option] = {}
    for part in listed.listed():
        given = part.fields("name", *_EFFECT_KEYS)
        option = Option(given["name"].name(), _effects(given, scope))
        if found.setdefault(key_of(option.name), option) is not option:
            given["name"].fault(f"There is already an option called {option.name}.")
    return tuple(found.values())


def _effects(given: dict[str, Part], scope: _Scope) -> Effects:
    if given["deal"] and not scope.has_target:
        given["deal"].fault('It hurts the target, so the roll needs target = "enemy". `take` hurts whoever rolls.')
    deal, take, heal = (formula(given[key], scope.names) if given[key] else None for key in ("deal", "take", "heal"))
    leaves = _condition(given["leaves"]) if given["leaves"] else None
    return Effects(deal=deal, take=take, heal=heal, gain=_by_meter(given["gain"], scope), leaves=leaves)


def _condition(part: Part) -> Condition | None:
    if not isinstance(part.value, dict):
        part.fault('It must be a table, such as { label = "dazed", rounds = 2, rolls = -1 }.')
        return None
    given = part.fields("label", "rounds", "rolls", "damage", "skip")
    return Condition(
        label=given["label"].name(),
        rounds=given["rounds"].whole(1, MAX_ROUNDS) if given["rounds"] else None,
        rolls=given["rolls"].whole(-MOST_ON_ROLLS, MOST_ON_ROLLS) if given["rolls"] else None,
        damage=given["damage"].whole(0) if given["damage"] else 0,
        skips=given["skip"].flag() or None,
    )
