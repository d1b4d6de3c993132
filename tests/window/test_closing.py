"""Nothing that was typed is dropped without asking."""

import pytest
from PySide6.QtWidgets import QApplication

from gmdesk.games.registry import open_campaign
from gmdesk.storage.failures import FileTrouble
from gmdesk.storage.savefile import SaveFile
from rules.campaign.notebook import pages
from tests.driving import button, click, press, write
from tests.pages.test_notebook import notebook_of


@pytest.mark.parametrize("way", ["close", "campaigns", "another"])
def test_rows_with_a_gap_are_asked_about(shell, window, campaign_file, way):
    main = window("d4")
    notebook = notebook_of(main)
    click(notebook.index.tabs["tables"])
    click(notebook.add)
    write("Sky")
    press("Return")
    QApplication.focusWidget().insertPlainText("1-3 Rain\n5 Sun")
    ways = {"close": main.close, "campaigns": main.left.emit, "another": lambda: shell.open(campaign_file("d4"))}
    ways[way]()
    assert main.isVisible() and "The table Sky is not saved" in main.banner.message.text()
    click(button(main.banner, "Keep it open"))
    assert notebook.table.typed.isVisible() and "gap" in notebook.table.refusal.text()
    assert notebook.table.typed.toPlainText() == "1-3 Rain\n5 Sun"
    ways[way]()
    button(main.banner, "Close and lose it").click()
    assert not main.isVisible() and (shell.window is main) == (way == "close")


def test_typing_that_the_disk_refused_is_asked_about_and_saved_once_there_is_room(window, monkeypatch):
    def full(*_):
        raise FileTrouble("The disk is full.")

    main = window("d4", "page Mill text=Old")
    click(notebook_of(main).page.edit)
    with monkeypatch.context() as disk:
        disk.setattr(SaveFile, "_writing", full)
        write("er")
        assert not main.close() and "typing in Mill could not be saved" in main.banner.message.text()
    assert main.close()
    with open_campaign(main.desk.campaign.path) as again:
        assert pages.named(again.table, "Mill").text == "Older"
