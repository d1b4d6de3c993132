import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.driving import LEFT, button, click, fill, named, pick, press, write


def test_a_digit_never_answers_a_card(window):
    desk = window("d4", "pc Harran", "foe Troll hp=8", "attack Harran Troll dice=2")
    write("1")
    assert (len(desk.desk.table.cards), desk.tray.faces.text()) == (1, "1")


def test_one_click_rolls_all_initiative(window):
    desk = window("cypher", sample=True)
    click(desk.initiative.start)
    click(desk.cards.roll_all)
    assert desk.desk.table.round == 1


def test_a_long_card_wraps(window):
    desk = window("cypher", f'set Tor name="Tor{" the Very Tall" * 12}"', "start", sample=True)
    prompt = desk.cards.views[0].prompt
    assert prompt.height() >= prompt.heightForWidth(prompt.width()) > 1.5 * prompt.fontMetrics().height()


def test_digits_and_enter_go_to_the_initiative_cards(window):
    desk = window("cypher", "pc Tor type=warrior", "pc Ila type=adept", "pc Bo type=adept", "foe Ogre level=4")
    write("2")
    press("Return")
    assert desk.tray.faces.hasFocus()
    click(desk.initiative.start)
    write("15")
    press("Return", "Escape")
    write("3")
    press("Return", "Escape", "Return")
    table = desk.desk.table
    assert [table.fight.initiative[named(table, name).id] for name in ("Tor", "Ila")] == [15, 3]
    assert (table.round, named(table, "Ogre").health) == (1, 12)


def test_a_refused_die_leaves_a_card_when_play_goes_on(window):
    desk = window("cypher", "start", sample=True)
    write("77")
    press("Return")
    card = desk.cards.views[0]
    assert card.faces.selectedText() == "77"
    desk.desk.campaign.run("foe Rat level=1")
    assert card.faces.text() == ""


def test_a_die_typed_after_undo_goes_to_the_card_that_came_back(window):
    desk = window("cypher", "start", sample=True)
    write("12")
    press("Return", "Ctrl+Z")
    write("2")
    press("Return")
    assert desk.desk.table.fight.initiative == {named(desk.desk.table, "Tor").id: 2}


def test_roll_all_rolls_each_card_as_shown_in_one_step(window):
    desk = window("cypher", "pc Tor type=warrior", "pc Ila type=adept", "call speed 9")
    before, (tor, ila) = desk.desk.table, desk.cards.views
    pick(tor.form, "effort", "3")
    ila.faces.setText("77")
    click(desk.cards.roll_all)
    assert desk.desk.table is before and desk.cards.notice.text().startswith("Ila rolls Speed. A d20 has no face 77")
    ila.faces.setText("15")
    press("A")
    rolled = [one.line for one in desk.desk.campaign.log(9) if one.line.faces]
    assert [line.typed for line in rolled] == [False, True] and rolled[1].faces == (15,)
    assert named(desk.desk.table, "Tor").speed < named(before, "Tor").speed
    desk.desk.campaign.run("undo")
    assert desk.desk.table == before


def test_a_card_has_nothing_of_the_last_one_of_its_kind(window):
    desk = window("cypher", "pc Tor type=warrior", "pc Ila type=adept", "call speed 9 who=Tor")
    first = desk.cards.views[0]
    pick(first.form, "effort", "3")
    first.faces.setText("77")
    click(first.buttons[0])
    click(first.dismiss)
    desk.desk.campaign.run("call might 9 who=Ila")
    (card,) = desk.cards.views
    assert (card.form.picks, card.faces.text(), card.notice.isVisible()) == ({}, "", False)
    assert "Ila" in card.prompt.text() and card.isVisible()
    click(card.dismiss)
    assert not desk.desk.table.cards


def test_a_press_that_began_on_one_card_does_not_answer_the_next(window):
    desk = window("cypher", "pc Tor type=warrior", "call speed 9")
    pressed = desk.cards.views[0].buttons[0]
    QTest.mousePress(pressed, LEFT)
    for line in ("answer dice=3", "call might 9"):
        desk.desk.campaign.run(line)
    assert desk.cards.views[0].buttons[0] is not pressed


def test_a_second_card_is_counted_as_a_small_window_may_not_show_it(window):
    main = window("d4", "pc Ann", "pc Bo", "foe Eel hp=3", "attack Ann Eel dice=2")

    def counts():
        return [one.text() for one in main.cards.findChildren(QLabel) if one.isVisible() and "WAITING" in one.text()]

    assert counts() == []
    main.desk.campaign.run("damage Bo 99")
    assert counts() == ["2 CARDS WAITING"]


@pytest.mark.parametrize(("proposal", "written"), [("", "Shield wall"), ('proposal="Roar"', "Roar")])
def test_the_gms_words_outlast_a_players_half_of_a_level_up(window, proposal, written):
    main = window("d4", "pc Ann", "pc Bo", "goal Win", "resolve Win")
    fill(main.cards.views[0].form, "ability", "Shield wall")
    main.desk.campaign.run(f"answer forceful who=Ann later=yes {proposal}")
    write(" of iron")
    assert [view.form.value for view in main.cards.views] == [{"ability": ""}, {"ability": f"{written} of iron"}]


@pytest.mark.parametrize(("answer", "might"), [("Accept", 3), ("Decline", 1)])
def test_a_proposed_rest_takes_real_dice(window, answer, might):
    main = window("cypher", "pc Tor type=warrior", "pc Ila type=adept", "set Tor might=1", "propose Ila")
    (view,) = main.cards.views
    assert "Tor 1d6" in [one.text() for one in view.findChildren(QLabel)]
    press("Return")
    assert main.cards.views == [view]
    write("2")
    click(button(view, answer))
    assert (named(main.desk.table, "Tor").points("might"), main.desk.table.cards) == (might, ())
