from tests.driving import click, write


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
