import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSpinBox

from gmdesk.cli.report import report
from gmdesk.model.games import GAME_IDS
from gmdesk.panels.log import PAGE
from gmdesk.storage import log
from gmdesk.widgets import theme
from rules.core.log import Line
from tests.driving import LEFT, PLAIN, button, click, click_row, fill, named, pick, popover, press, settle, spot, write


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


def test_a_refresh_steals_neither_the_selection_nor_the_typing(window):
    desk = window("d4", sample=True)
    click_row(desk.initiative.list, "Goblin 2")
    press("F")
    write("Ra")
    for line in ("next", "foe Bat", "remove Bryn", "damage Harran 4"):
        desk.desk.campaign.run(line)
    write("t")
    assert QApplication.focusWidget().text() == "Rat"
    assert [index.data() for index in desk.initiative.list.selectedIndexes()] == ["Goblin 2"]


def test_a_digit_never_answers_a_card(window):
    desk = window("d4", "pc Harran", "foe Troll hp=8", "attack Harran Troll dice=2")
    write("1")
    assert (len(desk.desk.table.cards), desk.tray.faces.text()) == (1, "1")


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


def test_several_are_damaged_and_marked_as_one_step_each(window):
    desk = window("d4", sample=True)
    click_row(desk.initiative.list, "Goblin 1")
    click_row(desk.initiative.list, "Goblin 3", Qt.KeyboardModifier.ControlModifier)
    click(desk.initiative.bar.damage)
    press("M")
    write("soaked")
    press("Return")
    goblins = [one for one in report(desk.desk.campaign)["combatants"] if one["name"].startswith("Goblin")]
    assert [(one["hp"], one["conditions"]) for one in goblins] == [(1, ["soaked"]), (2, []), (1, ["soaked"])]
    press("Ctrl+Z", "Ctrl+Z")
    assert not desk.commands["undo"].isEnabled()


def test_dragging_reorders_and_leaves_the_marker(window):
    desk = window("d4", sample=True)
    view = desk.initiative.list
    start, end = spot(view, "Harran the Wise"), spot(view, "Cade") + QPoint(0, 6)
    QTest.mousePress(view.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(view.viewport(), end)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, end)
    shown = report(desk.desk.campaign)
    assert (shown["order"][:3], shown["turn"]) == (["Bryn", "Cade", "Harran the Wise"], "Harran the Wise")


def test_the_roster_is_edited_in_place_and_by_keys(window):
    desk = window("cypher", sample=True)
    view = desk.roster.list
    QTest.mouseDClick(view.viewport(), LEFT, PLAIN, spot(view, "Ila", "speed"))
    write("4")
    press("Return")
    click_row(view, "Ila")
    press("Alt+Up", "F2")
    fill(popover(desk).form, "xp", "3")
    press("Return")
    desk.commands["absent"].trigger()
    first = report(desk.desk.campaign)["combatants"][0]
    assert (first["name"], first["speed"], first["xp"], first["absent"]) == ("Ila", 4, 3, True)
    press("Del")
    assert view.rows.rowCount() == 3


def test_one_left_falling_is_offered_the_roll_on_the_roster(window):
    desk = window("d4", "pc Harran", "damage Harran 4")
    click(desk.cards.views[0].dismiss)
    QTest.mouseClick(desk.roster.list.viewport(), LEFT, PLAIN, spot(desk.roster.list, "Harran", "urgent"))
    assert [card.kind for card in desk.desk.table.cards] == ["zero_health"]


def test_one_click_rolls_all_initiative(window):
    desk = window("cypher", sample=True)
    click(desk.initiative.start)
    click(desk.cards.roll_all)
    assert desk.desk.table.round == 1


def test_the_command_bar_completes_previews_and_recalls(window):
    desk = window("cypher", sample=True)
    press("Ctrl+K")
    write("def")
    press("Tab")
    write("il")
    press("Tab")
    write("og")
    assert "45%" in desk.bar.preview.text()
    write(" dice=2")
    press("Return")
    assert named(desk.desk.table, "Ila").might == 4
    press("Up")
    assert desk.bar.line.text() == "defend Ila og dice=2"
    write("2")
    press("Return")
    assert "no face 22" in desk.bar.notice.text()


def test_the_log_takes_notes_strikes_the_undone_and_searches(window):
    desk = window("d4", "pc <i>Zed</i>", "wait 5")
    press("Ctrl+Z", "Ctrl+L")
    write("the <b>key</b> is brass")
    press("Return")
    assert "line-through" in desk.log.text.toHtml()
    assert "<i>Zed</i> joins" in desk.log.text.toPlainText()
    press("Ctrl+F")
    write("BRASS")
    assert desk.log.text.toPlainText().splitlines()[0] == "the <b>key</b> is brass"


def test_a_long_log_is_read_a_page_at_a_time(window, campaign, qtbot):
    filled = campaign("d4")
    with filled.file.reading() as database:
        database.execute("BEGIN")
        log.append(database, [Line(f"line {number}") for number in range(100_000)], 0)
        database.execute("COMMIT")
    filled.close()
    text = window(filled.path).log.text
    assert len(text.entries) == PAGE
    text.verticalScrollBar().setValue(0)
    qtbot.waitUntil(lambda: len(text.entries) == 2 * PAGE)


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_tray_page_names_its_controls(window, game, qtmodeltester):
    desk = window(game, sample=True)
    qtmodeltester.check(desk.initiative.list.rows)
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
    assert [die.face for die in desk.tray.dice.dice] == [3, 5]


def contrast(one, other):
    def light(color):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in QColor(color).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


@pytest.mark.parametrize("c", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
def test_text_contrast_is_at_least_4_5(c):
    inks, grounds = (c.text, c.muted, c.good, c.bad, c.accent_text), (c.window, c.panel, c.card, c.glow)
    pairs = [(ink, ground) for ink in inks for ground in grounds] + [(c.on_accent, c.accent), (c.text, c.hover)]
    pairs += [c.badge(tone) for tone in ("plain", "good", "bad", "accent")] + [(c.muted, c.button)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_a_long_card_wraps(window):
    desk = window("cypher", f'set Tor name="Tor{" the Very Tall" * 12}"', "start", sample=True)
    prompt = desk.cards.views[0].prompt
    assert prompt.height() >= prompt.heightForWidth(prompt.width()) > 1.5 * prompt.fontMetrics().height()


def test_a_note_is_the_gms_unless_the_players_are_told(window):
    desk = window("d4")
    press("Ctrl+L")
    write("hush")
    press("Return")
    write("The bell tolls")
    click(desk.log.share)
    assert [entry.line.public for entry in desk.desk.campaign.log(2)] == ["", "The bell tolls"]
