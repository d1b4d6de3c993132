import shutil
import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from gmdesk.cli import main
from gmdesk.games.registry import (
    open_campaign,
)
from gmdesk.storage import backups, folders
from gmdesk.window.features import safety
from gmdesk.window.restore import RestoreScreen
from rules.shared.clock import Wait
from rules.shared.fight import Next
from tests.driving import button, click, press
from tests.storage.crashing import crash, put, takes_an_open_file_away


@takes_an_open_file_away
def test_when_the_file_vanishes_the_gm_goes_on_in_a_copy(shell, window, tmp_path, monkeypatch):
    desk = window("d4", sample=True)
    desk.desk.campaign.path.unlink()
    press("N")
    assert "removed" in desk.banner.message.text()
    assert (desk.desk.table.active.name, "not saved" in desk.time.text()) == ("Harran the Wise", True)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "rescued"), ""))
    click(button(desk.banner, "Go on in a copy"))
    click(shell.window.initiative.next)
    assert (shell.window.title.text(), shell.window.desk.table.active.name) == ("rescued", "Bryn")


def test_a_damaged_file_is_offered_its_newest_backup(shell, window):
    desk = window("d4", sample=True)
    path = desk.desk.campaign.path
    press("N")
    desk.close()
    path.write_bytes(path.read_bytes()[:5000])
    shell.start(None)
    click(button(shell.window.banner, "Restore the backup"))
    assert shell.window.desk.table.active.name == "Bryn"


def test_the_restore_screen(shell, window):
    desk = window("d4", "wait 5", sample=True)
    desk.commands["restore"].trigger()
    click(desk.findChild(RestoreScreen).confirm)
    assert shell.window is not desk
    assert shell.window.desk.table.clock == 0


@pytest.fixture
def quick_watch(monkeypatch):
    monkeypatch.setattr(safety, "CHECK_AFTER_MS", 5)
    monkeypatch.setattr(safety, "CHECK_EVERY_MS", 5)


def newest_backups_turn(path):
    with open_campaign(backups.listed(path)[0].path, write=False) as kept:
        return kept.table.active.name


@pytest.mark.parametrize("how", [pytest.param("rename", marks=takes_an_open_file_away), "overwrite"])
def test_a_replaced_file_is_noticed_and_can_be_opened(quick_watch, shell, window, campaign_file, qtbot, how):
    desk = window("d4", sample=True)
    path = desk.desk.campaign.path
    press("N")
    qtbot.wait(20)
    put(campaign_file("d4", "wait 9"), path, how)
    qtbot.waitUntil(desk.banner.isVisible)
    assert button(desk.banner, "Go on in a copy").isEnabled()
    click(button(desk.banner, "Open the new file"))
    assert (shell.window.desk.table.clock, newest_backups_turn(path)) == (9, "Bryn")


@pytest.mark.parametrize("replaced", [False, True])
def test_closing_keeps_the_evening_among_the_backups(window, campaign_file, replaced):
    desk = window("d4", sample=True)
    path = desk.desk.campaign.path
    press("N")
    if replaced:
        put(campaign_file("d4"), path, "overwrite")
    desk.close()
    assert newest_backups_turn(path) == "Bryn"


def test_a_kept_journal_and_a_conflicted_copy_are_each_named_once(quick_watch, window, campaign_file, qtbot):
    path = campaign_file("d4", sample=True)
    crash(path, "wait 1")
    put(campaign_file("d4", *["wait 3"] * 3), path, "rename")
    desk = window(path)
    qtbot.waitUntil(lambda: "kept-1.journal" in desk.banner.message.text())
    click(button(desk.banner, "✕"))
    copy = shutil.copyfile(path, path.with_stem(f"{path.stem} (conflicted copy 2026-03-01)"))
    qtbot.waitUntil(lambda: copy.name in desk.banner.message.text())
    click(button(desk.banner, "✕"))
    qtbot.wait(30)
    assert (desk.banner.isVisible(), desk.desk.table.clock) == (False, 9)


def fail(action, play):
    raise ZeroDivisionError("planted")


def test_an_unexpected_error_is_logged_and_play_goes_on(shell, window, monkeypatch):
    desk = window("d4", sample=True)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", shell.report_fault)
        broken.setattr(Next, "apply", fail)
        press("N")
    assert "everything shown is saved" in desk.banner.message.text()
    assert "planted" in (folders.log_folder() / "errors.log").read_text()
    press("N")
    assert desk.desk.table.active.name == "Bryn"


def test_the_command_line_shows_no_traceback(campaign_file, monkeypatch, capsys):
    monkeypatch.setattr(Wait, "apply", fail)
    assert main(["do", str(campaign_file("d4")), "wait 1"]) == 1
    assert capsys.readouterr().err.count("\n") == 1
