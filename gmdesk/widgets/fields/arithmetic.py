"""What may be typed in a number field: `12`, `+5`, `-3`, `5-1`, `2*6`, `9/2`."""

import re

from rules.refusal import Refusal

_NUMBER = r"\s*[0-9]{1,9}\s*"
_SUM = re.compile(rf"\s*[-+]?{_NUMBER}([-+*/]{_NUMBER}){{0,30}}")
_SIGNS = str.maketrans("−–×÷", "--*/")


def is_partial(text: str) -> bool:
    """Whether it has only the characters of a sum, so that more typing could make it one."""
    return bool(re.fullmatch(r"[-+*/0-9\s]*", text.translate(_SIGNS)))


def evaluate(text: str, current: int, low: int) -> int:
    """The new value of a field that holds `current`. Division rounds down, and subtraction stops at `low`.

    A leading sign adds or subtracts. But where the field can be negative, as a bonus can, it is the number's own sign.
    """
    typed = text.translate(_SIGNS).strip()
    if not _SUM.fullmatch(typed):
        raise Refusal(f"Type a whole number or a sum, such as 12, +5 or 9-3, not “{text}”.")
    total = current if typed[0] in "+-" and low >= 0 else 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", typed):
        total += -_product(term) if sign == "-" else _product(term)
    return max(total, low)


def _product(term: str) -> int:
    product = 1
    for operator, number in re.findall(r"([*/]?)\s*([0-9]+)", term):
        if operator != "/":
            product *= int(number)
        elif int(number):
            product //= int(number)
        else:
            raise Refusal("A number cannot be divided by 0.")
    return product
