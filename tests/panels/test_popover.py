import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from gmdesk.games.registry import PLUGINS
from gmdesk.panels.popover import Popover
from gmdesk.panels.question import do_or_ask
from rules.campaign.encounters import Load
from rules.shared.editing import Note
from tests.driving import button, click, popover, press, settle, write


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
