"""A game from a file in the real window: its editor, and an evening of it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel

from gmdesk.games.own import files
from gmdesk.pages.game_editor.editor import GameEditor
from gmdesk.pages.party.builder import Builder
from gmdesk.pages.print_preview import KINDS, PrintPreview
from tests.driving import LEFT, button, click, fill, from_menu, named, pick, popover, press, settle, write
from tests.games.files import LANTERN_ROAD, MOTH_KNIGHTS, UNDER_KEEP, text
from tests.maps.drawing import with_map


@pytest.fixture
def editor(shell, qtbot):
    def open_editor():
        welcome = shell.welcome()
        with qtbot.waitActive(welcome):
            welcome.activateWindow()
        click(welcome.own_game)
        return welcome.findChild(GameEditor)

    return open_editor


def retype(editor, old, new):
    editor.field.go_to(1)
    assert editor.field.find(old)
    write(new)


def test_a_mistake_is_listed_as_it_is_typed_and_the_chart_shows_what_a_change_does(editor, qtbot):
    editor = editor()
    assert list(editor.chart.rows) == [f"Nerve {value}" for value in range(-1, 4)]
    retype(editor, '"attack"', '"atack"')
    qtbot.waitUntil(editor.mistakes.isVisible)
    assert editor.mistakes.item(0).text() == "Line 21, rolls.role: It cannot be “atack”; did you mean attack?"
    assert not editor.confirm.isEnabled() and editor.field.marked == {21}
    press("Ctrl+End")
    place = editor.mistakes.visualItemRect(editor.mistakes.item(0)).center()
    QTest.mouseClick(editor.mistakes.viewport(), LEFT, Qt.KeyboardModifier.NoModifier, place)
    assert editor.field.line == 21

    retype(editor, "atack", "attack")
    retype(editor, "from = 7", "from = 8")
    qtbot.waitUntil(editor.confirm.isEnabled)
    assert editor.chart.success("Nerve 0") == "42% (was 58%)"
    press("Ctrl+End")
    assert editor.roll.currentText() == "Lie low"


def test_a_draft_is_kept_and_a_game_is_saved_opened_and_begun(editor, shell, tmp_path, monkeypatch):
    first = editor()
    from_menu(first.start_from, "A pool")
    retype(first, "Dead Air", "<b>Mine")
    click(first.back)
    again = editor()
    assert again.draft.name == "<b>Mine"

    path = tmp_path / "mine.toml"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    click(again.save)
    assert text(path) == files.starter("A pool of dice").replace("Dead Air", "<b>Mine")
    from_menu(again.start_from, "A d20")
    click(button(again, "Open a file"))
    click(again.confirm)
    assert (shell.window.desk.game.title, shell.window.desk.table.game_file) == ("<b>Mine", text(path))
    assert editor().draft.name == "Salt and Signal"


def test_a_fight_by_mouse_and_keyboard(window):
    main = window(UNDER_KEEP)
    from_menu(main.initiative.add, "Add a character")
    write("Ann")
    pick(main.findChild(Builder).form, "brawn", "2")
    click(main.findChild(Builder).confirm)
    press("F")
    fill(popover(main).form, "name", "Ghoul")
    fill(popover(main).form, "stat guard", "12")
    press("Return")
    main.desk.campaign.run("start dice=3")
    click(button(main.cards, "Roll"))
    assert main.tray.roll_button.text() == "Ann rolls Strike against Ghoul"
    assert "Miss 40% · Hit 50% · Mighty hit 5% · Fumble 5%" in main.tray.outcomes.toolTip()
    write("15")
    press("Return", "Alt+0")
    write("3")
    press("Return")
    assert named(main.desk.table, "Ghoul").health == 2

    press("N")
    assert main.tray.roll_button.text() == "Ghoul rolls Maul against Ann"
    write("12 4")
    press("Return")
    assert named(main.desk.table, "Ann").meters["health"] == 8
    press("R")
    fill(popover(main).form, "ask difficulty", "3")
    press("Return", "Alt+0")
    write("1")
    press("Return")
    assert main.desk.table.last_roll.outcome == "Success"


def test_changing_the_rules_asks_before_a_loss_and_the_table_follows_it_and_its_undo(window):
    main = window(LANTERN_ROAD, "pc Ann wits=2", "foe Boar", "start", "next")
    main.commands["game-file"].trigger()
    editor = main.findChild(GameEditor)
    editor.field.replace_all(files.starter("Two dice, three results"))
    click(editor.confirm)
    assert "Wits is dropped from Ann." in editor.banner.message.text() and main.desk.game.title == "Lantern Road"
    click(button(editor.banner, "Change the rules anyway"))
    assert main.tray.roll_button.text() == "Ann rolls Duck against Boar"
    from_menu(main.tray.kind, "Attack")
    assert main.tray.roll_button.text() == "Ann rolls Brawl against Boar"
    press("Ctrl+Z")
    assert named(main.desk.table, "Ann").stats["wits"] == 2 and main.tray.mode.id == "move"
    assert "Defend" not in [one.text() for one in main.commands.values() if one.isVisible()]


def test_every_page_opens_and_the_files_words_stay_text(window, game_file):
    tag = "<i>x"
    changes = ("Tilt", tag, "Strikes", tag, "Moth Knights", tag, "Daring", "<i>d", "<i>d =", '"<i>d" =')
    changes += ("Shell = 6", '"<i>s" = 6', "target.Shell", "target.<i>s", "dazzled", tag)
    main = window(game_file(text(MOTH_KNIGHTS), *changes), "pc Ann", "foe Wasp", "keep Wasp", "encounter Nest foe=Wasp")
    with_map(main.desk.campaign)
    main.desk.campaign.run("item Ann Rope")
    main.desk.campaign.run(f'try Ann "{tag}" on=Wasp dice=10,1')
    for name in ("player-screen", "table", "party", "bestiary", "rules", "game-file", "print"):
        main.commands[name].trigger()
        settle()
        for shown in main.findChildren(QLabel):
            assert shown.textFormat() == Qt.TextFormat.PlainText or "<i>" not in shown.text(), name
    page = main.findChild(PrintPreview)
    for label in KINDS.values():
        pick(page.options, "kind", label)
        assert len(page.preview.pages) == 1, label
