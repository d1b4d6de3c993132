import sys

from PySide6.QtWidgets import QFileDialog

from gmdesk.cli import main
from gmdesk.storage import folders
from gmdesk.window.restore import RestoreScreen
from rules.clock import Wait
from rules.fight import Next
from tests.driving import button, click, press


def test_when_the_file_vanishes_the_gm_goes_on_in_a_copy(shell, window, tmp_path, monkeypatch):
    desk = window("d4", sample=True)
    desk.desk.campaign.path.unlink()
    press("N")
    assert "removed" in desk.banner.message.text()
    assert (desk.desk.table.active.name, "not saved" in desk.clock.text()) == ("Harran the Wise", True)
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
