"""Rolling an expression from a supplied source of faces."""

from itertools import chain

from msgspec.structs import replace

from rules.dice.expression import OPERATORS, ROUNDINGS, Compared, Expression, Pool, Rounded, Value
from rules.dice.faces import MAX_DICE, Dice, Die, TrialDice
from rules.refusal import Refusal

MAX_TOTAL = 10**15


def roll(expression: Expression, source: Dice) -> tuple[int, tuple[Die, ...]]:
    """The total, and every die in the order rolled."""
    dice: list[Die] = []
    total = int(_value(expression, source, dice))
    if abs(total) > MAX_TOTAL:
        raise Refusal(f"A roll's total cannot be beyond {MAX_TOTAL:,}.")
    return total, tuple(dice)


def _value(expression: Expression, source: Dice, dice: list[Die]) -> Value:
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Pool):
        return _pool(expression, source, dice)
    if isinstance(expression, Rounded):
        return ROUNDINGS[expression.how](_value(expression.inside, source, dice))
    if isinstance(expression, Compared):
        return expression.worth(_value(expression.inside, source, dice))
    left = _value(expression.left, source, dice)
    return OPERATORS[expression.symbol](left, _value(expression.right, source, dice))


def _pool(pool: Pool, source: Dice, dice: list[Die]) -> int:
    if not (pool.explodes or pool.reroll or pool.select or pool.keeps) and len(dice) + pool.count <= MAX_DICE:
        # Most pools are plain, and a forecast rolls a million of them.
        total = 0
        for _ in range(pool.count):
            face = source.roll(pool.sides)
            dice.append(Die(pool.sides, face))
            total += pool.worth(face)
        return total
    if isinstance(source, TrialDice):
        # A preview's dice all show one face, which must not bring more of them.
        pool = replace(pool, explodes=frozenset(), reroll=frozenset())
    # For each die that counts, its place among `dice`, with those of the dice that compound it.
    standing: list[list[int]] = []
    for _ in range(pool.count):
        places = [_one_die(pool, source, dice)]
        while dice[-1].face in pool.explodes:
            places.append(_one_die(pool, source, dice))
        standing += [places] if pool.compounds else [[place] for place in places]

    def showing(places: list[int]) -> int:
        return sum([dice[place].face for place in places])

    if pool.select:
        number, highest = pool.kept(len(standing))
        standing.sort(key=showing, reverse=highest)
        for place in chain.from_iterable(standing[number:]):
            dice[place] = Die(pool.sides, dice[place].face, False)
        del standing[number:]
    if pool.keeps:
        for place in chain.from_iterable(places for places in standing if not pool.passes(showing(places))):
            dice[place] = Die(pool.sides, dice[place].face, False)
    return sum([pool.worth(showing(places)) for places in standing])


def _one_die(pool: Pool, source: Dice, dice: list[Die]) -> int:
    """Roll it, with any rerolls, and give the place of the face that stands."""
    face = source.roll(pool.sides)
    while face in pool.reroll:
        dice.append(Die(pool.sides, face, False))
        face = source.roll(pool.sides)
        if not pool.rerolls_again:
            break
        if len(dice) > 2 * MAX_DICE:
            raise Refusal(f"One roll can have at most {MAX_DICE:,} dice, and as many rerolls.")
    dice.append(Die(pool.sides, face))
    if len(dice) > MAX_DICE and sum(die.kept for die in dice) > MAX_DICE:
        raise Refusal(f"One roll can have at most {MAX_DICE:,} dice, explosions included.")
    return len(dice) - 1
