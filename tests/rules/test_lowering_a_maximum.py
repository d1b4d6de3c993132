import pytest

from rules.core.form import Form
from rules.views import table_forms


@pytest.mark.parametrize(
    ("picks", "expected"),
    [
        ({"max_health": "4"}, {"max_health": "4", "health": "4"}),
        ({"max_health": "4", "lower health": "no"}, {"max_health": "4"}),
        ({"max_health": "4", "health": "2"}, {"max_health": "4", "health": "2"}),
        ({"max_health": "12"}, {"max_health": "12"}),
    ],
)
def test_lowering_a_maximum_offers_to_lower_the_value(campaign, picks, expected):
    game = campaign("cypher", "foe Ox level=3")
    assert table_forms.edit(Form(picks), game.scene(), game.table.roster[0]).extras == expected
