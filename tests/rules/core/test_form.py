import pytest

from rules.core.form import CHOOSE_AGAIN, Form
from rules.core.table import Foe
from rules.refusal import Refusal

WOLF = Foe(id=7, public_id=1, name="Wolf", health=2, max_health=2)
BEAR = Foe(id=9, public_id=2, name="Bear", health=5, max_health=5)


@pytest.mark.parametrize(("picked", "value"), [("4", 4), ("99", 6), ("-5", -1), ("", 2), ("two", 2), ("1.5", 2)])
def test_a_number_stays_in_its_range_and_nonsense_gives_the_default(picked, value):
    assert Form({"effort": picked}).number("effort", "Effort", 2, -1, 6) == value


def test_a_present_value_outside_the_usual_range_is_kept():
    assert Form().number("level", "Level", 14, 1, 10) == 14


def test_players_cannot_pick_a_field_that_is_the_gms():
    picks = {"bonus": "5", "secret": "yes", "pool": "speed", "note": "mine"}
    form = Form(picks, for_players=True)
    assert form.number("bonus", "Bonus", 0, 0, 9, gm_only=True) == 0
    assert form.toggle("secret", "Secret", gm_only=True) is False
    assert form.word("pool", "Pool", ["might", "speed"], gm_only=True) == "might"
    assert form.text("note", "Note", gm_only=True) == ""
    assert Form(picks).number("bonus", "Bonus", 0, 0, 9, gm_only=True) == 5


def test_players_pick_someone_by_the_public_id_and_the_gm_by_the_true_one():
    assert Form({"foe": "2"}, for_players=True).someone("foe", "Foe", [WOLF, BEAR]) is BEAR
    assert Form({"foe": "9"}).someone("foe", "Foe", [WOLF, BEAR]) is BEAR


def test_someone_who_has_gone_is_never_replaced_unasked():
    form = Form({"foe": "9"})
    with pytest.raises(Refusal, match="choose another, such as Wolf"):
        form.someone("foe", "Foe", [WOLF])
    assert [choice.label for choice in form.fields[-1].choices] == [CHOOSE_AGAIN, "Wolf"]
