"""The grammar of a roll, in lower case and without spaces (T6). A spelling with two meanings is refused with both."""

import re

from msgspec.structs import replace

from rules.dice.expression import COMPARISONS, EXACT_DIVISION, Compared, Expression, Operation, Pool, Rounded, pools
from rules.dice.faces import FATE, MAX_DICE, die_name, faces_of
from rules.refusal import Refusal, within

MAX_SIDES = 1000
MAX_DEPTH = 20

_NAMED_DICE = {"f": FATE, "%": 100, "00": 100}
_COMPARISON = r"(>=|<=|>|<|=)(-?\d+)"
_FACES = r"(>=|<=|>|<|=|)(-?\d+)"


def expression_of(text: str) -> Expression:
    reader = _Reader(text)
    expression = reader.whole()
    within(sum(pool.count for pool in pools(expression)), 0, MAX_DICE, "The number of dice in one roll")
    return expression


def two_meanings(text: str, one: str, other: str) -> Refusal:
    return Refusal(f"“{text}” means different things to different dice rollers: write {one}, or {other}.")


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = self.rest = text
        self.roundings = 0
        """How many of floor(), ceil() and round() are open."""

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest, re.ASCII):
            self.rest = self.rest[found.end() :]
        return found

    def stuck(self, expected: str) -> Refusal:
        where = f"at “{self.rest}”" if self.rest else "at its end"
        return Refusal(f"Cannot read the roll “{self.text}”: it needs {expected} {where}.")

    def respelt(self, taken: re.Match[str], spelling: str) -> str:
        """The whole roll, with another spelling for what was just taken."""
        return self.text.removesuffix(taken[0] + self.rest) + spelling + self.rest

    def whole(self) -> Expression:
        expression = self.sum(0)
        total = self.text.removesuffix(self.rest)
        if test := self.take(_COMPARISON + "$"):
            counted = sum(pool.kept(pool.count)[0] for pool in pools(expression))
            if counted > 1 and not total.endswith(")") and not total.startswith("("):
                each = _each_die(total, test[1], int(test[2]))
                raise two_meanings(self.text, f"({total}){test[0]} to test the total", f"{each} to count each die")
            return Compared(expression, test[1], int(test[2]))
        if self.rest:
            raise self.stuck("+, -, * or /")
        return expression

    def sum(self, depth: int) -> Expression:
        left = self.product(depth)
        while symbol := self.take("[+-]"):
            left = Operation(symbol[0], left, self.product(depth))
        return left

    def product(self, depth: int) -> Expression:
        left = self.term(depth)
        while symbol := self.take("[*x/]"):
            division = EXACT_DIVISION if self.roundings else "/"
            left = Operation(division if symbol[0] == "/" else "*", left, self.term(depth))
        return left

    def term(self, depth: int) -> Expression:
        if sign := self.take("[+-]"):
            return Operation(sign[0], 0, self.term(depth))
        if self.take(r"\("):
            return self.bracketed(depth)
        if rounding := self.take(r"(floor|ceil|round)\("):
            self.roundings += 1
            inside = self.bracketed(depth)
            self.roundings -= 1
            return Rounded(rounding[1], inside)
        if dice := self.take(r"(\d*)[dw](\d+|%|f)"):
            return self.pool(dice[1], dice[2])
        if number := self.take(r"\d+(?![\ddw])"):
            return int(number[0])
        raise self.stuck("a number or dice such as 2d6")

    def bracketed(self, depth: int) -> Expression:
        if depth == MAX_DEPTH:
            raise Refusal(f"A roll can have at most {MAX_DEPTH} nested brackets.")
        inside = self.sum(depth + 1)
        if not self.take(r"\)"):
            raise self.stuck("a closing bracket")
        return inside

    def pool(self, how_many: str, kind: str) -> Pool:
        count = within(int(how_many or 1), 1, MAX_DICE, "The number of dice")
        sides = _NAMED_DICE[kind] if kind in _NAMED_DICE else within(int(kind), 1, MAX_SIDES, "A die's sides")
        pool = Pool(count, sides)
        while changed := self.exploding(pool) or self.rerolling(pool) or self.selecting(pool) or self.bounding(pool):
            pool = changed
        faces, name = set(faces_of(sides)), die_name(sides)
        if pool.rerolls_again:
            faces -= pool.reroll
        if not faces:
            raise Refusal(f"Every face of a {name} would be rerolled, for ever.")
        if faces <= pool.explodes:
            raise Refusal(f"A {name} would explode for ever, and one roll can have at most {MAX_DICE:,} dice.")
        if count == 1 and (critical := self.take(r"cs([<>]\d+)")):
            plain, counting = self.respelt(critical, ""), self.respelt(critical, critical[1])
            raise two_meanings(self.text, f"{plain} for the total", f"{counting} to count a success")
        if success := self.take(f"(?:cs)?{_COMPARISON}") or self.take(r"cs()(\d+)"):
            return replace(pool, success=(success[1] or "=", int(success[2])))
        return pool

    def exploding(self, pool: Pool) -> Pool | None:
        if pool.explodes:
            return None
        top = faces_of(pool.sides)[-1]
        if found := self.take(r"(!!?)(\d*)"):
            faces = _faces(pool, "=", int(found[2] or top), "explode on")
            return replace(pool, explodes=faces, compounds=found[1] == "!!")
        if times := re.match(r"x(\d+)(?![\ddw])", self.rest, re.ASCII):
            if int(times[1]) not in faces_of(pool.sides):
                return None
            self.rest = self.rest[times.end() :]
            product = self.respelt(times, f"*{times[1]}")
            exploding = self.respelt(times, "!" if int(times[1]) == top else f"!{times[1]}")
            raise two_meanings(self.text, f"{product} to multiply", f"{exploding} for exploding dice")
        if found := self.take(f"x{_COMPARISON}") or self.take(f"e{_FACES}"):
            return replace(pool, explodes=_faces(pool, found[1], int(found[2]), "explode on"))
        if self.take(r"x(?![\d(]|[dw]\d)"):
            return replace(pool, explodes=frozenset([top]))
        return None

    def rerolling(self, pool: Pool) -> Pool | None:
        if not (found := self.take(f"(rr|ro|r){_FACES}")):
            return None
        again, symbol, face = found[1] == "rr", found[2], int(found[3])
        if symbol in ("<", ">") and not again:
            nearest = face - 1 if symbol == "<" else face + 1
            strict, loose = self.respelt(found, f"r{symbol}={nearest}"), self.respelt(found, f"r{symbol}={face}")
            raise two_meanings(self.text, f"{strict} to leave a {face} standing", f"{loose} to reroll it too")
        if pool.reroll and again != pool.rerolls_again:
            raise Refusal("The same dice cannot be rerolled both once (r) and again and again (rr).")
        return replace(pool, reroll=pool.reroll | _faces(pool, symbol, face, "reroll"), rerolls_again=again)

    def selecting(self, pool: Pool) -> Pool | None:
        if not (pool.select or pool.keeps) and (test := self.take(r"k([<>])(\d+)")):
            _faces(pool, test[1], int(test[2]), "keep")
            return replace(pool, keeps=(test[1], int(test[2])))
        if pool.select or pool.keeps or not (found := self.take(r"(k[hl]?|[dp][hl]|d(?=\d))(\d*)")):
            return None
        number = within(int(found[2] or 1), 0, pool.count, "The number of dice kept or dropped")
        if found[1] == "d" and number == pool.count:
            raise Refusal(f"“{self.text}” would drop every die. To add another die, put + before it.")
        how = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}.get(found[1], found[1])
        return replace(pool, select=(how, number))

    def bounding(self, pool: Pool) -> Pool | None:
        if pool.least is None and (found := self.take(r"min?(\d+)")):
            return replace(pool, least=int(found[1]))
        if pool.most is None and (found := self.take(r"max?(\d+)")):
            return replace(pool, most=int(found[1]))
        return None


def _faces(pool: Pool, symbol: str, number: int, deed: str) -> frozenset[int]:
    faces = frozenset(face for face in faces_of(pool.sides) if COMPARISONS[symbol or "="](face, number))
    if not faces:
        raise Refusal(f"A {die_name(pool.sides)} has no face {'' if symbol == '=' else symbol}{number} to {deed}.")
    return faces


def _each_die(total: str, symbol: str, target: int) -> str:
    """The spelling that tests every die with the bonus on it."""
    if simple := re.fullmatch(r"([^-+*/]+)((?:[+-]\d+)+)", total):
        bonus = sum(map(int, re.findall(r"[+-]\d+", simple[2])))
        return f"{simple[1]}{symbol}{target - bonus}"
    return f"{symbol}{target} straight after the dice"
