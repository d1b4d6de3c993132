import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit

from gmdesk.games.registry import PLUGINS
from gmdesk.panels.popover import KEPT, Popover
from gmdesk.panels.question import do_or_ask
from rules.campaign.encounters import Load
from rules.shared.editing import Note
from tests.driving import button, click, fill, popover, press, settle, write


def test_typing_goes_to_the_first_text_field_even_after_a_menu(window):
    desk = window("d4", sample=True)

    def ask(form):
        return Note(who=form.someone("who", "On", desk.desk.table.order()).id, text=form.text("text", "What happens"))

    desk.ask("Note", ask)
    write("no fear")
    assert popover(desk).form.value.text == "no fear"


@pytest.mark.parametrize("game", PLUGINS)
def test_every_form_of_the_camp_takes_the_focus_and_fires_no_shortcut(window, game):
    desk = window(game, sample=True)
    desk.commands["camp"].trigger()
    settle()
    fired, forms = [], 0
    for name, command in desk.commands.items():
        command.triggered.connect(lambda _=False, name=name: fired.append(name))
    openers = {one.text(): one for one in desk.pages.page.findChildren(QAbstractButton) if one.text().endswith("…")}
    for opener in openers.values():
        click(opener)
        form = popover(desk)
        forms += 1
        assert form.isAncestorOf(QApplication.focusWidget())
        for control in (*form.findChildren(QComboBox), form.confirm, form.faces):
            control.setFocus()
            press("A", "N", "?", "Del")
        press("Escape")
    assert (fired, forms > 1) == ([], True)
    assert not any(one.isVisible() for one in desk.findChildren(Popover))


def test_an_encounter_that_is_on_the_table_is_started_again_only_after_a_question(window):
    main = window("d4", "pc Ann", "entry Eel hp=3", "encounter Ford foe=Eel count=2")

    def start():
        do_or_ask(main.desk, main.stage, Load(encounter="Ford", start=True))
        return len(main.desk.table.standing_foes())

    assert (start(), start()) == (2, 2)
    assert popover(main).advice.text.text() == "Already on the table: Eel 1 and Eel 2."
    press("Return")
    assert start() == 2
    click(button(popover(main), "Add the encounter too"))
    main.desk.campaign.run("end")
    assert start() == 4
    click(button(popover(main), "Start with those"))
    assert main.desk.table.fight and len(main.desk.table.standing_foes()) == 4


@pytest.mark.parametrize("focus_is_on_the_form", [True, False])
def test_enter_confirms_the_chip_that_was_clicked(window, focus_is_on_the_form):
    desk = window("d4", "pc Ann")
    who = desk.desk.actor
    desk.ask("Note", lambda form: Note(who=who, text=form.word("text", "", ("first", "second"))))
    click(button(popover(desk), "Second"))
    if not focus_is_on_the_form:
        popover(desk).setFocus()
    press("Return")
    assert desk.desk.table.combatants[who].note == "second"


@pytest.mark.parametrize("ending", ["Escape", "Return"])
def test_what_was_written_in_a_form_that_another_pushed_aside_is_there_once_more(window, ending):
    main = window("d4", "pc Ann")
    press("F")
    write("Mud eel")
    main.commands["wait"].trigger()
    assert not popover(main).form.picks
    press("Escape", "F")
    assert "Mud eel" in [one.text() for one in popover(main).findChildren(QLineEdit)]
    assert KEPT in [one.text() for one in popover(main).findChildren(QLabel)]
    press(ending, "F")
    assert not popover(main).form.picks
    assert [one.name for one in main.desk.table.standing_foes()] == ["Mud eel"] * (ending == "Return")


def test_a_form_lets_through_the_keys_that_the_player_screen_has_been_given(window):
    main = window("d4", "pc Ann", "pc Bo", "foe Eel hp=3", "start")
    for name, key in {"blank": "F9", "lock": "Q", "next": "F6"}.items():
        main.bind(name, key)
    press("W")
    popover(main).confirm.setFocus()
    press("F9", "Q", "F6")
    assert [main.commands[name].isChecked() for name in ("blank", "lock")] == [True, False]
    assert main.desk.table.active.name == "Ann"


def test_a_call_takes_assets_and_a_bonus_by_clicking(window):
    desk = window("cypher", "pc Tor type=warrior")
    desk.commands["call"].trigger()
    fill(popover(desk).form, "assets", "1")
    fill(popover(desk).form, "bonus", "2")
    click(popover(desk).confirm)
    assert [(card.assets, card.bonus) for card in desk.desk.table.cards] == [(1, 2)]
