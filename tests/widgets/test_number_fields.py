import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gmdesk.widgets.fields.arithmetic import evaluate
from rules.refusal import Refusal
from tests.driving import LEFT, PLAIN, click, click_row, fill, named, popover, press, spot, write


@pytest.mark.parametrize(
    ("typed", "value"),
    [("7", 7), ("+5", 15), (" − 3 ", 7), ("5-1", 4), ("2 + 3*4", 14), ("-7/2", 7), ("+2×3-1", 15), ("-99", 0)],
)
def test_sums_in_a_field_that_holds_ten(typed, value):
    assert evaluate(typed, 10, low=0) == value


@pytest.mark.parametrize("typed", ["", "+", "5-", "1 2", "4/0", "two", "2**9", "1.5", "12345678901"])
def test_what_is_no_sum_is_refused(typed):
    with pytest.raises(Refusal):
        evaluate(typed, 10, low=0)


def test_health_takes_sums_in_place_and_in_its_form(window):
    desk = window("cypher", "foe Ogre level=4 health=30", "damage Ogre 20")
    view = desk.initiative.list
    for typed, health in (("+5", 15), ("-3", 12), ("5-1", 4), ("5-", 4)):
        QTest.mouseDClick(view.viewport(), LEFT, PLAIN, spot(view, "Ogre", "health"))
        write(typed)
        press("Return")
        assert named(desk.desk.table, "Ogre").health == health
    assert "not “5-”" in desk.initiative.notice.text()
    click_row(view, "Ogre")
    for typed, health in (("+12", 16), ("-3", 13), ("3*4-1", 11)):
        press("F2")
        fill(popover(desk).form, "health", typed)
        press("Return")
        assert named(desk.desk.table, "Ogre").health == health
    press("F2")
    fill(popover(desk).form, "health", "+1+")
    press("Return")
    write("2")
    press("Tab")
    click(popover(desk).confirm)
    assert named(desk.desk.table, "Ogre").health == 14


def test_a_sign_is_the_numbers_own_in_a_field_that_can_be_negative(window):
    desk = window("cypher", sample=True)
    click(desk.tray.options)
    for typed, bonus in (("2", "2"), ("-3", "-3"), ("+1", "1"), ("1-5", "-4")):
        fill(desk.tray.form, "bonus", typed)
        press("Tab")
        assert desk.tray.form.picks["bonus"] == desk.tray.form.control("bonus").spin.text() == bonus


def test_a_difficulty_shows_its_level_offers_the_levels_and_takes_one_typed(window):
    desk = window("cypher", sample=True)
    press("R")
    form = popover(desk).form
    levels = form.control("difficulty").levels
    for typed, difficulty, shown in (("12", 12, "level 4"), ("4", 4, "level 1, +1"), ("L5", 15, "level 5")):
        fill(form, "difficulty", typed)
        assert (form.value.difficulty, levels.currentText()) == (difficulty, shown)
    QTest.keyClick(levels, Qt.Key.Key_Down)
    assert (form.value.difficulty, form.control("difficulty").spin.text()) == (18, "18")


@pytest.mark.parametrize(("typed", "difficulty"), [("4", 4), ("L4", 12), ("l0", 0), ("none", None)])
def test_a_typed_line_takes_a_level(campaign, typed, difficulty):
    played = campaign("cypher", "pc Tor type=warrior", f"call speed {typed}")
    assert played.table.cards[0].difficulty == difficulty
    with pytest.raises(Refusal, match="such as L4"):
        played.run("call speed Lx")
