"""The journal by clicks and keys."""

from gmdesk.model.player_gateway import PlayerGateway
from rules.campaign.notebook import pages
from tests.driving import button, click, from_menu, popover, press, ticks, write


def test_a_recap_with_secrets_is_exported_edited_as_a_page_and_shown(window, tmp_path, monkeypatch):
    main = window("d4", "pc <b>Ann", "page Mill", "page Mill shown=yes", "log MARKER", "resolve Escape")
    click(main.pages.tabs.buttons["notebook"])
    click(main.pages.page.index.tabs["journal"])
    journal = main.pages.page.journal
    assert "<b>Ann reaches level 2." in journal.text.toPlainText() and "MARKER" not in journal.text.toPlainText()
    ticks(journal.options, "secrets")
    assert "GM only: MARKER." in journal.text.toPlainText()
    monkeypatch.setattr("gmdesk.pages.notebook.journal.ask_where", lambda *_: tmp_path / "night.md")
    from_menu(button(journal, "⋯"), "Export this night")
    exported = (tmp_path / "night.md").read_text(encoding="utf-8")
    assert "### Mill" in exported and "%% MARKER. %%" in exported

    click(button(journal, "Edit as a page"))
    press("Ctrl+End")
    write(" What a night.")
    press("Escape")
    assert pages.named(main.desk.table, "Recap of night 1").text.endswith("%% MARKER. %% What a night.")
    click(button(main.pages.page, "Show"))
    click(popover(main).confirm)
    handouts = repr(PlayerGateway(main.desk.campaign).page("Recap of night 1"))
    assert "What a night." in handouts and "MARKER" not in handouts
    press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert [page.name for page in main.desk.table.pages.values()] == ["Mill"]
