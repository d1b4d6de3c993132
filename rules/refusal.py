"""The one error that users see."""


class Refusal(Exception):
    """Something cannot be done. The message is a sentence that names the cause; nothing has changed (T2)."""


class OpenRefusal(Refusal):
    """One that the players' table could not foresee, and whose words they may read all the same."""


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value
