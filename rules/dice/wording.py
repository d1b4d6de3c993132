"""A roll in words, so that whoever typed it can see how it was read."""

from rules.dice.expression import EXACT_DIVISION, Compared, Expression, Operation, Pool, Rounded
from rules.dice.faces import FATE
from rules.words import counted, listed

_OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", EXACT_DIVISION: "divided by"}
_ROUNDINGS = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded to the nearest"}
_TESTS = {">=": "{} or more", "<=": "{} or less", ">": "above {}", "<": "below {}", "=": "exactly {}"}
_SELECTIONS = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}


def in_words(expression: Expression) -> str:
    if isinstance(expression, int):
        return str(expression)
    if isinstance(expression, Pool):
        return _pool(expression)
    if isinstance(expression, Rounded):
        return f"{in_words(expression.inside)}, {_ROUNDINGS[expression.how]}"
    if isinstance(expression, Compared):
        test = _TESTS[expression.symbol].format(expression.target)
        return f"{in_words(expression.inside)}: 1 if the total is {test}, and otherwise 0"
    left, right = in_words(expression.left), _grouped(expression.right)
    if expression.symbol in "+-":
        return f"{left} {_OPERATIONS[expression.symbol]} {right}".removeprefix("0 ")
    rounding = ", rounded down" if expression.symbol == "/" else ""
    return f"{_grouped(expression.left)} {_OPERATIONS[expression.symbol]} {right}{rounding}"


def _grouped(expression: Expression) -> str:
    return f"({in_words(expression)})" if isinstance(expression, Operation | Rounded) else in_words(expression)


def _faces(faces: frozenset[int]) -> str:
    if len(faces) > 2 and max(faces) - min(faces) == len(faces) - 1:
        return f"{min(faces)} to {max(faces)}"
    return listed(map(str, sorted(faces)), "or")


def _pool(pool: Pool) -> str:
    if pool.sides == FATE:
        dice = counted(pool.count, "Fate die", "Fate dice")
    else:
        dice = f"{counted(pool.count, 'die', 'dice')} of {counted(pool.sides, 'side')}"
    ways = []
    if pool.reroll:
        ways.append(f"rerolling {_faces(pool.reroll)} {'every time' if pool.rerolls_again else 'once'}")
    if pool.explodes:
        ways.append(f"{'compounding' if pool.compounds else 'exploding'} on {_faces(pool.explodes)}")
    if pool.least is not None:
        ways.append(f"each at least {pool.least}")
    if pool.most is not None:
        ways.append(f"each at most {pool.most}")
    if pool.select:
        ways.append(f"{_SELECTIONS[pool.select[0]]} {pool.select[1]}")
    if pool.keeps:
        ways.append(f"keeping those that show {_TESTS[pool.keeps[0]].format(pool.keeps[1])}")
    if pool.success:
        ways.append(f"counting those that show {_TESTS[pool.success[0]].format(pool.success[1])}")
    return f"{dice} ({', '.join(ways)})" if ways else dice
