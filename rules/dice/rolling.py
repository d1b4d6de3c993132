"""Rolling an expression from a supplied source of faces."""

from rules.dice.faces import MAX_DICE, Dice, Die, faces_of
from rules.dice.notation import OPERATORS, Expression, Pool
from rules.refusal import Refusal

MAX_TOTAL = 10**15


def roll(expression: Expression, source: Dice) -> tuple[int, tuple[Die, ...]]:
    """The total, and every die in the order rolled."""
    dice: list[Die] = []
    total = _value(expression, source, dice)
    if abs(total) > MAX_TOTAL:
        raise Refusal(f"A roll's total cannot be beyond {MAX_TOTAL:,}.")
    return total, tuple(dice)


def _value(expression: Expression, source: Dice, dice: list[Die]) -> int:
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Pool):
        return _pool(expression, source, dice)
    left = _value(expression.left, source, dice)
    return OPERATORS[expression.symbol](left, _value(expression.right, source, dice))


def _pool(pool: Pool, source: Dice, dice: list[Die]) -> int:
    standing: list[int] = []
    left, top = pool.count, faces_of(pool.sides)[-1] if pool.explodes else None
    while left:
        face = source.roll(pool.sides)
        if face == pool.reroll:
            dice.append(Die(pool.sides, face, False))
            face = source.roll(pool.sides)
        standing.append(len(dice))
        dice.append(Die(pool.sides, face))
        if face != top:
            left -= 1
        if len(dice) > MAX_DICE and sum(die.kept for die in dice) > MAX_DICE:
            raise Refusal(f"One roll can have at most {MAX_DICE:,} dice, explosions included.")
    if pool.select:
        number, highest = pool.kept(len(standing))
        standing.sort(key=lambda place: dice[place].face, reverse=highest)
        for place in standing[number:]:
            dice[place] = Die(pool.sides, dice[place].face, False)
        del standing[number:]
    return sum([pool.worth(dice[place].face) for place in standing])
