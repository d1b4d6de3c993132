import sys
from types import SimpleNamespace

import pytest

from gmdesk.games.registry import (
    PLUGINS,
)
from gmdesk.storage import folders
from gmdesk.window.welcome import Welcome
from rules.core.table import Character, Foe
from tests.driving import button, click, fill, pick, press, write


@pytest.fixture
def welcome(shell, qtbot):
    def show():
        window = shell.welcome()
        with qtbot.waitActive(window):
            window.activateWindow()
        return window

    return show


def titles():
    return [folders.title_of(path) for path in folders.campaigns()]


@pytest.mark.parametrize("game", PLUGINS)
def test_a_sample_has_four_characters_and_foes(shell, welcome, game):
    click(welcome().samples[game])
    table = shell.window.desk.table
    assert len(table.every(Character)) == 4
    assert table.every(Foe)


def test_a_new_campaign_is_made_and_reopened_next_time(shell, welcome):
    screen = welcome()
    fill(screen.form, "name", "Salt & <b>Iron")
    pick(screen.form, "game", "The house")
    click(screen.create_button)
    shell.window.close()
    shell.start(None)
    assert (shell.window.title.text(), shell.window.desk.game.id) == ("Salt & <b>Iron", "cypher")


def test_rename_and_duplicate(shell, welcome):
    click(welcome().samples["d4"])
    screen = welcome()
    click(screen.buttons["Rename"])
    write("Mill")
    press("Return")
    click(screen.buttons["Duplicate"])
    assert sorted(titles()) == ["Mill", "Mill copy"]
    click(screen.buttons["Rename"])
    write("mill")
    press("Return")
    assert "already a campaign" in screen.banner.message.text()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would fill the real trash, and Wine has none")
def test_a_campaign_is_moved_to_the_trash_only_after_a_question(welcome):
    click(welcome().samples["d4"])
    screen = welcome()
    click(screen.buttons["Move to trash"])
    (title,) = titles()
    assert screen.banner.message.text() == f"Move “{title}” to the trash?"
    click(button(screen.banner, "Keep it"))
    assert titles() == [title]
    click(screen.buttons["Move to trash"])
    click(button(screen.banner, "Yes"))
    assert titles() == []


def test_where_there_is_no_trash_the_campaign_is_kept(welcome, monkeypatch):
    monkeypatch.setattr("gmdesk.window.welcome.QFile", lambda path: SimpleNamespace(moveToTrash=lambda: False))
    click(welcome().samples["d4"])
    screen = welcome()
    click(screen.buttons["Move to trash"])
    click(button(screen.banner, "Yes"))
    assert (len(titles()), "has been kept" in screen.banner.message.text()) == (1, True)


def test_a_file_that_cannot_be_opened_leads_to_the_welcome_screen_with_the_cause(shell, tmp_path):
    (tmp_path / "notes.gmdesk").write_text("not a campaign at all")
    shell.start(tmp_path / "notes.gmdesk")
    assert isinstance(shell.window, Welcome)
    assert "not a gmdesk campaign" in shell.window.banner.message.text()


def test_the_arrows_choose_a_game_and_a_name_can_be_left_out(shell, qtbot):
    welcome = shell.welcome()
    with qtbot.waitActive(welcome):
        welcome.activateWindow()
    welcome.form.focus_first()
    press("Tab", "Right", "Return")
    assert (shell.window.desk.game.id, shell.window.desk.campaign.title) == ("cypher", "New campaign")
