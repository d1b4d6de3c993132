import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox

from gmdesk.games.registry import PLUGINS
from tests.driving import button, click, click_row, fill, pick, press, settle, write


def test_the_shown_cost_follows_the_table_with_no_field_touched(window):
    desk = window("cypher", "pc Tor type=warrior", "foe Ogre level=4")
    assert desk.tray.form.value.effort == 1
    pick(desk.tray.form, "effort", "3")
    assert "costs 2 Might" in desk.tray.stakes.text()
    desk.desk.campaign.run("set Tor might_edge=2")
    assert "costs 1 Might" in desk.tray.stakes.text()
    desk.desk.campaign.run("set Tor might=0 might_edge=0")
    assert "has only 0" in desk.tray.notice.text()
    assert not desk.tray.roll_button.isEnabled()


def test_a_wrong_face_is_refused_beside_the_tray(window):
    desk = window("d4", "pc Harran", "foe Troll")
    write("7")
    press("Return")
    assert "no face 7" in desk.tray.notice.text()
    assert desk.tray.faces.selectedText() == "7"


def test_the_tray_remembers_each_weapon_and_target(window):
    desk = window("d4", "pc Harran", "foe Rat", "foe Troll hp=8", "start", "attack Harran Troll with=ranged dice=3")
    press("N", "N", "N")
    assert (desk.tray.form.value.with_, desk.tray.target.currentText()) == ("ranged", "Troll")


@pytest.mark.parametrize("game", PLUGINS)
def test_every_tray_page_names_its_controls(window, game):
    desk = window(game, sample=True)
    for tab in desk.tray.tabs.values():
        click(tab)
        for kind in (QAbstractButton, QLineEdit, QComboBox, QSpinBox):
            for control in desk.centralWidget().findChildren(kind):
                if control.isVisible() and not isinstance(control.parent(), QSpinBox | QLineEdit):
                    assert control.accessibleName() or control.text()


def test_a_free_roll_shows_its_odds_and_takes_real_dice(window):
    desk = window("d4")
    click(button(desk.tray, "Free roll"))
    fill(desk.tray.form, "expression", "2d6")
    assert "most often 7" in desk.tray.stakes.text()
    desk.tray.faces.setFocus()
    write("3 5")
    press("Return")
    settle()
    assert [die.face for die in desk.tray.result.dice.dice] == [3, 5]


@pytest.mark.parametrize("then", ["next turn", "another page", "another character"])
def test_a_refused_die_does_not_outlast_its_roll(window, then):
    desk = window("d4", sample=True)
    write("7")
    press("Return")
    if then == "next turn":
        click(desk.initiative.next)
    elif then == "another page":
        click(button(desk.tray, "Check"))
    else:
        click_row(desk.initiative.list, "Cade")
    assert (desk.tray.faces.text(), desk.tray.notice.text()) == ("", "")


@pytest.mark.parametrize("game", PLUGINS)
def test_after_a_win_the_tray_turns_to_a_roll_that_needs_no_foe(window, game):
    desk = window(game, *(("pc Tor type=warrior", "foe Rat level=1") if game == "cypher" else ("pc Tor", "foe Rat")))
    for line in ("start", "damage Rat 20", "end"):
        desk.desk.campaign.run(line)
    assert (desk.tray.mode.id, desk.tray.notice.text()) == ("check", "")
