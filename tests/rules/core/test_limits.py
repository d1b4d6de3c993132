import pytest
from msgspec.structs import replace

from rules.core.limits import MAX_TEXT, check_growth, check_values
from rules.core.table import Character, Item, Loot
from rules.refusal import Refusal
from rules.words import MAX_NUMBER


@pytest.mark.parametrize(
    ("loot", "cause"),
    [
        (Loot(items=(Item(name="x" * (MAX_TEXT + 1)),)), "at most 20,000 characters"),
        (Loot(items=(Item(name="Rope", bonus=-MAX_NUMBER - 1),)), "cannot be beyond"),
        (Loot(supplies={"po\0tion": 1}), r"U\+0000"),
    ],
)
def test_a_value_past_its_limit_is_found_at_any_depth(loot, cause):
    check_values(Loot(money=MAX_NUMBER, items=(Item(name="x" * MAX_TEXT),)))
    with pytest.raises(Refusal, match=cause):
        check_values(loot)


def test_a_number_that_is_past_its_limit_may_shrink_but_not_grow():
    rich = Character(name="Tor", money=MAX_NUMBER + 10)
    check_growth(rich, replace(rich, money=MAX_NUMBER + 9))
    with pytest.raises(Refusal, match="the money of Tor"):
        check_growth(rich, replace(rich, money=MAX_NUMBER + 11))
