"""The one Import, the one way to show a picture, and the folder that file dialogs remember."""

from PySide6.QtWidgets import QFileDialog

from tests.driving import button, click, pick, picture, press
from tests.importing.samples import written

WOLF = "# Grey wolf\nLevel: 3\nHealth: 9\n"


def test_a_vault_goes_to_the_notebook_and_its_creatures_to_the_bestiary_if_asked(window, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    for name, text in (("Mill", "It turns."), ("Weir", "It roars."), ("Grey wolf", WOLF)):
        written(vault / f"{name}.md", text)
    main = window("cypher")
    main.dropped.emit([vault])
    assert "3 pages" in main.pages.page.review.text.toPlainText() and not main.desk.table.pages
    click(main.pages.page.review.confirm)
    assert (main.pages.name, len(main.desk.table.pages), main.desk.table.bestiary) == ("notebook", 3, {})
    main.dropped.emit([vault])
    pick(main.pages.page.reading, "as", "Foes")
    click(main.pages.page.review.confirm)
    assert (main.pages.name, main.pages.page.name.text()) == ("library", "Grey wolf")


def test_cancel_goes_back_to_where_the_import_was_asked_for(window, tmp_path):
    main = window("cypher")
    press("S")
    main.dropped.emit([written(tmp_path / "wolf.md", WOLF)])
    assert main.pages.page.review is main.pages.page.foes
    click(button(main.pages.page, "Cancel"))
    assert main.pages.name == "party"


def test_a_file_dialog_starts_where_the_last_one_ended(window, shell, tmp_path, monkeypatch):
    (folder := tmp_path / "foes").mkdir()
    starts = []

    def choose(parent, title, start, kinds):
        starts.append(start)
        return [str(written(folder / "wolf.md", WOLF))], ""

    monkeypatch.setattr(QFileDialog, "getOpenFileNames", choose)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *given: starts.append(given[2]) or ("", ""))
    main = window("cypher")
    press("Ctrl+I", "Return")
    main.commands["export"].trigger()
    click(button(main, "Everything"))
    assert starts[0] != str(folder) and starts[1] == str(folder / "campaign 1.json")
    assert shell.settings.text("last-folder") == str(folder)


def test_a_picture_from_the_players_menu_is_shown_from_the_gallery_in_one_step(window, tmp_path, monkeypatch):
    main = window("d4")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(picture(tmp_path / "door.png")), ""))
    before = main.desk.table
    for _ in range(2):
        main.commands["handout-picture"].trigger()
        assert [one.name for one in main.desk.table.pictures.values()] == ["door.png"] and main.desk.table.on_screen
        main.commands["handout-away"].trigger()
        assert not main.desk.table.on_screen and len(main.player_gateway.view().handouts) == 1
    press(*["Ctrl+Z"] * 4)
    assert main.desk.table == before
